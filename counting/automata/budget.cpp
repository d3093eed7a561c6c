#include "counting/automata/budget.hpp"

#include <algorithm>

namespace connectk::counting {
namespace {

// The heap would keep larger blocks once they are freed, and so use more than the cap.
constexpr std::size_t largest_on_heap = 256 << 10;

}  // namespace

void* Budget::do_allocate(std::size_t bytes, std::size_t alignment) {
  const std::scoped_lock lock(mutex_);
  if (used_ + bytes > cap_) {
    exhausted_ = true;
    throw OverBudget();
  }
  used_ += bytes;
  peak_ = std::max(peak_, used_);
  if (bytes <= largest_on_heap) return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  auto pages = std::make_unique<Pages>(bytes);
  void* const memory = pages->data();
  large_.emplace(memory, std::move(pages));
  return memory;
}

void Budget::do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) {
  const std::scoped_lock lock(mutex_);
  used_ -= bytes;
  if (large_.erase(memory) == 0) {
    std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
  }
}

}  // namespace connectk::counting
