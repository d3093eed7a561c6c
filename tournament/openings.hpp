// The positions from which games start. None is over, and no two are the same position or each
// other's mirror image. With the same seed, a longer list begins with the shorter one.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <connectk/shape.hpp>

namespace connectk {

class Openings {
 public:
  // Up to `wanted` openings, by random moves. Fewer if they run out, but never none: that throws.
  static Openings random(Shape shape, int plies, int wanted, std::uint64_t seed);

  int size() const { return static_cast<int>(starts_.size()) - 1; }

  // Past the last opening, the first comes again.
  std::span<const Column> operator[](int index) const;

 private:
  // End to end, since an event may have a million.
  std::vector<Column> moves_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace connectk
