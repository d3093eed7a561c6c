// From one ply to the next, with no hashing. A ply is a list of blocks in the order of their keys.
// A move in a given column slips one bit into the heights and one into the discs, which keeps that
// order. So the next ply is a merge of one pass over this ply for each column.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <connectk/lines.hpp>

#include "counting/lists/block.hpp"
#include "counting/lists/paged_list.hpp"

namespace connectk::counting {

// The move that makes a ply.
struct Turn {
  Shape shape;
  LineTable lines;
  int ply;  // The discs on the board after it.
  Player mover = player_at(ply - 1);
  const TailTable& tails = TailTable::of(mover);

  // How many of a tail's discs are the first player's, after the move.
  template <int Words>
  int ones_in_tail(const Bits<Words>& head) const {
    return (ply + 1) / 2 - head.count();
  }
};

// What a disc dropped in one column does to the blocks that have the given heights.
template <int Words, class Load>
class Drop {
 public:
  using Word = Bits<Words>;

  Drop() = default;

  // A full column is treated like any other, so that the keys of a whole ply keep their order.
  Drop(const Word& heights, int column, Player mover) : first_moves_(mover == Player::first) {
    Word column_ends = ~heights;
    int start = 0;
    for (int skipped = 0; skipped < column; ++skipped) {
      start = column_ends.lowest() + 1;
      column_ends = column_ends.without_lowest();
    }
    const int end = column_ends.lowest();
    row_ = end - start;
    disc_ = end - column;
    heights_ = inserted(heights, Word::single(end), true);
    place_ = Word::single(std::max(disc_ - Load::tail_discs, 0));
  }

  int row() const { return row_; }
  int disc() const { return disc_; }
  const Word& heights() const { return heights_; }

  // A disc that lands in the tail pushes the tail's top disc into the head. That splits a block in
  // two, by the colour `top`.
  bool splits() const { return disc_ < Load::tail_discs; }
  Word head(const Word& before, int top) const {
    return inserted(before, place_, splits() ? top == 1 : first_moves_);
  }

 private:
  static Word inserted(const Word& bits, const Word& place, bool one) {
    const Word below = bits & (place - Word(1));
    return below | (bits ^ below) << 1 | (one ? place : Word());
  }

  bool first_moves_ = false;
  int row_ = 0;
  int disc_ = 0;
  Word heights_;
  Word place_;
};

// The blocks that moves in one column lead to, in order. It pauses whenever the heights change.
template <int Words, class Load>
class ChildStream {
 public:
  using Word = Bits<Words>;
  using Reader = typename PagedList<Block<Words, Load>>::Reader;

  // Comes after all real heights and heads.
  static constexpr Word none = ~Word();

  ChildStream(const Turn& turn, int column, Reader parents)
      : turn_(&turn), column_(column), parents_(parents) {
    go_to_next_heights();
  }

  // None at the end.
  Word heights() const { return parents_.done() ? none : drop_.heights(); }

  // None when there is no more with these heights.
  const Word& head() const { return head_; }

  template <VectorUnit Unit>
  Load take() {
    Load load = parents_->load;
    if constexpr (Load::tail_discs > 0) {
      if (drop_.splits()) {
        const Tails& with_disc = turn_->tails.owning(turn_->ones_in_tail(head_), 1 << drop_.disc());
        load = load.template dealt<Unit>(top_, with_disc);
        if (top_ == 0 && parents_->load.has_half(1)) {
          top_ = 1;
          head_ |= Word(1);
          return load;
        }
      }
    }
    parents_.next();
    head_ = none;
    if (!parents_.done() && parents_->key.heights == parent_heights_) start_block();
    return load;
  }

  void go_to_next_heights() {
    for (; !parents_.done(); parents_.next()) {
      if (parents_->key.heights == parent_heights_) continue;  // Still in a full column.
      parent_heights_ = parents_->key.heights;
      drop_ = {parent_heights_, column_, turn_->mover};
      if (drop_.row() < turn_->shape.height()) return start_block();
    }
  }

 private:
  void start_block() {
    if constexpr (Load::tail_discs > 0) top_ = parents_->load.has_half(0) ? 0 : 1;
    head_ = drop_.head(parents_->key.head, top_);
  }

