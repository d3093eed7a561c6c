// Errs as people do. It plays the move that seems best to it, but it looks only so far
// ahead, overlooks some of the opponent's lines, and misjudges quiet moves a little. A master
// also has insight: some positions it simply knows.
#include <connectk/registry.hpp>

#include <algorithm>
#include <utility>
#include <vector>

#include "agents/built_in_types.hpp"
#include "agents/column_list.hpp"
#include "agents/search/budget.hpp"
#include "agents/search/perceived_board.hpp"
#include "agents/search/value.hpp"
#include "util/random.hpp"

namespace connectk {
namespace {

struct Handicap {
  int depth = 1;
  double overlook = 0;
  int noise = 0;
  double insight = 0;
};

// A row is easier to see than a diagonal, and a stack easiest of all.
double chance_to_overlook(Direction direction, double diagonal) {
  if (direction == Direction::vertical) return diagonal * diagonal * diagonal;
  return direction == Direction::horizontal ? diagonal * diagonal : diagonal;
}

// One move's thinking.
class MoveSearch {
 public:
  MoveSearch(Shape shape, PerceivedBoard board, Budget budget)
      : shape_(shape), board_(std::move(board)), budget_(std::move(budget)) {}

  // The blocks that it sees a need for, or else every legal move.
  ColumnList candidates() const {
    const ColumnList blocks = wins_for(opponent(board_.to_move()));
    if (!blocks.empty()) return blocks;
    return {shape_, [&](Column column) { return board_.has_room(column); }};
  }

  // Whims sway only estimates, so it takes the quickest win and the longest defence that it sees.
  // Nothing if it was interrupted, which at depth 1 it never is.
  std::optional<Column> best_move(int depth, const std::vector<int>& whims) {
    Column best;
    int to_beat = -value::infinite;
    for (const Column column : candidates()) {
      const int whim = whims[column.index()];
      const int alpha = value::is_decisive(to_beat) ? to_beat : to_beat - whim;
      int found = after(column, depth - 1, alpha, value::infinite);
      if (found <= alpha) continue;
      if (!value::is_decisive(found)) found = value::estimate(found + whim);
      best = column;
      to_beat = found;
    }
    return stopped_ ? std::nullopt : std::optional(best);
  }

  std::uint64_t nodes() const { return nodes_; }

 private:
  ColumnList wins_for(Player player) const {
    return {shape_, [&](Column column) {
              return board_.has_room(column) && board_.would_win(column, player);
            }};
  }

  int after(Column column, int depth, int alpha, int beta) {
    board_.play(column);
    const int found = -search(depth, -beta, -alpha);
    board_.undo(column);
    return found;
  }

  int search(int depth, int alpha, int beta) {
    ++nodes_;
    if (board_.ply() == shape_.cells()) return 0;
    if (!wins_for(board_.to_move()).empty()) return value::win_on_move(board_.ply() + 1);
    if (depth == 0) return value::estimate(board_.lead());
    if (++branchings_ % 64 == 0 && budget_.interrupted()) stopped_ = true;
    if (stopped_) return 0;

    // A forced move takes no effort to foresee.
    const ColumnList moves = candidates();
    if (moves.size() > 1) --depth;
    int best = -value::infinite;
    for (const Column column : moves) {
      best = std::max(best, after(column, depth, std::max(alpha, best), beta));
      if (best >= beta) break;
    }
    return best;
  }

  Shape shape_;
  PerceivedBoard board_;
  Budget budget_;
  std::uint64_t nodes_ = 0;
  std::uint64_t branchings_ = 0;
  bool stopped_ = false;
};

class Casual final : public Agent {
 public:
  Casual(Shape shape, Handicap handicap)
      : handicap_(handicap),
        knowledge_(handicap.insight > 0
                       ? AgentRegistry().make(parse_agent_spec("perfect:stubborn=true"), shape)
                       : nullptr) {}

  void start_game(std::uint64_t seed) override {
    random_ = Random(seed);
    if (knowledge_) knowledge_->start_game(random_.next());
  }

  Choice choose(const Game& game, const MoveLimits& limits) override {
    if (knowledge_ && random_.unit() < handicap_.insight) return knowledge_->choose(game, limits);
    const Budget budget({}, game, limits);
    for (const Column column : game.legal_moves()) {
      if (game.would_win(column, game.to_move())) {
        return {.column = column, .proven = Score::win_on_move(game.ply() + 1, game.shape())};
      }
    }
    const auto overlooks = [&](Line line) {
      return random_.unit() < chance_to_overlook(line.direction, handicap_.overlook);
    };
    MoveSearch move_search(game.shape(), PerceivedBoard(game, overlooks), budget);
    std::vector<int> whims(game.shape().width());
    for (int& whim : whims) whim = random_.below(handicap_.noise + 1);

    Choice choice;
    while (choice.depth < std::min(handicap_.depth, game.shape().cells() - game.ply())) {
      const std::optional<Column> best = move_search.best_move(choice.depth + 1, whims);
      if (!best) break;
      choice = {.column = *best, .depth = choice.depth + 1};
    }
    choice.nodes = move_search.nodes();
    return choice;
  }

 private:
  Handicap handicap_;
  std::unique_ptr<Agent> knowledge_;  // Null without insight.
  Random random_{0};
};

std::unique_ptr<Agent> make(const AgentSettings& settings, Shape shape) {
  return std::make_unique<Casual>(shape,
                                  Handicap{.depth = static_cast<int>(settings.integer("depth")),
                                           .overlook = settings.real("overlook"),
                                           .noise = static_cast<int>(settings.integer("noise")),
                                           .insight = settings.real("insight")});
}

}  // namespace

AgentType casual_agent_type() {
  using enum AgentOption::Kind;
  return {
      .name = "casual",
      .summary =
          "Errs as people do: it looks only a few moves ahead, overlooks some of the opponent's "
          "lines, above all diagonals, and misjudges quiet moves.",
      .options = {{"depth", integer, "moves to look ahead, besides forced ones", 1, 12, {}, "3"},
                  {"overlook", real, "chance of overlooking a diagonal", 0, 1, {}, "0.1"},
                  {"noise", integer, "most that a move is misjudged by", 0, 10'000, {}, "30"},
                  {"insight", real, "chance of playing as perfect would", 0, 1, {}, "0"}},
      .make = make,
      .traits =
          [](const AgentSettings& settings) {
            return AgentTraits{.random = true, .needs_clock = settings.real("insight") > 0};
          },
  };
}

}  // namespace connectk
