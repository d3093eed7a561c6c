#include "solver/root_search.hpp"

#include <algorithm>
#include <limits>

#include "solver/bounds.hpp"

namespace connectk::solver {
namespace {

// Each question about a quick win gives it this many more moves than the last.
constexpr int quick_step = 2;
// A win with a lower score than this comes too near the end of the game to be cheap.
constexpr int least_quick_score = 5;

// A small share of what a hard position with this many empty cells takes.
std::uint64_t nodes_for_quick_wins(const Game& game) {
  const int empty = game.shape().cells() - game.ply();
  return std::uint64_t{1} << std::min(14, 2 * empty / 5);
}

}  // namespace

RootSearch::RootSearch(Game game, bool weak)
    : game_(std::move(game)), weak_(weak), bounds_(bounds_without_search(game_)) {}

// A very quick win is cheap to find or rule out, since the search ends where it would be too late.
// Asked only whether it wins at all, the search may wander down long wins first.
bool RootSearch::seeks_quick_win() const {
  return nodes_ < nodes_for_quick_wins(game_) &&
         std::max(bounds_.upper, -bounds_.lower).value() >= least_quick_score + quick_step;
}

Score RootSearch::target() const {
  const int lower = bounds_.lower.value();
  const int upper = bounds_.upper.value();
  if (seeks_quick_win()) {
    return Score(std::clamp(upper >= -lower ? upper + 1 - quick_step : lower + quick_step,
                            lower + 1, upper));
  }
  return nearest_to_a_draw(bounds_);
}

std::uint64_t RootSearch::node_limit() const {
  return seeks_quick_win() ? nodes_for_quick_wins(game_)
                           : std::numeric_limits<std::uint64_t>::max();
}

void RootSearch::learn(Score target, const ProbeResult& result) {
  if (const std::optional<Score> bound = result.bound) {
    narrow(*bound >= target ? Bounds{*bound, bounds_.upper} : Bounds{bounds_.lower, *bound});
  }
  nodes_ += result.nodes;
}

void RootSearch::narrow(Bounds known) {
  bounds_ = both(bounds_, known);
  // No question could ever bring them together again.
  if (bounds_.lower > bounds_.upper) throw wrong_book();
}

}  // namespace connectk::solver