  const Turn* turn_;
  int column_;
  Reader parents_;
  Word parent_heights_ = none;
  Drop<Words, Load> drop_;
  Word head_ = none;
  int top_ = 0;
};

// Finds the won positions among those with the same heights. Only a line that is full and holds
// the top disc of a column can be new.
template <int Words, class Load>
class WinFilter {
 public:
  using Word = Bits<Words>;

  explicit WinFilter(const Turn& turn) : turn_(turn) {}

  void set_heights(const Word& heights) {
    Word column_ends = ~heights;
    for (int column = 0; column < turn_.shape.width(); ++column) {
      discs_before_[column + 1] = column_ends.lowest() - column;
      column_ends = column_ends.without_lowest();
    }
    lines_.clear();
    for (int column = 0; column < turn_.shape.width(); ++column) {
      if (height_of(column) == 0) continue;
      for (const LineId id : turn_.lines.through({column, height_of(column) - 1})) {
        add_line(turn_.lines[id], column);
      }
    }
  }

  Load without_wins(const Word& head, Load load) const {
    const Word own = turn_.mover == Player::first ? head : ~head;
    if constexpr (Load::tail_discs > 0) {
      const int ones = turn_.ones_in_tail(head);
      for (const Discs& line : lines_) {
        if (own.contains(line.head)) load.slots &= ~turn_.tails.owning(ones, line.tail).slots;
      }
      return load;
    } else {
      const auto is_made = [&](const Discs& line) { return own.contains(line.head); };
      return std::ranges::any_of(lines_, is_made) ? Load() : load;
    }
  }

 private:
  struct Discs {
    Word head;
    unsigned tail = 0;
  };

  int height_of(int column) const { return discs_before_[column + 1] - discs_before_[column]; }

  // A line with several top discs is added for the leftmost.
  void add_line(Line line, int top_column) {
    Discs discs;
    for (int n = 0; n < turn_.shape.k(); ++n) {
      const auto [column, row] = line.cell(n);
      if (row >= height_of(column) - (column < top_column ? 1 : 0)) return;
      if (const int disc = discs_before_[column] + row; disc < Load::tail_discs) {
        discs.tail |= 1U << disc;
      } else {
        discs.head |= Word::single(disc - Load::tail_discs);
      }
    }
    lines_.push_back(discs);
  }

  const Turn& turn_;
  std::array<int, Shape::max_side + 1> discs_before_{};
  std::vector<Discs> lines_;
};

struct Tally {
  std::uint64_t reached = 0;
  std::uint64_t open = 0;  // Not won.

  void add(Tally more) {
    reached = capped_sum(reached, more.reached);
    open = capped_sum(open, more.open);
  }
};

// Counts all that the streams lead to, and calls keep(block), in order, with what is not won.
template <VectorUnit Unit, int Words, class Load, class Keep>
Tally merge(const Turn& turn, std::vector<ChildStream<Words, Load>>& streams, Keep keep) {
  constexpr Bits<Words> none = ChildStream<Words, Load>::none;
  Tally tally;
  WinFilter<Words, Load> filter(turn);
  std::vector<ChildStream<Words, Load>*> active;

  const auto merge_heads = [&](const Bits<Words>& heights) {
    for (;;) {
      Bits<Words> head = none;
      for (const auto* stream : active) head = std::min(head, stream->head());
      if (head == none) return;
      Load reached;
      for (auto* stream : active) {
        if (stream->head() == head) reached.add(stream->template take<Unit>());
      }
      const Load open = filter.without_wins(head, reached);
      tally.add({reached.size(), open.size()});
      if (open.size() > 0) keep(Block<Words, Load>{{heights, head}, open});
    }
  };

  for (;;) {
    Bits<Words> heights = none;
    for (const auto& stream : streams) heights = std::min(heights, stream.heights());
    if (heights == none) return tally;
    active.clear();
    for (auto& stream : streams) {
      if (stream.heights() == heights) active.push_back(&stream);
    }
    filter.set_heights(heights);
    merge_heads(heights);
    for (auto* stream : active) stream->go_to_next_heights();
  }
}

template <int Words, class Load, class Keep>
CONNECTK_AVX2_ENTRY Tally merge_with_avx2(const Turn& turn,
                                          std::vector<ChildStream<Words, Load>>& streams,
                                          Keep keep) {
  return merge<VectorUnit::avx2>(turn, streams, keep);
}

}  // namespace connectk::counting
