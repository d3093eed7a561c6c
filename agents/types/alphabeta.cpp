// Searches one ply deeper each round. Given a depth, it searches every move that far and does no
// more. Otherwise it is selective, and near the end the solver takes a turn after each round.
#include <connectk/registry.hpp>

#include <algorithm>
#include <bit>
#include <memory>
#include <optional>
#include <utility>

#include "agents/built_in_types.hpp"
#include "agents/search/depth_search.hpp"
#include "agents/search/endgame_solver.hpp"
#include "agents/search/tactics.hpp"

namespace connectk {
namespace {

struct Options {
  std::optional<int> depth;
  SearchLimits own_limits;  // Work is nodes.
  bool finish = false;
};

// Enough for a selective search to see to the end of any board.
constexpr int greatest_depth = 4 * Shape::max_bits;

constexpr std::uint64_t solver_memory = 8 << 20;

int words_of(Shape shape) { return words_for(shape.width(), shape.height()); }

// The solver cannot be stopped while it sets up or its tables grow, which takes longer on a larger
// board. So it ends this long before the deadline.
std::chrono::milliseconds solver_margin(Shape shape) {
  return std::chrono::milliseconds(1 + words_of(shape));
}

int empty_cells(const Game& game) { return game.shape().cells() - game.ply(); }

// Each doubling of its nodes takes the solver about a move and a half further from the end.
bool solver_has_a_chance(const Game& game, const Budget& turn) {
  const auto doublings = static_cast<int>(std::bit_width(turn.work()));
  return turn.work() >= EndgameSolver::nodes_between_looks && !turn.interrupted() &&
         empty_cells(game) <= 16 + doublings * 3 / 2;
}

// One move's thinking.
class MoveSearch {
 public:
  MoveSearch(const Game& game, DepthSearch& search, const MoveOrder& order, Budget budget)
      : game_(game),
        search_(search),
        order_(order),
        budget_(std::move(budget)),
        moves_(search.board().safe_moves()),
        choice_{.column = order.front().column} {}

  int depth() const { return depth_; }
  bool done() const { return choice_.proven || search_.stopped(); }

  void search_deeper() {
    const auto [column, found] =
        search_.best_of(moves_, choice_.column, depth_ + 1, budget_.part(nodes_left()));
    choice_.column = column;
    if (search_.stopped()) return;
    choice_.depth = std::min(++depth_, empty_cells(game_));
    choice_.estimate = value::confidence(found);
    if (moves_ == search_.board().safe_moves()) choice_.proven = search_.proven_by(found, depth_);
  }

  // The solver gets as many nodes as the search has had, and leaves some for it.
  Budget solvers_turn() const {
    return budget_.part(std::min(search_.nodes(), nodes_left() / 2), solver_margin(game_.shape()));
  }

  void consult(solver::Engine& solver) {
    if (!endgame_) endgame_.emplace(game_, order_);
    endgame_->advance(solver, choice_.column, solvers_turn());
    choice_.proven = endgame_->bounds().score();
    moves_ = endgame_->moves_worth_playing();
    if (moves_.test(choice_.column.index())) return;
    // Of the other moves the search knows only that they seemed worse, so it starts again.
    choice_ = {.column = list_of(moves_, game_.shape())[0], .proven = choice_.proven};
    depth_ = 0;
  }

  Choice choice() const {
    Choice choice = choice_;
    choice.nodes = nodes();
    if (!endgame_) return choice;
    const Bounds bounds = endgame_->bounds();
    if (choice.estimate || bounds.outcome()) {
      const auto sign = [](Score score) -> double { return static_cast<int>(score.outcome()); };
      choice.estimate =
          std::clamp(choice.estimate.value_or(0), sign(bounds.lower), sign(bounds.upper));
    }
    return choice;
  }

 private:
  std::uint64_t nodes() const { return search_.nodes() + (endgame_ ? endgame_->nodes() : 0); }
  std::uint64_t nodes_left() const { return budget_.work() - nodes(); }

  const Game& game_;
  DepthSearch& search_;
  MoveOrder order_;
  Budget budget_;
  std::optional<EndgameSolver> endgame_;
  ColumnSet moves_;  // That are still worth searching.
  int depth_ = 0;
  Choice choice_;
};

// A shallow search gets a table that it can fill, and long keys get fewer slots.
int table_bits(Shape shape, int depth) {
  return std::min(8 + depth, words_of(shape) <= 2 ? 18 : 17);
}

class AlphaBeta final : public Agent {
 public:
  AlphaBeta(Shape shape, const Options& options)
      : options_(options), evaluation_(shape), table_(shape, table_bits(shape, last_depth())) {}

  // The solver goes too, since its tables change how far a budget reaches.
  void start_game(std::uint64_t /*seed*/) override {
    table_.clear();
    solver_.reset();
  }

  Choice choose(const Game& game, const MoveLimits& limits) override {
    const Budget budget(options_.own_limits, game, limits);
    DepthSearch search(game, evaluation_, table_, !options_.depth);
    const LaneBoard& board = search.board();
    if (const std::optional<Choice> choice = choice_without_search(board)) return *choice;

    MoveSearch move_search(game, search, evaluation_.ordered(board, board.safe_moves()), budget);
    while (!move_search.done() && move_search.depth() < last_depth()) {
      move_search.search_deeper();
      if (options_.finish && !move_search.done() &&
          solver_has_a_chance(game, move_search.solvers_turn())) {
        if (!solver_) solver_ = solver::make_engine(game.shape(), {.memory = solver_memory});
        move_search.consult(*solver_);
      }
    }
    return move_search.choice();
  }

 private:
  int last_depth() const { return options_.depth.value_or(greatest_depth); }

  Options options_;
  Evaluation evaluation_;
  ValueTable table_;
  std::unique_ptr<solver::Engine> solver_;  // Made when a game first needs it.
};

bool needs_clock(const AgentSettings& settings) {
  return !settings.has("depth") && !settings.has("nodes") && !settings.has("time");
}

std::unique_ptr<Agent> make(const AgentSettings& settings, Shape shape) {
  Options options{.finish = settings.boolean("finish") && !settings.has("depth")};
  if (settings.has("depth")) options.depth = static_cast<int>(settings.integer("depth"));
  if (settings.has("nodes")) options.own_limits.work = settings.integer("nodes");
  if (settings.has("time")) options.own_limits.time = settings.duration("time");
  if (needs_clock(settings)) options.own_limits.work_without_clock = 100'000;
  return std::make_unique<AlphaBeta>(shape, options);
}

}  // namespace

AgentType alphabeta_agent_type() {
  using enum AgentOption::Kind;
  return {
      .name = "alphabeta",
      .summary =
          "Searches ever deeper, weighs open lines and odd and even threats, and plays the end "
          "exactly. It stops at the first limit that it reaches; with none, and no clock, at "
          "100,000 nodes.",
      .options = {{"depth", integer, "moves to look ahead, besides forced ones", 1,
                   Shape::max_bits},
                  {"nodes", integer, "positions to visit for a move", 1, 1e12},
                  {"time", duration, "time to think for a move"},
                  {.name = "finish",
                   .kind = boolean,
                   .summary = "ask the solver near the end, unless there is a depth",
                   .default_value = "true"}},
      .make = make,
      .traits =
          [](const AgentSettings& settings) {
            return AgentTraits{.needs_clock = needs_clock(settings)};
          },
  };
}

}  // namespace connectk
