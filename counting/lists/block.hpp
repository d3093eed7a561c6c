// How positions are held for counting. Read the discs up each column in turn, from the left: a
// position is then its columns' heights and one bit a disc, which is 1 for the first player's.
//
//    . . x .
//    o . o .     heights, in unary from the lowest bit:  11 0  0 111 0 1 0
//    x . x o     discs, from the lowest bit:             10      101   0
//
// The lowest few discs are the tail and the rest the head. A block stands for all the positions
// with the same heights and head, and its load says what is known of their tails.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

#include <connectk/bits.hpp>
#include <connectk/shape.hpp>

#include "util/vector_unit.hpp"

#if CONNECTK_HAS_AVX2
#include <immintrin.h>
#endif

namespace connectk::counting {

// Words x 64 bits must be at least the ply plus the board's width.
template <int Words>
struct BlockKey {
  Bits<Words> heights;
  Bits<Words> head;

  friend bool operator<(const BlockKey& a, const BlockKey& b) {
    return a.heights == b.heights ? a.head < b.head : a.heights < b.heights;
  }
};

template <int Words, class Load>
struct Block {
  BlockKey<Words> key;
  Load load;
};

// Sums stick at this number, which so means "too many".
inline constexpr std::uint64_t count_ceiling = std::numeric_limits<std::int64_t>::max();

constexpr std::uint64_t capped_sum(std::uint64_t a, std::uint64_t b) {
  return std::min(a + b, count_ceiling);
}

// The load for counting sequences: no tail, and the number of ways to reach the one position.
struct Ways {
  static constexpr int tail_discs = 0;

  static Ways one() { return {1}; }
  std::uint64_t size() const { return ways; }
  void add(Ways more) { ways = capped_sum(ways, more.ways); }

  std::uint64_t ways = 0;
};

// The load for counting positions: a set of tails of ten discs. The players take turns, so the head
// tells how many of the ten are the first player's, and at most 252 tails are possible. Each half
// of the bitmap is for one colour of the top disc, and lists the other nine in increasing order.
//
// Before ply 10 the missing discs are zeros, which no line ever includes.
struct Tails {
  static constexpr int tail_discs = 10;

  static Tails one() { return {Bits<4>(1)}; }
  std::uint64_t size() const { return slots.count(); }
  void add(const Tails& more) { slots |= more.slots; }

  bool has_half(int top) const { return (slots.word(2 * top) | slots.word(2 * top + 1)) != 0; }

  // One half's tails, with a disc slipped in among the nine in place of the top one. That keeps
  // their order, so they are dealt out in turn to `with_disc`, all the tails that have such a disc.
  template <VectorUnit Unit>
  Tails dealt(int top, const Tails& with_disc) const {
    __extension__ using Wide = unsigned __int128;
    Wide rest = Wide{slots.word(2 * top + 1)} << 64 | slots.word(2 * top);
    Tails result;
    for (int i = 0; i < 4; ++i) {
      const std::uint64_t places = with_disc.slots.word(i);
      result.slots.word(i) = deposit<Unit>(static_cast<std::uint64_t>(rest), places);
      rest >>= std::popcount(places);
    }
    return result;
  }

  Bits<4> slots;

 private:
  // Moves the lowest of `bits`, in order, to the ones of `places`.
  template <VectorUnit Unit>
  static std::uint64_t deposit(std::uint64_t bits, std::uint64_t places) {
#if CONNECTK_HAS_AVX2
    if constexpr (Unit == VectorUnit::avx2) return deposit_with_bmi2(bits, places);
#endif
    std::uint64_t result = 0;
    for (; bits != 0 && places != 0; bits >>= 1, places &= places - 1) {
      result |= places & -places & -(bits & 1);
    }
    return result;
  }

#if CONNECTK_HAS_AVX2
  CONNECTK_AVX2 static std::uint64_t deposit_with_bmi2(std::uint64_t bits, std::uint64_t places) {
    return _pdep_u64(bits, places);
  }
#endif
};

// The tails in which one player owns some given discs.
class TailTable {
 public:
  static const TailTable& of(Player owner) {
    static const std::array tables{TailTable(Player::first), TailTable(Player::second)};
    return tables[index_of(owner)];
  }

  // Of the tails with `ones` discs of the first player's. `discs` has a bit for each that is asked.
  const Tails& owning(int ones, unsigned discs) const { return sets_[ones * tails + discs]; }

 private:
  static constexpr unsigned tails = 1 << Tails::tail_discs;

  explicit TailTable(Player owner) : sets_(std::size_t{Tails::tail_discs + 1} * tails) {
    std::array<std::array<int, 2>, Tails::tail_discs + 1> next_slots{};
    next_slots.fill({0, Bits<4>::size / 2});
    for (unsigned tail = 0; tail < tails; ++tail) {
      const int ones = std::popcount(tail);
      const auto slot = Bits<4>::single(next_slots[ones][tail / (tails / 2)]++);
      const unsigned own = owner == Player::first ? tail : tails - 1 - tail;
      for (unsigned part = own;; part = (part - 1) & own) {
        sets_[ones * tails + part].slots |= slot;
        if (part == 0) break;
      }
    }
  }

  std::vector<Tails> sets_;
};

}  // namespace connectk::counting
