// Narrows one position's score, one yes-or-no probe at a time. It chooses the questions, and keeps
// what the answers prove.
#pragma once

#include <algorithm>
#include <cstdint>

#include <connectk/error.hpp>
#include <connectk/solver.hpp>

#include "solver/search/engine.hpp"

namespace connectk::solver {

// The question that narrows these bounds most cheaply. Bisection asks fewer, but those far from the
// score cost more than they leave in the tables for the next.
inline Score nearest_to_a_draw(Bounds bounds) {
  return Score(std::clamp(1, bounds.lower.value() + 1, bounds.upper.value()));
}

// Searches cannot disagree, so a contradiction is blamed on the book.
inline Error wrong_book() {
  return Error("the book has a wrong score").with({Remedy::Setting::book});
}

class RootSearch {
 public:
  // If `weak`, it is done as soon as the outcome is known.
  RootSearch(Game game, bool weak);

  const Game& game() const { return game_; }
  Bounds bounds() const { return bounds_; }
  bool done() const { return weak_ ? bounds_.outcome().has_value() : bounds_.score().has_value(); }
  bool is_open(Score target) const { return bounds_.lower < target && target <= bounds_.upper; }

  // The next question is whether the side to move scores at least this.
  Score target() const;

  // The nodes after which the question is no longer worth its answer.
  std::uint64_t node_limit() const;

  // Takes in what a probe of `target` found, which is no bound if it was stopped.
  void learn(Score target, const ProbeResult& result);

  // Takes in bounds that are known from elsewhere.
  void narrow(Bounds known);

 private:
  bool seeks_quick_win() const;

  Game game_;
  bool weak_;
  Bounds bounds_;
  std::uint64_t nodes_ = 0;
};

}  // namespace connectk::solver
