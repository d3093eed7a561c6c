// A hash table of proofs that threads share. Under each key and prover it keeps the latest few.
//
// Why it never misleads:
//  - A list holds its whole key, so two keys are never confused, whatever the table's size.
//  - A list is written only under its lock, which is an odd version number. A reader takes no lock;
//    it notes the version first, and drops what it read unless the version was even and is still
//    the same. So it sees a key and a proof that were together at one moment.
//  - Every word is atomic. Stores release and loads acquire, so a reader that saw any word of a
//    write also sees that the version moved.
// What is given up is only speed: a proof may be dropped, or missed while a list is being written.
//
// The table uses only the start of its memory, and doubles when that is crowded. Easy positions
// then stay in the cache and never pay for clearing pages.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>

#include <connectk/shape.hpp>

#include "solver/search/facts.hpp"
#include "solver/search/list_scan.hpp"
#include "util/platform.hpp"

namespace connectk::solver {

// A key is never zero.
template <class Key, int FactWords, int Capacity, VectorUnit Unit = VectorUnit::none>
class ProofTable {
  using Word = std::uint64_t;
  using Facts = Bits<FactWords>;
  using Layout = FactLayout<FactWords>;

  template <int Words>
  struct SharedBits {
    std::array<std::atomic<Word>, Words> words;

    Bits<Words> load() const {
      Bits<Words> bits;
      for (int i = 0; i < Words; ++i) bits.word(i) = words[i].load(std::memory_order_acquire);
      return bits;
    }
    void store(const Bits<Words>& bits) {
      for (int i = 0; i < Words; ++i) words[i].store(bits.word(i), std::memory_order_release);
    }
  };

  // From the lowest bit: the list's worth (8 bits), then its version, whose low bit is the lock.
  static constexpr Word worth_mask = 0xff;
  static constexpr Word locked = 0x100;

  struct alignas(Capacity > 1 ? 64 : 32) List {
    std::atomic<Word> state;
    SharedBits<Key::words> key;
    // A need, with max_bound - bound in its low bits. An unused entry has every bit set.
    alignas(FactWords == 4 ? 32 : 8) std::array<SharedBits<FactWords>, Capacity> entries;
  };
  using Slot = std::array<List, 2>;  // One list for each prover.

 public:
  static constexpr std::size_t slot_bytes = sizeof(Slot);

  explicit ProofTable(std::size_t max_slots)
      : max_slots_(std::max<std::size_t>(max_slots, 1)),
        pages_(max_slots_ * sizeof(Slot)),
        slots_(static_cast<Slot*>(pages_.data())) {
    constexpr std::size_t first_bytes = 256 << 10;
    while ((max_slots_ >> halvings_) * sizeof(Slot) > first_bytes) ++halvings_;
    size_ = max_slots_ >> halvings_;
  }

  // Where a key's proofs are. It stays usable, though maybe stale, if the table grows.
  class Place {
   public:
    Place() = default;

    void prefetch() const {
      for (std::size_t offset = 0; offset < std::min<std::size_t>(sizeof(Slot), 512);
           offset += 64) {
        __builtin_prefetch(reinterpret_cast<const char*>(slot_) + offset);
      }
    }

    // A proof that the prover has the facts for, with a bound of `least` or more.
    std::optional<Proof<FactWords>> find(Player prover, const Facts& has, int least) const {
      const List& list = (*slot_)[index_of(prover)];
      const auto most_slack = static_cast<Word>(Layout::max_bound - least);
      const int index = likeliest_entry(list, ~has, most_slack);
      if (index < 0) return std::nullopt;

      const Word state = list.state.load(std::memory_order_acquire);
      const Key key = list.key.load();
      const Facts entry = list.entries[index].load();
      const bool torn =
          (state & locked) != 0 || list.state.load(std::memory_order_relaxed) != state;
      const Word slack = left_over(entry, ~has);
      if (torn || key != key_ || slack > most_slack) return std::nullopt;
      return Proof<FactWords>{Layout::max_bound - static_cast<int>(slack), entry & has};
    }

    // `work` is what the proof cost. Returns whether the list was another key's, or empty.
    bool store(Player prover, const Proof<FactWords>& proof, std::uint64_t work) const {
      List& list = (*slot_)[index_of(prover)];
      const std::optional<Word> state = lock(list);
      if (!state) return false;
      const Word old_worth = *state & worth_mask;
      const auto worth = static_cast<Word>(std::bit_width(work));
      const bool foreign = list.key.load() != key_;
      if (foreign && worth < old_worth) {
        // Costly proofs outlast cheap ones, but not for ever.
        unlock(list, *state, old_worth - 1);
        return true;
      }
      if (foreign) {
        list.key.store(key_);
        for (auto& entry : list.entries) entry.store(~Facts());
      }
      const Facts slack(static_cast<Word>(Layout::max_bound - proof.bound));
      list.entries[*state / (2 * locked) % Capacity].store(proof.need | slack);
      unlock(list, *state, foreign ? worth : std::max(worth, old_worth));
      return foreign;
    }

