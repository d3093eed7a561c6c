// The classic search's transposition table, with Breuker's two levels: a bucket keeps the costliest
// result that it has seen, and the latest of the others. An entry holds its whole key, so two
// positions are never confused. For one thread.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <stop_token>

#include "util/platform.hpp"

namespace connectk::solver {

// The outcomes still possible for the side to move: -1 is a loss, 0 a draw and 1 a win.
struct Window {
  int lower = -1;
  int upper = 1;
};

// A key is never zero.
template <class Key>
class ClassicTable {
  struct Entry {
    Key key;
    std::int8_t lower;
    std::int8_t upper;
    std::uint8_t worth;  // The logarithm of the nodes that the result cost.
  };

 public:
  class Bucket {
   public:
    Window find(const Key& key) const {
      if (dearest_.key == key) return {dearest_.lower, dearest_.upper};
      if (latest_.key == key) return {latest_.lower, latest_.upper};
      return {};
    }

    void store(const Key& key, Window window, std::uint64_t nodes) {
      const auto worth = static_cast<std::uint8_t>(std::bit_width(nodes));
      Entry& entry = dearest_.key == key || worth >= dearest_.worth ? dearest_ : latest_;
      entry = {key, static_cast<std::int8_t>(window.lower), static_cast<std::int8_t>(window.upper),
               worth};
    }

   private:
    Entry dearest_;
    Entry latest_;
  };

  // Touches every page, unless it is stopped, so that the search does not wait for the system.
  ClassicTable(std::uint64_t bytes, const std::stop_token& stop)
      : size_(std::max<std::size_t>(bytes / sizeof(Bucket), 1)),
        pages_(size_ * sizeof(Bucket)),
        buckets_(static_cast<Bucket*>(pages_.data())) {
    constexpr std::size_t step = 4096 / sizeof(Bucket);
    for (std::size_t i = 0; i < size_ && !stop.stop_requested(); i += step) buckets_[i] = {};
  }

  Bucket& bucket_of(const Key& key) {
    __extension__ using Wide = unsigned __int128;
    return buckets_[static_cast<std::size_t>(Wide{key.hash()} * size_ >> 64)];
  }

 private:
  std::size_t size_;
  Pages pages_;
  Bucket* buckets_;
};

}  // namespace connectk::solver
