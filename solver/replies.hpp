// The position after each move, as its mover's opponent sees it. Mirror images are kept once.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "solver/bounds.hpp"
#include "solver/root_search.hpp"

namespace connectk::solver {

class Replies {
 public:
  // `begin` says what is known of a position before any search.
  Replies(const Game& game, const std::function<RootSearch(const Game&)>& begin)
      : shape_(game.shape()), symmetric_(is_symmetric(game)), root_(begin(game).bounds()) {
    for (int n = 0; n < shape_.width(); ++n) {
      const Column column = shape_.nth_from_centre(n);
      if (!game.can_play(column) || twin_of(column) != column) continue;
      Game after = game;
      after.play(column);
      replies_.push_back(begin(after));
      // No move is worth more than the position.
      replies_.back().narrow({-root_.upper, replies_.back().bounds().upper});
    }
  }

  std::span<RootSearch> all() { return replies_; }

  // Null if the column cannot be played.
  RootSearch* to(Column column) {
    const auto found = std::ranges::find(replies_, twin_of(column), move_before);
    return found == replies_.end() ? nullptr : &*found;
  }

  Solution solution() const {
    Solution solution{{root_.lower, root_.lower}};
    solution.columns.resize(shape_.width());
    for (const RootSearch& reply : replies_) {
      const Column column = move_before(reply);
      const Bounds bounds = -reply.bounds();
      solution.columns[column.index()] = bounds;
      if (symmetric_) solution.columns[shape_.mirror(column).index()] = bounds;
      solution.bounds = better_of(solution.bounds, bounds);
    }
    return solution;
  }

 private:
  static bool is_symmetric(const Game& game) {
    const Shape shape = game.shape();
    for (int column = 0; column < shape.width(); ++column) {
      for (int row = 0; row < shape.height(); ++row) {
        if (game.at({column, row}) != game.at({shape.width() - 1 - column, row})) return false;
      }
    }
    return true;
  }

  static Column move_before(const RootSearch& reply) { return reply.game().moves().back(); }

  Column twin_of(Column column) const {
    return symmetric_ ? std::min(column, shape_.mirror(column)) : column;
  }

  Shape shape_;
  bool symmetric_;
  Bounds root_;
  std::vector<RootSearch> replies_;
};

}  // namespace connectk::solver