   private:
    friend ProofTable;
    Place(Slot* slot, const Key& key) : slot_(slot), key_(key) {}

    Slot* slot_;
    Key key_;
  };

  Place at(const Key& key) const {
    return {&slots_[slot_of(key, size_.load(std::memory_order_relaxed))], key};
  }

  // Takes note of stores that wanted a new list, and grows if there have been many. Every thread
  // that calls helps to move the lists, until all are moved or `hurry()` is true.
  template <class Hurry>
  void note_claims(std::size_t claims, Hurry hurry) {
    const std::size_t size = size_.load(std::memory_order_relaxed);
    if (size < max_slots_ &&
        claims_.fetch_add(claims, std::memory_order_relaxed) >= claims_a_slot * size) {
      const std::scoped_lock growing(growth_);
      if (size_ == size) {
        size_ = max_slots_ >> --halvings_;
        unmoved_ = static_cast<std::ptrdiff_t>(size);
      }
    }
    // Slots keep their order as they spread out, so from the top down each moves into a free one.
    constexpr std::ptrdiff_t share = 4096;
    while (unmoved_.load(std::memory_order_relaxed) > 0) {
      const std::ptrdiff_t end = unmoved_.fetch_sub(share);
      for (std::ptrdiff_t slot = end - 1; slot >= std::max<std::ptrdiff_t>(end - share, 0);
           --slot) {
        for (const int prover : {0, 1}) move(slot, prover);
      }
      if (hurry()) return;
    }
  }

 private:
  // A crowded table loses a few proofs, but more of it stays in the cache, which is worth more.
  static constexpr std::size_t claims_a_slot = 6;

  static std::size_t slot_of(const Key& key, std::size_t size) {
    __extension__ using Wide = unsigned __int128;
    const Word hash = key.hash();
    const Word mixed = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
    return static_cast<std::size_t>(Wide{mixed} * size >> 64);
  }

  // An entry's slack if the prover lacks none of its need, and else something larger than any.
  static Word left_over(const Facts& entry, const Facts& lacks) {
    Word others = 0;
    for (int i = 1; i < FactWords; ++i) others |= entry.word(i) & lacks.word(i);
    return others != 0 ? ~Word{0} : entry.word(0) & lacks.word(0);
  }

  static int likeliest_entry(const List& list, const Facts& lacks, Word most_slack) {
#if CONNECTK_HAS_AVX2
    if constexpr (Unit == VectorUnit::avx2 && Capacity == 7 && FactWords <= 4) {
      static_assert(sizeof(List) == 8 * sizeof(Facts) && offsetof(List, entries) == sizeof(Facts));
      return scan_with_avx2(&list, lacks, most_slack);
    }
#endif
    int index = -1;
    for (int i = Capacity - 1; i >= 0; --i) {
      index = left_over(list.entries[i].load(), lacks) <= most_slack ? i : index;
    }
    return index;
  }

  // Never waits: a list that is being written is simply passed over.
  static std::optional<Word> lock(List& list) {
    Word state = list.state.load(std::memory_order_relaxed) & ~locked;
    if (!list.state.compare_exchange_strong(state, state | locked, std::memory_order_acquire,
                                            std::memory_order_relaxed)) {
      return std::nullopt;
    }
    return state;
  }

  static void unlock(List& list, Word state, Word worth) {
    list.state.store((state & ~worth_mask) + 2 * locked + worth, std::memory_order_release);
  }

  void move(std::size_t slot, int prover) {
    List& from = slots_[slot][prover];
    const Key key = from.key.load();
    if (key.none()) return;
    List& to = slots_[slot_of(key, size_.load(std::memory_order_relaxed))][prover];
    if (&to == &from) return;
    const std::optional<Word> from_state = lock(from);
    if (!from_state) return;
    if (const std::optional<Word> to_state = lock(to)) {
      to.key.store(from.key.load());
      for (int i = 0; i < Capacity; ++i) to.entries[i].store(from.entries[i].load());
      unlock(to, *to_state, *from_state & worth_mask);
    }
    from.key.store(Key());
    unlock(from, *from_state, 0);
  }

  std::size_t max_slots_;
  Pages pages_;
  Slot* slots_;
  std::atomic<std::size_t> size_;
  alignas(64) std::atomic<std::size_t> claims_ = 0;
  std::atomic<std::ptrdiff_t> unmoved_ = 0;  // The slots below this still hold the old order.
  std::mutex growth_;
  int halvings_ = 0;
};

}  // namespace connectk::solver
