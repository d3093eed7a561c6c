// The moves of one position, the most promising first. Equals stay in the order of their coming.
#pragma once

#include <array>

#include <connectk/shape.hpp>

namespace connectk {

class MoveOrder {
 public:
  struct Move {
    Column column;
    int promise = 0;
  };

  void add(Column column, int promise) {
    int place = size_++;
    for (; place > 0 && moves_[place - 1].promise < promise; --place) {
      moves_[place] = moves_[place - 1];
    }
    moves_[place] = {column, promise};
  }

  const Move& front() const { return moves_.front(); }
  auto begin() const { return moves_.begin(); }
  auto end() const { return moves_.begin() + size_; }

 private:
  std::array<Move, Shape::max_side> moves_;
  int size_ = 0;
};

}  // namespace connectk
