// What a depth-limited search has learned of positions. Whole keys are stored, so an entry is never
// taken for another position's, and the newest entry always gets the slot.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace connectk {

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

template <class Key>
class ValueTable {
 public:
  explicit ValueTable(int index_bits) : shift_(64 - index_bits), entries_(1U << index_bits) {}

  // Takes no time, but for once in 65,535 calls.
  void clear() {
    if (++generation_ != 0) return;
    std::ranges::fill(entries_, Entry());
    generation_ = 1;
  }

  // Valid until the next store.
  const Finding* find(const Key& key) const {
    const Entry& entry = entries_[slot_of(key)];
    return entry.generation == generation_ && entry.key == key ? &entry.finding : nullptr;
  }

  void store(const Key& key, Finding finding) {
    entries_[slot_of(key)] = {key, finding, generation_};
  }

 private:
  struct Entry {
    Key key;
    Finding finding;
    std::uint16_t generation = 0;
  };

  // Hashing from the top word down lets unused words change nothing, so the search is the same on
  // every geometry.
  std::size_t slot_of(const Key& key) const {
    Key reversed;
    for (int i = 0; i < Key::words; ++i) reversed.word(i) = key.word(Key::words - 1 - i);
    return reversed.hash() >> shift_;
  }

  int shift_;
  std::vector<Entry> entries_;
  std::uint16_t generation_ = 1;
};

}  // namespace connectk
