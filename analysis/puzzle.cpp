// Two fallible players play game after game, and each game is searched from its end backwards for
// the position that best fits the recipe.
#include "analysis/puzzle.hpp"

#include <algorithm>
#include <limits>
#include <memory>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <connectk/geometry.hpp>
#include <connectk/registry.hpp>

#include "analysis/puzzle_prover.hpp"
#include "solver/search/engine.hpp"
#include "util/random.hpp"

namespace connectk::analysis {
namespace {

// Fixed, since the size of the tables sways the count of nodes, and that the choice of puzzle.
constexpr std::uint64_t maker_memory = 8 << 20;
constexpr std::string_view sample_player = "casual:depth=2,overlook=0.2,noise=60";
constexpr int most_sample_games = 400;

// The unit of work is about a node of the solver on a small board.
constexpr std::uint64_t work_for_a_puzzle = 1'500'000;
constexpr int player_steps_in_a_unit = 8;

// Up to this many cells, a defence is proven to the end of the game or else passed over.
constexpr int cells_of_a_solvable_board = 49;
constexpr int most_empty_cells_to_solve = 36;

// Beyond two words, the solver has only its largest bitboards.
int work_of_a_node(Shape shape) {
  const int words = words_for(shape.width(), shape.height());
  if (words > 2) return std::max(shape.width() * 2 / 3, 6);
  return words == 1 ? 1 : 3;
}

// Each move more multiplies the work of ruling a win out by about the width.
int deepest_puzzle(Shape shape) {
  int affordable = shape.width() <= 7 ? 10 : 7;
  for (const int width : {9, 12, 16}) affordable -= shape.width() > width ? 1 : 0;
  return std::min(affordable, (shape.cells() + 1) / 2);
}

bool threatens_at_once(Game game, Column column) {
  const Player mover = game.to_move();
  game.play(column);
  return std::ranges::any_of(game.legal_moves(),
                             [&](Column next) { return game.would_win(next, mover); });
}

class PuzzleMaker {
 public:
  PuzzleMaker(const Recipe& recipe, std::stop_token stop)
      : shape_(recipe.shape),
        level_(std::clamp(recipe.level, 1, top_level(shape_))),
        wanted_(moves_at_level(level_)),
        node_work_(work_of_a_node(shape_)),
        stop_(std::move(stop)),
        random_(recipe.seed),
        player_(AgentRegistry().make(parse_agent_spec(sample_player), shape_)),
        engine_(solver::make_engine(shape_, {.memory = maker_memory})),
        prover_([this](const Game& game, Score least) { return probe(game, least); }) {}

  std::optional<Puzzle> make(std::optional<Theme> asked) {
    const Theme theme = asked.value_or(random_.below(3) == 0 ? Theme::defence : Theme::attack);
    const Theme other = theme == Theme::attack ? Theme::defence : Theme::attack;
    look_for(theme, work_for_a_puzzle);
    if (!best_) look_for(other, work_for_a_puzzle / 4);
    return stopped() ? std::nullopt : best_;
  }

 private:
  void look_for(Theme theme, std::uint64_t work) {
    last_work_ = work_ + work;
    for (int games = 0; games < most_sample_games && !done(); ++games) {
      Game game = play_a_game();
      // Attacks are the winner's and defences the loser's. A tie's last mover stands in as winner.
      const int step_back = theme == Theme::attack ? 1 : 2;
      for (int n = 0; n < step_back && game.ply() > 0; ++n) game.undo();
      // Far from the end positions cost more and offer less, so another game is the better buy.
      const std::uint64_t enough = work_ + work_for_a_puzzle / 50;
      while (!done() && work_ < enough) {
        theme == Theme::attack ? try_as_attack(game) : try_as_defence(game);
        if (game.ply() < 2) break;
        game.undo();
        game.undo();
      }
    }
  }

  // In a browser a stop arrives only when the clock is read. The time itself must sway nothing.
  bool stopped() const {
    std::ignore = std::chrono::steady_clock::now();
    return stop_.stop_requested();
  }

  bool done() const { return least_flaws_ == 0 || work_ >= last_work_ || stopped(); }

  Game play_a_game() {
    Game game(shape_);
    player_->start_game(random_.next());
    while (!game.over()) {
      const Choice choice = player_->choose(game, {});
      work_ += (choice.nodes + game.lines().size()) / player_steps_in_a_unit;
      game.play(choice.column);
    }
    return game;
  }

  std::optional<bool> probe(const Game& game, Score least) {
    const auto gives_up = [&](std::uint64_t nodes) {
      const std::uint64_t work = nodes * node_work_;
      return work >= work_for_a_puzzle / 6 || work_ + work >= last_work_ || stopped();
    };
    if (gives_up(0)) return std::nullopt;
    const auto [bound, nodes] = engine_->probe(game, {.target = least, .should_stop = gives_up});
    work_ += nodes * node_work_ + shape_.width();
    return bound ? std::optional(*bound >= least) : std::nullopt;
  }

  void try_as_attack(const Game& game) {
    const std::optional<int> moves = prover_.quickest_win(game, wanted_);
    if (!moves || shortfall(*moves) >= least_flaws_) return;
    const Goal goal{Goal::Kind::win, *moves};
    std::vector<Column> right;
    for (const Column column : game.legal_moves()) {
      const std::optional<bool> wins = prover_.move_reaches(game, column, goal.least(game));
      if (!wins) return;
      if (*wins) right.push_back(column);
    }
    if (right != game.legal_moves()) offer({game, goal}, right);
  }

