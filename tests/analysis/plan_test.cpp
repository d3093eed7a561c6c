#include "analysis/plan.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <connectk/notation.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::analysis {
namespace {

// What a plan claims, tried against every defence on a plain grid.
class PlanCheck {
 public:
  PlanCheck(const Game& game, const Plan& plan)
      : grid_(test::grid_of(game)),
        shape_(game.shape()),
        plan_(plan),
        owner_(game.to_move() == Player::first ? 'x' : 'o'),
        rival_(owner_ == 'x' ? 'o' : 'x') {}

  bool holds() {
    if (!drop(plan_.steps.front())) return false;
    if (plan_.kind == Plan::Kind::follow_up) return follow_up_holds();
    if (grid_.score() >= 0) return false;
    switch (plan_.kind) {
      case Plan::Kind::stacked_threats:
        return is_stacked() && lines_win();
      case Plan::Kind::zugzwang:
      case Plan::Kind::unstoppable_line:
        return lines_win();
      default:
        return steps_win();
    }
  }

 private:
  int height(int column) const {
    int row = 0;
    while (grid_.at(column, row) != '.') ++row;
    return row;
  }

  bool drop(Cell cell) {
    if (!grid_.has_room(cell.column) || height(cell.column) != cell.row) return false;
    grid_.drop(cell.column);
    return true;
  }

  // The columns with room, where a disc so far above the next cell would complete a line.
  std::vector<int> completing(char mark, int above = 0) const {
    std::vector<int> columns = open();
    std::erase_if(columns, [&](int column) {
      const int row = height(column) + above;
      return row >= shape_.height() || !grid_.in_line(column, row, mark);
    });
    return columns;
  }

  std::vector<int> open() const {
    std::vector<int> columns;
    for (int column = 0; column < shape_.width(); ++column) {
      if (grid_.has_room(column)) columns.push_back(column);
    }
    return columns;
  }

  template <class Look>
  bool after(int column, Look look) {
    grid_.drop(column);
    const bool found = look();
    grid_.lift(column);
    return found;
  }

  std::vector<Cell> gaps_in(Line line) const {
    std::vector<Cell> gaps = cells_of(line, shape_);
    std::erase_if(gaps, [&](Cell cell) { return grid_.at(cell.column, cell.row) == owner_; });
    return gaps;
  }

  std::set<Cell> last_cells() const {
    std::set<Cell> cells;
    for (const Line line : plan_.lines) {
      const std::vector<Cell> gaps = gaps_in(line);
      if (gaps.size() == 1 && grid_.at(gaps[0].column, gaps[0].row) == '.') cells.insert(gaps[0]);
    }
    return cells;
  }

  bool is_last_cell(int column, int above) const {
    return last_cells().contains({column, height(column) + above});
  }

  bool is_stacked() const {
    const std::set<Cell> cells = last_cells();
    return cells.size() == 2 && cells.contains({cells.begin()->column, cells.begin()->row + 1});
  }

  // The rival is to move in this and the next three.
  bool cannot_block() {
    return !completing(owner_).empty() && std::ranges::all_of(open(), [&](int column) {
      return after(column, [&] { return !completing(owner_).empty(); });
    });
  }

  // Whatever the rival plays, the owner wins with threats and forced blocks alone.
  bool threats_win() {
    if (grid_.full() || !completing(rival_).empty()) return false;
    return std::ranges::all_of(open(), [&](int defence) {
      return after(defence, [&] {
        if (!completing(owner_).empty()) return true;
        const bool is_forced = !completing(rival_).empty();
        return std::ranges::any_of(open(), [&](int column) {
          return after(column,
                       [&] { return (is_forced || !completing(owner_).empty()) && threats_win(); });
        });
      });
    });
  }

  bool steps_win() {
    const bool is_trap = plan_.kind == Plan::Kind::trap;
    for (int n = 0;; n += 2) {
      const std::vector<int> threats = completing(owner_);
      if (!completing(rival_).empty()) return false;
      if (is_trap && n == plan_.quiet_step && !(threats.empty() && threats_win())) return false;
      if (n + 1 == std::ssize(plan_.steps)) break;
      const bool is_block = threats == std::vector{plan_.steps[n + 1].column};
      if (!is_block && (!is_trap || n < plan_.quiet_step)) return false;
      if (!drop(plan_.steps[n + 1]) || !drop(plan_.steps[n + 2])) return false;
    }
    return (plan_.kind == Plan::Kind::double_threat) == (plan_.steps.size() == 1) &&
           last_cells().size() >= 2 && cannot_block();
  }

