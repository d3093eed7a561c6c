// What the network for all boards sees of a position and of a move: a few of many numbered inputs.
// None names a cell or a line, only its kind, so the same weights serve every board and k. The
// search and the trainer both list them through this file, so they cannot disagree.
#pragma once

#include <algorithm>
#include <cstdint>

#include "solver/ordering/network.hpp"
#include "solver/search/node.hpp"

namespace connectk::solver {

template <class S>
class LineFeatures {
  using Board = typename S::Board;
  using Facts = typename S::Facts;

  // Each has an input for every kind of line.
  enum LinePlane : std::uint8_t { through_the_move, above_the_move, line_planes };
  static constexpr int line_kinds = 3 * 14 * 3 * 3;  // See kind_of().

  // Each has an input for every small number.
  enum CountPlane : std::uint8_t {
    shape,
    margin,
    empty_cells,
    odd_columns,
    own_threat,
    their_threat,
    column,
    row,
    replies,
    threat_made,
    threat_above,
    count_planes
  };
  static constexpr int count_inputs = 32;

  // Each role has inputs of its own: the mover fills the last cell or not, and needs a win or not.
  static constexpr int roles = 4;
  static constexpr int role_inputs = count_planes * count_inputs + line_planes * line_kinds;

 public:
  using Network = solver::Network<32>;

  static int count(const S& /*traits*/) { return roles * role_inputs; }

  // Calls use(input) for each input of the position that is on.
  template <class Use>
  LineFeatures(const S& traits, const Node<S>& node, int target, Use use)
      : traits_(traits),
        node_(node),
        open_(~(node.own_facts & node.their_facts)),
        empty_(node.position.empty()),
        buried_(empty_ & empty_ << 1),
        deep_(buried_ & buried_ << 1) {
    const auto& geometry = traits.geometry;
    const int empty = geometry.cells() - node.ply();
    first_ = (empty % 2 * 2 + static_cast<int>(target > 0)) * role_inputs;
    use(input(shape, std::clamp(geometry.k() - 3, 0, 3) * 4 + geometry.width() % 2 * 2 +
                         geometry.height() % 2));
    use(input(margin, std::min(target > 0 ? target : 1 - target, 12)));
    use(input(empty_cells, std::min(empty / 3, 14)));
    use(input(odd_columns, std::min(((empty_ ^ buried_) & traits.top_rows).count(), 9)));
    list_threats(own_threat, node.own_threats, node.own_threats, node.their_threats, use);
    list_threats(their_threat, node.their_threats, node.their_threats, node.own_threats, use);
  }

  // The same for the further inputs of the move at `bit`, which leads to `child`.
  template <class Use>
  void list_move(const Node<S>& child, int bit, Use use) const {
    const int left = traits_.column_of(bit);
    const int right = traits_.geometry.width() - 1 - left;
    const int above = traits_.cells_above(bit);
    const int below = traits_.geometry.height() - 1 - above;
    use(input(column, std::min(left, 4) * 5 + std::min(right, 4)));
    use(input(row, std::min(below, 3) * 8 + std::min(above, 6 + above % 2)));
    use(input(replies, std::min(3, child.safe_moves().count())));

    const Board threats = (node_.own_threats | node_.their_threats) & column_at(bit);
    if (threats.any()) {
      const int lowest = threats.lowest();
      use(input(threat_above, std::min(lowest - bit, 7) * 4 + 2 * node_.own_threats.test(lowest) +
                                  node_.their_threats.test(lowest)));
    }
    list_threats(threat_made, child.their_threats & ~node_.own_threats, node_.own_threats,
                 node_.their_threats, use);

    const auto& facts = traits_.facts;
    list_lines(through_the_move, facts.cell(bit).through, use);
    list_lines(above_the_move, facts.cell(bit + 1).through & ~facts.vertical_lines(), use);
  }

 private:
  int input(CountPlane plane, int number) const { return first_ + plane * count_inputs + number; }

  Board column_at(int bit) const {
    return traits_.geometry.cells_in(Column(traits_.column_of(bit)));
  }

  // A threat's worth lies in its parity, and in the other threats of its column.
  template <class Use>
  void list_threats(CountPlane plane, Board threats, Board friends, Board foes, Use& use) const {
    threats.for_each([&](int bit) {
      const Board cell = Board::single(bit);
      const Board below = (cell - Board(1)) & column_at(bit);
      const bool timely = traits_.top_rows.test(bit);
      const bool undercut = (below & foes & (timely ? ~traits_.top_rows : traits_.top_rows)).any();
      const bool stacked = ((cell << 1 | cell >> 1) & friends).any();
      use(input(plane, timely + 2 * undercut + 4 * (below & friends).any() + 8 * stacked +
                           16 * (traits_.cells_above(bit) < 2)));
    });
  }

  template <class Use>
  void list_lines(LinePlane plane, const Facts& lines, Use& use) const {
    const int first = input(count_planes, plane * line_kinds);
    (lines & open_).for_each([&](int bit) { use(first + kind_of(bit)); });
  }

  // By its owner, the cells that it lacks, their parity and depth, and its direction.
  int kind_of(int bit) const {
    const auto& line = traits_.facts.line(bit);
    const int owner = node_.own_facts.test(bit) + 2 * node_.their_facts.test(bit);
    const int lacks = std::min((line.cells & empty_).count(), 4);
    const int timely = std::min((line.cells & empty_ & traits_.top_rows).count(), 4);
    const int depth = (line.cells & buried_).any() + (line.cells & deep_).any();
    const int direction = static_cast<int>(std::min(line.direction, Direction::diagonal));
    return ((owner * 14 + lacks * (lacks + 1) / 2 - 1 + timely) * 3 + depth) * 3 + direction;
  }

  const S& traits_;
  const Node<S>& node_;
  Facts open_;  // The lines that somebody can still complete.
  Board empty_;
  Board buried_;  // One or more above a playable cell.
  Board deep_;    // Two or more.
  int first_ = 0;
};

}  // namespace connectk::solver
