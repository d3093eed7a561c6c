// Monte Carlo tree search: the part that plays on a board. Playouts pick among the safe moves, so
// each side takes every win and blocks every threat, at the price of one threat scan a move.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include <connectk/agent.hpp>
#include <connectk/position.hpp>

#include "agents/search/budget.hpp"
#include "agents/search/tactics.hpp"
#include "agents/search/tree.hpp"
#include "core/random.hpp"

namespace connectk {

struct MctsOptions {
  Allowance allowance;  // Work is playouts.
  double exploration = 0;
  std::uint64_t memory = 0;
};

template <class G>
class Mcts final : public Agent {
 public:
  Mcts(G geometry, const MctsOptions& options)
      : geometry_(std::move(geometry)),
        allowance_(options.allowance),
        tree_(geometry_.shape(), options.exploration, options.memory) {}

  void start_game(std::uint64_t seed) override {
    random_ = Random(seed);
    tree_.clear();
  }

  Choice choose(const Game& game, const MoveLimits& limits) override {
    const Budget budget(allowance_, game, limits);
    const Position<G> root(geometry_, game);
    if (const std::optional<Choice> choice = choice_without_search(root)) return *choice;

    tree_.move_to(game, budget);
    tree_.start_walk();
    if (tree_.at_leaf()) tree_.expand(columns_of(geometry_, root.safe_moves()));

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
  using Board = typename G::Board;

  void walk(Position<G> position) {
    tree_.start_walk();
    while (const std::optional<Column> column = tree_.descend()) position.play(*column);
    if (tree_.worth_expanding()) {
      tree_.expand(columns_of(geometry_, position.safe_moves()));
      if (const std::optional<Column> column = tree_.descend()) position.play(*column);
    }
    const std::optional<Outcome> proven = tree_.proven_outcome();
    tree_.back_up(proven ? *proven : play_out(position));
  }

  // For the side to move.
  Outcome play_out(Position<G> position) {
    const Player player = player_at(position.ply());
    while (!position.full()) {
      const Board moves = position.safe_moves();
      if (moves.none()) return player_at(position.ply()) == player ? Outcome::loss : Outcome::win;
      position.play(any_of(moves));
    }
    return Outcome::draw;
  }

  // Most columns are usually safe, so trying them at random beats counting the bits.
  Board any_of(Board moves) {
    if (!moves.several()) return moves;
    while (true) {
      const Board move = moves & geometry_.cells_in(Column(random_.below(geometry_.width())));
      if (move.any()) return move;
    }
  }

  G geometry_;
  Allowance allowance_;
  Tree tree_;
  Random random_{0};
};

}  // namespace connectk