  // Only the plan's lines count for the owner. The rival gives no other win away by choice.
  bool lines_win() {
    if (grid_.full() || !completing(rival_).empty()) return false;
    if (const auto known = known_.find(grid_.text()); known != known_.end()) return known->second;
    const bool waits = plan_.kind == Plan::Kind::zugzwang;
    const std::vector<int> under = completing(owner_, 1);
    const auto is_fatal = [&](int column) { return is_last_cell(column, 1); };
    if (waits && under == open() && std::ranges::any_of(under, is_fatal)) return true;
    std::vector<int> defences = completing(owner_);
    if (waits) std::erase_if(defences, is_fatal);
    if (defences.empty()) std::ranges::set_difference(open(), under, std::back_inserter(defences));
    if (defences.empty()) defences = open();
    const auto wins_with = [&](int column) {
      return (!waits && is_last_cell(column, 0)) || after(column, [&] { return lines_win(); });
    };
    const bool won = std::ranges::all_of(defences, [&](int defence) {
      return after(defence, [&] { return std::ranges::any_of(open(), wins_with); });
    });
    return known_[grid_.text()] = won;
  }

  // The owner does just as the words say, and the rival never completes a line.
  bool follow_up_holds() {
    if (!completing(rival_).empty()) return false;
    if (!known_.emplace(grid_.text(), true).second) return true;
    return std::ranges::all_of(open(), [&](int column) {
      const Cell cell{column, height(column)};
      Cell answer{column, cell.row + 1};
      if (std::ranges::count(plan_.paired, cell) > 0) {
        answer = plan_.paired[cell == plan_.paired[0] ? 1 : 0];
      } else if (std::ranges::count(plan_.claimed, answer) == 0) {
        return false;
      }
      return after(column, [&] {
        return height(answer.column) == answer.row &&
               after(answer.column, [&] { return follow_up_holds(); });
      });
    });
  }

  test::Grid grid_;
  Shape shape_;
  const Plan& plan_;
  char owner_;
  char rival_;
  std::map<std::string, bool> known_;
};

// With so many cells left, and no win at once for either side on the way, where that can be helped.
std::optional<Game> careful_game(Shape shape, int empty, Random& random) {
  Game game(shape);
  for (int tries = 0; game.ply() < shape.cells() - empty; ++tries) {
    if (tries == 20 * shape.cells()) return std::nullopt;
    game.play(random.pick(game.legal_moves()));
    if (!test::can_win_at_once(game)) continue;
    for (int back = 1 + random.below(2); back > 0 && game.ply() > 0; --back) game.undo();
  }
  return game;
}

}  // namespace

TEST_CASE("every plan that is found holds against every defence") {
  using enum Plan::Kind;
  const Plan::Kind kind = GENERATE(double_threat, threat_sequence, stacked_threats, trap, zugzwang,
                                   unstoppable_line, follow_up);
  // Heights and areas of both parities, and boards of one word, two and more.
  const std::vector<Shape> shapes{{7, 6, 4}, {5, 4, 4}, {6, 4, 4}, {5, 5, 4}, {6, 5, 4},
                                  {4, 4, 3}, {5, 3, 3}, {3, 7, 3}, {9, 7, 5}, {13, 9, 7}};
  Random random(static_cast<int>(kind));
  int found = 0;
  for (int n = 0; n < 3000 && found < 100; ++n) {
    const Shape shape = shapes[n % shapes.size()];
    const std::optional<Game> game = careful_game(shape, 6 + random.below(10), random);
    if (!game) continue;
    const std::optional<Plan> plan = find_plan(kind, *game, game->legal_moves(), {});
    if (!plan) continue;
    ++found;
    INFO("kind " << static_cast<int>(kind) << " on " << describe(shape) << ": "
                 << format_moves(game->moves(), shape));
    REQUIRE(PlanCheck(*game, *plan).holds());
  }
  INFO("kind " << static_cast<int>(kind));
  CHECK(found >= 50);
}

TEST_CASE("an ending is told only if the loser has no safe move and no threat to block") {
  Random random(8);
  std::map<bool, int> seen;
  for (int n = 0; n < 2000; ++n) {
    const Shape shape = n % 2 == 0 ? Shape(5, 4, 3) : Shape(5, 5, 4);
    const std::optional<Game> start = careful_game(shape, 8, random);
    if (!start) continue;
    Game game = *start;
    while (!game.over()) game.play(test::random_move(game, true, random));
    const auto line = game.moves().subspan(start->moves().size());
    bool runs_out = line.size() >= 3 && game.winner() == start->to_move();
    if (runs_out) {
      Game end = game;
      end.undo();
      end.undo();
      for (const Column column : end.legal_moves()) {
        runs_out = runs_out && !end.would_win(column, start->to_move());
        end.play(column);
        runs_out = runs_out && test::can_win_at_once(end);
        end.undo();
      }
    }
    CHECK(ending_of(*start, line).has_value() == runs_out);
    ++seen[runs_out];
  }
  CHECK(seen[true] >= 10);
  CHECK(seen[false] >= 10);
}

}  // namespace connectk::analysis
