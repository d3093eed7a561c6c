#include "counting/automata/order_automaton.hpp"

#include "counting/automata/reachable_boards.hpp"

namespace connectk::counting {
namespace {

using Node = ReachableBoards::Node;

class OrderRules {
 public:
  // The node for the board as it is, until the last mark. The node for the boards on which every
  // mark can be the last move, from the first mark on. Whether the rest of this column is empty.
  // How many more columns may have a mark, since one line holds them all.
  using Key = std::array<std::uint32_t, 4>;
  static constexpr Key dead{};

  OrderRules(Shape shape, ReachableBoards& boards) : shape_(shape), boards_(boards) {}

  Key start() const { return {boards_.root(), 0, 0, 0}; }

  template <class Emit>
  void step(int cell, const Key& key, Emit emit) const {
    const auto [plain, marked, topped, columns_left] = key;
    const bool is_top = (cell + 1) % shape_.height() == 0;
    const auto go = [&](Letter letter, Node next_plain, Node next_marked, std::uint32_t left) {
      const bool tops = letter != disc_x && letter != disc_o;
      if (is_top && left == 1) return;
      if (is_top && left > 0) --left;
      emit(letter, {next_plain, next_marked, tops && !is_top ? 1U : 0U, left});
    };
    const auto follow = [&](Letter letter, Node next_plain, Node next_marked) {
      if ((next_plain != 0) != (key[0] != 0) || (next_marked != 0) != (key[1] != 0)) return;
      go(letter, next_plain, next_marked, key[3]);
    };
    if (topped) return follow(empty_cell, plain, marked);
    follow(empty_cell, boards_.if_empty(plain), boards_.if_empty(marked));
    follow(disc_x, boards_.if_x(plain), boards_.if_x(marked));
    follow(disc_o, boards_.if_o(plain), boards_.if_o(marked));

    const auto with_top_x = [&](Node node) {
      return is_top ? boards_.if_x(node) : boards_.if_empty(boards_.if_x(node));
    };
    Node last = boards_.after_x(boards_.if_empty(plain));
    if (marked != 0) last = boards_.both(last, with_top_x(marked));
    if (last == 0) return;
    go(last_mark, 0, last, 0);
    go(mark, with_top_x(plain), last, marked != 0 ? columns_left : shape_.k());
  }

  static StateId verdict(const Key& key) {
    const Node plain = key[0];
    const Node marked = key[1];
    if (plain == 0) return marked & x_began_o_moves ? first_won : second_won;
    if (marked != 0) return 0;
    if (plain & x_began_x_moves) return first_to_move;
    return plain & x_began_o_moves ? second_to_move : 0;
  }

 private:
  Shape shape_;
  ReachableBoards& boards_;
};

// Counts O's discs. With the ending, that gives the ply.
struct PlyRules {
  using Key = std::array<std::uint32_t, 2>;
  static constexpr Key dead{};

  static Key start() { return {1, 0}; }

  template <class Emit>
  void step(int cell, const Key& key, Emit emit) const {
    for (int letter = 0; letter < letters; ++letter) {
      const StateId next = order[cell][key[0]][letter];
      const std::uint32_t discs = key[1] + (letter == disc_o ? 1 : 0);
      if (next != 0 && 2 * discs <= plies) emit(static_cast<Letter>(letter), {next, discs});
    }
  }

  StateId verdict(const Key& key) const {
    const auto [ending, discs] = key;
    const std::uint32_t ply = 2 * discs + (ending == second_to_move || ending == first_won ? 1 : 0);
    return ply <= plies ? ending + endings * ply : 0;
  }

  const Automaton& order;
  std::uint32_t plies;
};

}  // namespace

Automaton order_automaton(Shape shape, Budget& budget, const OnLevel& on_level) {
  ReachableBoards boards(shape, budget);
  return build_automaton(OrderRules(shape, boards), shape.cells(), budget, on_level);
}

Automaton by_ply(const Automaton& order, int plies, Budget& budget, const OnLevel& on_level) {
  const PlyRules rules{order, static_cast<std::uint32_t>(plies)};
  return build_automaton(rules, static_cast<int>(order.size()), budget, on_level);
}

}  // namespace connectk::counting
