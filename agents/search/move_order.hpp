// The moves of one position, the most promising first. Equals stay in the order of their coming.
#pragma once

#include <array>

#include <connectk/shape.hpp>

namespace connectk {

template <int Capacity>
class MoveOrder {
 public:
  struct Move {
    Cell cell;
    int promise = 0;
  };

  void add(Cell cell, int promise) {
    int place = size_++;
    for (; place > 0 && moves_[place - 1].promise < promise; --place) {
      moves_[place] = moves_[place - 1];
    }
    moves_[place] = {cell, promise};
  }

  auto begin() const { return moves_.begin(); }
  auto end() const { return moves_.begin() + size_; }

 private:
  std::array<Move, Capacity> moves_;
  int size_ = 0;
};

}  // namespace connectk
