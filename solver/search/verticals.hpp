// A draw with no search, for the player who would not fill the last cell. That player (the prover)
// has just moved, so the number of empty cells is odd, and answers each move on top of it. When the
// opponent fills a column, the prover plays anywhere but in one kept column, which has an odd
// number of empty cells. The others then have an odd number between them, so there is such a move.
//
//  - The opponent never gets two new cells one above the other (Allis's vertical).
//  - So the prover has the cell under each one that the opponent gets. If those under a line of the
//    opponent's complete one of the prover's, that comes first (before).
//  - In the kept column it never gets the cells 1, 3, 5... above the playable one.
//  - Playable cells of other columns can be paired. The opponent may then get one of a pair and the
//    cell above it, so no vertical line may be open that ends there, and no before may count on it.
//
// Only the parity of empty cells matters, so this holds for every width, height and k.
#pragma once

#include <optional>

#include "solver/search/baseinverse.hpp"
#include "solver/search/node.hpp"

namespace connectk::solver {

// The line that the prover completes before the opponent can complete `line`, if there is one.
template <class S>
std::optional<int> line_before(const S& traits, const Node<S>& node, int line) {
  const auto under = traits.facts.line(line).cells >> 1 & node.position.empty();
  const auto winning = traits.geometry.cells_of_lines(node.theirs() | under) & under;
  if (winning.none()) return std::nullopt;
  std::optional<int> found;
  traits.facts.cell(winning.lowest()).through.for_each([&](int own) {
    if ((node.theirs() | under).contains(traits.facts.line(own).cells)) found = own;
  });
  return found;
}

// A proof that the player who has just moved scores at least `least`.
template <class S>
std::optional<typename S::Proof> draw_by_verticals(const S& traits, const Node<S>& node,
                                                   int least) {
  using Board = typename S::Board;
  using Facts = typename S::Facts;
  if (least > 0 || (traits.geometry.cells() - node.ply()) % 2 == 0) return std::nullopt;
  // These rules seldom answer more lines than this.
  const Facts across = traits.facts.all_lines() & ~traits.facts.vertical_lines();
  if ((across & ~node.their_facts).count() > (traits.geometry.k() > 4 ? 14 : 4))
    return std::nullopt;

  const Board playable = node.position.playable();
  Facts playable_once;
  Facts playable_twice;
  Facts buried_lines;
  Facts claimable;
  playable.for_each([&](int bit) {
    const auto& cell = traits.facts.cell(bit);
    playable_twice |= playable_once & cell.through;
    playable_once |= cell.through;
    buried_lines |= cell.above();
    if (traits.top_rows.test(bit)) claimable |= cell.odd_above;
  });
  Facts lines = traits.facts.all_lines() & ~(buried_lines & traits.facts.vertical_lines());

  Facts discs;       // The prover's, in the lines that come before.
  Board counted_on;  // The empty cells of those lines.
  const auto answer_by_before = [&](int line) {
    const std::optional<int> before = line_before(traits, node, line);
    if (!before) return false;
    const Board missing = traits.facts.line(*before).cells & node.position.empty();
    Facts too_late = lines;
    missing.for_each([&](int bit) { too_late &= traits.facts.cell(bit + 1).through; });
    lines ^= too_late;
    counted_on |= missing;
    discs |= traits.facts.line(*before).discs & node.their_facts;
    return true;
  };
  // Most positions fail on a line that has no other answer, so those come first.
  const Facts hardest = ~(node.their_facts | claimable | playable_twice);
  while ((lines & hardest).any()) {
    if (!answer_by_before((lines & hardest).lowest())) return std::nullopt;
  }
  (lines & ~node.their_facts).for_each([&](int line) {
    if (lines.test(line)) answer_by_before(line);
  });

  const Facts for_the_kept_column = lines & ~playable_twice & ~node.their_facts;
  const auto ending_above = [&](int bit) {
    const auto& next = traits.facts.cell(bit + 1);
    return next.through & ~next.above() & traits.facts.vertical_lines();
  };

  for (Board odd = playable & traits.top_rows; odd.any(); odd = odd.without_lowest()) {
    const Facts& claimed = traits.facts.cell(odd.lowest()).odd_above;
    if (!claimed.contains(for_the_kept_column)) continue;
    Board loose;
    ((playable ^ Board::single(odd.lowest())) & ~counted_on).for_each([&](int bit) {
      if (node.their_facts.contains(ending_above(bit))) loose |= Board::single(bit);
    });
    Facts need = lines & ~claimed;
    const Board paired = pair_up(traits, node, loose, need);
    paired.for_each([&](int bit) { need |= ending_above(bit); });
    if (node.their_facts.contains(need)) return typename S::Proof{0, need | discs};
  }
  return std::nullopt;
}

}  // namespace connectk::solver
