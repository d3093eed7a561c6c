// Counts what legal play can reach, ply by ply. A won game is counted and goes no further, and a
// position and its mirror image count apart.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

#include <connectk/shape.hpp>

namespace connectk::counting {

struct PlyCount {
  int ply = 0;
  std::int64_t reached = 0;  // Positions, or move sequences.
  std::int64_t wins = 0;     // Those of them whose last move made a line.

  friend bool operator==(const PlyCount&, const PlyCount&) = default;
};

struct CountOptions {
  bool sequences = false;       // Count a position once for each order of moves that leads to it.
  int plies = Shape::max_bits;  // The last one to count, if games go on so long.
  std::uint64_t memory =
      0;            // The cap on the positions that are held, in bytes; 0 suits the machine.
  int threads = 0;  // 0 is all cores.
  std::stop_token stop;

  // Both are called on the caller's thread. The plies come in order from 0, and are always whole.
  std::function<void(const PlyCount&)> on_ply;
  std::function<void(int ply, double share_done)> on_progress;
};

enum class CountEnd : std::uint8_t {
  finished,
  stopped,
  out_of_memory,  // The last ply reported could be counted, but not held for the next.
  too_many,       // The next count would not fit 63 bits.
};

CountEnd count_plies(Shape shape, const CountOptions& options);

}  // namespace connectk::counting
