// What a network for one shape sees. It has an input for each cell and line, so it orders better
// than the one for all boards, whose interface it has (line_features.hpp).
#pragma once

#include <algorithm>
#include <cstdint>

#include "solver/ordering/network.hpp"
#include "solver/search/node.hpp"

namespace connectk::solver {

template <class S>
class CellFeatures {
  using Board = typename S::Board;
  using Facts = typename S::Facts;

  // Each has an input for every cell.
  enum CellPlane : std::uint8_t {
    own_threat,
    their_threat,
    surface,
    move,
    threat_made,
    cell_planes
  };
  // Each has an input for every line. A pair is two discs or more, on a line that is not blocked.
  enum LinePlane : std::uint8_t { own_pair, their_pair, pair_made, pair_blocked, line_planes };

  // Each has an input for every small number. Unlike the others, they teach one lesson for all
  // cells.
  enum CountPlane : std::uint8_t { first_target, second_target, tactics, open_lines, count_planes };
  static constexpr int count_inputs = 32;

  static constexpr int farthest_target = 8;

 public:
  using Network = solver::Network<64>;

  static int count(const S& traits) {
    return count_planes * count_inputs + cell_planes * cell_inputs(traits) +
           line_planes * line_inputs(traits);
  }

  // Calls use(input) for each input of the position that is on.
  template <class Use>
  CellFeatures(const S& traits, const Node<S>& node, int target, Use use)
      : traits_(traits),
        node_(node),
        own_pairs_(pairs_of(node.own(), node.their_facts)),
        their_pairs_(pairs_of(node.theirs(), node.own_facts)) {
    const int clamped = std::clamp(target, 1 - farthest_target, farthest_target);
    use(input(node.mover() == Player::first ? first_target : second_target,
              clamped + farthest_target));
    list(own_pair, own_pairs_, use);
    list(their_pair, their_pairs_, use);
    list(own_threat, node.own_threats, use);
    list(their_threat, node.their_threats, use);
    list(surface, node.surface(), use);
  }

  // The same for the further inputs of the move at `bit`, which leads to `child`.
  template <class Use>
  void list_move(const Node<S>& child, int bit, Use use) const {
    const Facts through = traits_.facts.cell(bit).through;
    use(input(move, bit));
    const Board made = child.their_threats & ~node_.own_threats;
    list(threat_made, made, use);
    const int live_threats = std::min(3, (made & ~(child.own_threats << 1)).count());
    const int uncovers = static_cast<int>(node_.own_threats.test(bit + 1));
    const int replies = std::min(3, child.safe_moves().count());
    use(input(tactics, live_threats * 8 + uncovers * 4 + replies));
    const int own_open = std::min(7, (through & ~node_.their_facts).count());
    const int their_open = std::min(3, (through & ~node_.own_facts).count());
    use(input(open_lines, own_open * 4 + their_open));
    list(pair_made, through & node_.own_facts & ~node_.their_facts & ~own_pairs_, use);
    list(pair_blocked, through & their_pairs_, use);
  }

 private:
  static int cell_inputs(const S& traits) {
    return traits.geometry.width() * traits.geometry.stride();
  }
  static int line_inputs(const S& traits) {
    return FactLayout<Facts::words>::bit_of(traits.geometry.lines().size());
  }

  static int input(CountPlane plane, int number) { return plane * count_inputs + number; }
  int input(CellPlane plane, int bit) const {
    return count_planes * count_inputs + plane * cell_inputs(traits_) + bit;
  }
  int input(LinePlane plane, int bit) const {
    return input(cell_planes, 0) + plane * line_inputs(traits_) + bit;
  }

  template <class Plane, class Set, class Use>
  void list(Plane plane, const Set& set, Use& use) const {
    set.for_each([&](int bit) { use(input(plane, bit)); });
  }

  Facts pairs_of(Board discs, const Facts& blocked) const {
    Facts singles;
    Facts pairs;
    discs.for_each([&](int bit) {
      pairs |= singles & traits_.facts.cell(bit).through;
      singles |= traits_.facts.cell(bit).through;
    });
    return pairs & ~blocked;
  }

  const S& traits_;
  const Node<S>& node_;
  Facts own_pairs_;
  Facts their_pairs_;
};

}  // namespace connectk::solver
