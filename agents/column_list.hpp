// Some of a board's columns, without the heap: quick agents spend most of a move making this list.
#pragma once

#include <array>
#include <cstddef>

#include <connectk/shape.hpp>

namespace connectk {

class ColumnList {
 public:
  template <class Keep>
  ColumnList(Shape shape, Keep keep) {
    for (int index = 0; index < shape.width(); ++index) {
      if (keep(Column(index))) columns_[size_++] = Column(index);
    }
  }

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  Column operator[](std::size_t index) const { return columns_[index]; }

 private:
  std::array<Column, Shape::max_side> columns_;
  std::size_t size_ = 0;
};

}  // namespace connectk
