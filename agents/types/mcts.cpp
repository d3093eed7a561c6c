// Monte Carlo tree search: the part that plays on a board. The evaluation tells the tree which
// moves to try first, and has half the say in what a leaf is worth. A playout has the other half.
#include <connectk/registry.hpp>

#include <algorithm>
#include <optional>

#include "agents/built_in_types.hpp"
#include "agents/default_limits.hpp"
#include "agents/search/evaluation.hpp"
#include "agents/search/playout.hpp"
#include "agents/search/tactics.hpp"
#include "agents/search/tree.hpp"
#include "agents/search/value.hpp"

namespace connectk {
namespace {

struct Options {
  SearchLimits own_limits;  // Work is playouts.
  double exploration = 0;
  std::uint64_t memory = 0;
};

class Mcts final : public Agent {
 public:
  Mcts(Shape shape, const Options& options)
      : own_limits_(options.own_limits),
        tree_(shape, options.exploration, options.memory),
        evaluation_(shape) {}

  void start_game(std::uint64_t seed) override {
    random_ = Random(seed);
    tree_.clear();
  }

  Choice choose(const Game& game, const MoveLimits& limits) override {
    const Budget budget(own_limits_, game, limits);
    const LaneBoard root(game);
    if (const std::optional<Choice> choice = choice_without_search(root)) return *choice;

    evaluation_.windows().set_to(game);
    tree_.move_to(game, budget);
    tree_.start_walk();
    if (tree_.at_leaf()) expand(root);

    std::uint64_t playouts = 0;
    int depth = 0;
    for (; playouts < budget.work() && tree_.open() && !budget.interrupted(); ++playouts) {
      walk(root);
      depth = std::max(depth, tree_.depth());
    }
    Choice choice = tree_.best();
    choice.depth = depth;
    choice.nodes = playouts;
    return choice;
  }

 private:
  void walk(LaneBoard board) {
    tree_.start_walk();
    descend(board);
    if (tree_.worth_expanding()) {
      expand(board);
      descend(board);
    }
    tree_.back_up(worth_of_leaf(board));
    evaluation_.windows().rewind();
  }

  void descend(LaneBoard& board) {
    while (const std::optional<Column> column = tree_.descend()) {
      evaluation_.windows().place(board.landing(*column), board.to_move());
      board.play(*column);
    }
  }

  void expand(const LaneBoard& board) {
    tree_.expand(evaluation_.ordered(board, board.safe_moves()));
  }

  // For the side to move. It uses the board up.
  double worth_of_leaf(LaneBoard& board) {
    if (const std::optional<Outcome> proven = tree_.proven_outcome()) {
      return static_cast<int>(*proven);
    }
    const double guess = value::confidence(evaluation_.lead(board));
    return (guess + static_cast<int>(play_out(board, random_))) / 2;
  }

  SearchLimits own_limits_;
  Tree tree_;
  Evaluation evaluation_;
  Random random_{0};
};

bool needs_clock(const AgentSettings& settings) {
  return !settings.has("playouts") && !settings.has("time");
}

std::unique_ptr<Agent> make(const AgentSettings& settings, Shape shape) {
  Options options{.exploration = settings.real("exploration"), .memory = settings.size("memory")};
  if (settings.has("playouts")) options.own_limits.work = settings.integer("playouts");
  if (settings.has("time")) options.own_limits.time = settings.duration("time");
  if (needs_clock(settings)) options.own_limits.work_without_clock = 10'000;
  return std::make_unique<Mcts>(shape, options);
}

}  // namespace

AgentType mcts_agent_type() {
  using enum AgentOption::Kind;
  return {
      .name = "mcts",
      .summary =
          "Grows a tree from random games, and proves wins and losses in it. It stops at the first "
          "limit that it reaches; with none, and no clock, at 10,000 playouts.",
      .options = {{"playouts", integer, "random games to play for a move", 1, 1e9},
                  {"time", duration, "time to think for a move"},
                  {.name = "exploration",
                   .kind = real,
                   .summary = "how keenly it tries moves that look worse",
                   .least = 0,
                   .most = 10,
                   .default_value = "2"},
                  {.name = "memory",
                   .kind = size,
                   .summary = "the most that the tree may take",
                   .least = 0x1p16,
                   .most = 0x1p32,
                   .default_value = default_memory()}},
      .make = make,
      .traits =
          [](const AgentSettings& settings) {
            return AgentTraits{.random = true, .needs_clock = needs_clock(settings)};
          },
  };
}

}  // namespace connectk
