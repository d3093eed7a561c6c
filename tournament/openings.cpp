#include "tournament/openings.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/core.h>

#include <connectk/error.hpp>
#include <connectk/game.hpp>

#include "core/random.hpp"

namespace connectk {
namespace {

// After so many tries in a row that find nothing new, the openings have run out.
constexpr int patience = 50'000;

// Returns a hash of the position that is the same for its mirror image and for any order of moves.
std::uint64_t play_at_random(Game& game, int plies, Random& random) {
  const Shape shape = game.shape();
  std::uint64_t hash = 0;
  std::uint64_t mirrored = 0;
  while (game.ply() < plies && !game.over()) {
    const Column column(random.below(shape.width()));
    if (!game.can_play(column)) continue;
    const int player = index_of(game.to_move());
    const Cell cell = game.play(column);
    hash ^= Random::derive(player, shape.index_of(cell));
    mirrored ^= Random::derive(player, shape.index_of({shape.mirror(column).index(), cell.row}));
  }
  return std::min(hash, mirrored);
}

}  // namespace

Openings Openings::random(Shape shape, int plies, int wanted, std::uint64_t seed) {
  const Game empty(shape);
  Game game = empty;
  Random random(seed);
  std::unordered_set<std::uint64_t> seen;
  Openings openings;
  for (int misses = 0; openings.size() < wanted && misses < patience; ++misses) {
    game = empty;
    const std::uint64_t hash = play_at_random(game, plies, random);
    if (game.over() || !seen.insert(hash).second) continue;
    openings.moves_.insert(openings.moves_.end(), game.moves().begin(), game.moves().end());
    openings.starts_.push_back(openings.moves_.size());
    misses = 0;
  }
  if (openings.size() == 0) {
    throw Error(fmt::format("no game was still open after {} random moves; use fewer", plies));
  }
  return openings;
}

std::span<const Column> Openings::operator[](int index) const {
  index %= size();
  return std::span(moves_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
}

}  // namespace connectk