  void try_as_defence(const Game& game) {
    if (game.legal_moves().size() < 2 || prover_.quickest_win(game, 1)) return;
    for (int moves = 1; moves <= wanted_; ++moves) {
      const std::vector<Column> right = up_to_two_survivors(game, moves);
      if (right.size() == 2) continue;
      if (right.empty() || shortfall(moves) >= least_flaws_) return;
      if (const auto kind = strength_of(game, right[0], moves))
        offer({game, {*kind, moves}}, right);
      return;
    }
  }

  // None if the solver gives up.
  std::vector<Column> up_to_two_survivors(const Game& game, int moves) const {
    const Score least = Goal{Goal::Kind::survive, moves}.least(game);
    std::vector<Column> survivors;
    for (const Column column : game.legal_moves()) {
      const std::optional<bool> survives = prover_.move_reaches(game, column, least);
      if (!survives) return {};
      if (*survives) survivors.push_back(column);
      if (survivors.size() == 2) break;
    }
    return survivors;
  }

  // What can be claimed for the only move that does not lose within `moves`.
  std::optional<Goal::Kind> strength_of(const Game& game, Column column, int moves) const {
    // To lose one move later is no defence, though nothing is claimed of that.
    const Goal longer{Goal::Kind::survive, std::max(moves + 1, 3)};
    if (prover_.move_reaches(game, column, longer.least(game)) != true) return std::nullopt;
    if (is_result_within_reach(game)) {
      const std::optional<bool> holds = prover_.move_reaches(game, column, Score(0));
      if (holds == true) return Goal::Kind::hold;
      if (holds == false || shape_.cells() <= cells_of_a_solvable_board) return std::nullopt;
    }
    return Goal::Kind::survive;
  }

  // A move too few weighs more than any other flaw.
  int shortfall(int moves) const { return 4 * (wanted_ - moves); }

  void offer(Puzzle puzzle, const std::vector<Column>& right) {
    const Game& game = puzzle.game;
    const auto is_safe = [&](Column column) {
      return prover_.move_reaches(game, column, Goal{Goal::Kind::survive, 1}.least(game)) == true;
    };
    const auto is_loud = [&](Column column) { return threatens_at_once(game, column); };
    const auto choices = std::ranges::count_if(game.legal_moves(), is_safe);
    int flaws = shortfall(puzzle.goal.moves);
    // Whoever sees one move ahead should still have more wrong moves to choose from than right.
    if (puzzle.goal.moves > 1 && choices <= 2 * std::ssize(right)) {
      flaws += choices == std::ssize(right) ? 6 : 2;
    }
    // A board that is nearly full leaves little to look at.
    if (3 * static_cast<int>(game.legal_moves().size()) < 2 * shape_.width()) ++flaws;
    if (level_ >= 5 && level_ % 2 == 1 && std::ranges::any_of(right, is_loud)) ++flaws;
    if (flaws >= least_flaws_) return;
    least_flaws_ = flaws;
    best_ = std::move(puzzle);
    // Only small flaws are left, which are not worth a long wait.
    if (flaws < shortfall(wanted_ - 1)) {
      last_work_ = std::min(last_work_, work_ + work_for_a_puzzle / 5);
    }
  }

  Shape shape_;
  int level_;
  int wanted_;  // Moves.
  std::uint64_t node_work_;
  std::stop_token stop_;
  Random random_;
  std::unique_ptr<Agent> player_;
  std::unique_ptr<solver::Engine> engine_;
  Prover prover_;
  std::uint64_t work_ = 0;
  std::uint64_t last_work_ = 0;
  std::optional<Puzzle> best_;
  int least_flaws_ = std::numeric_limits<int>::max();
};

}  // namespace

Score Goal::least(const Game& game) const {
  // With more moves than the board has room for, any win will do.
  const auto win_within = [&](int plies) {
    return std::max(Score(1), Score::win_on_move(game.ply() + plies, game.shape()));
  };
  switch (kind) {
    case Kind::win:
      return win_within(2 * moves - 1);
    case Kind::keep_win:
      return Score(1);
    case Kind::survive:
      return Score(1 - win_within(2 * moves).value());
    case Kind::hold:
      break;
  }
  return Score(0);
}

bool is_result_within_reach(const Game& game) {
  const int cells = game.shape().cells();
  return cells <= cells_of_a_solvable_board || cells - game.ply() <= most_empty_cells_to_solve;
}

int top_level(Shape shape) { return 2 * deepest_puzzle(shape) - 1; }

Recipe recipe_of_the_day(Shape shape, std::chrono::year_month_day date) {
  const std::chrono::sys_days day(date);
  const int level = 3 + static_cast<int>(std::chrono::weekday(day).iso_encoding());
  return {shape, level, Random::derive(0, day.time_since_epoch().count())};
}

std::optional<Puzzle> make_puzzle(const Recipe& recipe, const std::stop_token& stop) {
  const Shape shape = recipe.shape;
  if (count_lines(shape.width(), shape.height(), shape.k()) == 0) return std::nullopt;
  return PuzzleMaker(recipe, stop).make(recipe.theme);
}

}  // namespace connectk::analysis
