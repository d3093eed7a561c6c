// Some of a board's columns, from the centre outwards. It avoids the heap, because quick agents
// spend most of a move on making this list.
#pragma once

#include <array>
#include <cstddef>

#include <connectk/shape.hpp>

namespace connectk {

class ColumnList {
 public:
  template <class Keep>
  ColumnList(Shape shape, Keep keep) {
    for (int n = 0; n < shape.width(); ++n) {
      const Column column = shape.nth_from_centre(n);
      if (keep(column)) columns_[size_++] = column;
    }
  }

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  Column operator[](std::size_t index) const { return columns_[index]; }
  auto begin() const { return columns_.begin(); }
  auto end() const { return columns_.begin() + size_; }

 private:
  std::array<Column, Shape::max_side> columns_;
  std::size_t size_ = 0;
};

}  // namespace connectk
