// What a depth-limited search has learned of positions. Whole keys are stored, so an entry is never
// taken for another position's, and the newest entry always gets the slot.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <connectk/game.hpp>
#include <connectk/geometry.hpp>

#include "agents/search/lane_board.hpp"

namespace connectk {

// Identifies a position exactly: the first player's discs, under a marker on top of each column.
// The markers of the empty board are flipped, so that its key is 0.
class PositionKey {
 public:
  explicit PositionKey(const Game& game)
      : stride_(game.shape().height() + 1),
        size_(words_for(game.shape().width(), game.shape().height())) {
    for_each_disc(game, [&](Cell cell, Player player) { flip(cell, player); });
  }

  // Adds a disc on top of its column, or takes it away again.
  void flip(Cell cell, Player player) {
    const int bit = cell.column * stride_ + cell.row;
    words_[bit / 64] ^= std::uint64_t{player == Player::second} << bit % 64;
    words_[(bit + 1) / 64] ^= std::uint64_t{1} << (bit + 1) % 64;
  }

  std::span<const std::uint64_t> words() const { return std::span(words_).first(size_); }

 private:
  int stride_;
  int size_;
  std::array<std::uint64_t, Shape::max_bits / 64> words_{};
};

struct Finding {
  enum class Bound : std::uint8_t { exact, at_least, at_most };

  std::int16_t value = 0;
  std::int16_t depth = 0;
  Bound bound = Bound::exact;
  std::uint8_t best_column = 0;

  // Whether a search of this depth and window may return the value as its own.
  bool settles(int wanted_depth, int alpha, int beta) const {
    if (depth < wanted_depth) return false;
    return bound == Bound::exact || (bound == Bound::at_least ? value >= beta : value <= alpha);
  }
};

class ValueTable {
 public:
  ValueTable(Shape shape, int index_bits)
      : shift_(64 - index_bits),
        slot_words_(1 + words_for(shape.width(), shape.height())),
        words_(slot_words_ << index_bits) {}

  // Takes no time, but for once in 65,535 calls.
  void clear() {
    if (++generation_ != 0) return;
    std::ranges::fill(words_, 0);
    generation_ = 1;
  }

  std::optional<Finding> find(const PositionKey& key) const {
    const std::uint64_t* slot = &words_[slot_of(key)];
    const auto head = std::bit_cast<Head>(*slot);
    std::uint64_t difference = head.generation ^ generation_;
    for (const std::uint64_t word : key.words()) difference |= word ^ *++slot;
    return difference == 0 ? std::optional(head.finding) : std::nullopt;
  }

  void store(const PositionKey& key, Finding finding) {
    std::uint64_t* slot = &words_[slot_of(key)];
    *slot = std::bit_cast<std::uint64_t>(Head{finding, generation_});
    for (const std::uint64_t word : key.words()) *++slot = word;
  }

 private:
  // A slot is this word, and then the key's.
  struct Head {
    Finding finding;
    std::uint16_t generation;
  };

  std::size_t slot_of(const PositionKey& key) const {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : key.words()) hash = Bits<1>(hash ^ hash >> 32 ^ word).hash();
    return (hash >> shift_) * slot_words_;
  }

  int shift_;
  std::size_t slot_words_;
  std::vector<std::uint64_t> words_;
  std::uint16_t generation_ = 1;
};

}  // namespace connectk
