// Counts what legal play can reach. A won game is counted and goes no further, and a position and
// its mirror image count apart. There are two methods, which share nothing but the table of lines:
// lists/ holds each ply's positions, and automata/ counts them without listing any.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string_view>

#include <connectk/shape.hpp>

#include "counting/count.hpp"

namespace connectk::counting {

struct PlyCount {
  int ply = 0;
  Count reached;  // Positions, or move sequences.
  Count wins;     // Those of them whose last move made a line.

  friend bool operator==(const PlyCount&, const PlyCount&) = default;
};

struct Totals {
  Count reached;
  Count first_wins;
  Count second_wins;

  void add(const PlyCount& count) {
    reached += count.reached;
    (count.ply % 2 == 1 ? first_wins : second_wins) += count.wins;
  }

  friend bool operator==(const Totals&, const Totals&) = default;
};

// Why a count is not expected to fit in its memory.
struct Shortfall {
  double bytes_needed = 0;  // A rough estimate; 0 if there is none.
  int height_in_reach = 0;  // The most rows that should fit well, at this width and k.
};

enum class Method : std::uint8_t { automatic, lists, automata };

struct CountOptions {
  bool sequences = false;       // Count a position once for each order of moves that leads to it.
  int plies = Shape::max_bits;  // The last one to count, if games go on so long.
  std::uint64_t memory = 0;     // The cap on all that is held, in bytes; 0 suits the machine.
  int threads = 0;              // 0 is all cores.
  std::stop_token stop;
  Method method = Method::automatic;  // Only lists count sequences.

  // All are called on the caller's thread. The plies come in order from 0, and are always whole.
  std::function<void(const PlyCount&)> on_ply;
  std::function<void(std::string_view stage, double share_done)> on_progress;
  std::function<void(const Shortfall&)> on_shortfall;  // At most once, as early as it is known.
};

enum class CountEnd : std::uint8_t {
  finished,
  stopped,
  out_of_memory,
  too_many,  // The next ply's sequences would not fit 63 bits.
};

// After a shortfall it still counts the plies that fit.
CountEnd count_plies(Shape shape, const CountOptions& options);

// It is quicker, and gives up on a whole board after a shortfall. `totals` is whole only if it
// finishes.
CountEnd count_totals(Shape shape, const CountOptions& options, Totals& totals);

}  // namespace connectk::counting
