// What one count may use: all of its memory, under a cap, and its time, until a stop.
// Work that goes beyond either ends with an exception.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <map>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <stop_token>
#include <utility>

#include "util/platform.hpp"

namespace connectk::counting {

struct OverBudget : std::exception {};
struct Stopped : std::exception {};

// Threads may share it. An allocation beyond the cap throws OverBudget.
class Budget final : public std::pmr::memory_resource {
 public:
  Budget(std::uint64_t cap, std::stop_token stop) : cap_(cap), stop_(std::move(stop)) {}

  std::uint64_t peak() const { return peak_; }
  const std::stop_token& stop() const { return stop_; }

  // For long loops. It also ends the work of all threads once one of them has run out of memory.
  void check() const {
    if (exhausted_.load(std::memory_order_relaxed)) throw OverBudget();
    if (stop_.stop_requested()) throw Stopped();
  }

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::uint64_t cap_;
  std::stop_token stop_;
  std::atomic<bool> exhausted_ = false;
  std::mutex mutex_;
  std::uint64_t used_ = 0;
  std::uint64_t peak_ = 0;
  std::map<void*, std::unique_ptr<Pages>> large_;
};

}  // namespace connectk::counting
