// A set of Words x 64 bits that also adds and shifts as one unsigned number. It is the only word
// type: with one word it compiles to the same code as a bare integer. Bits and words are numbered
// from the lowest, and an index must be in range. Sums and differences wrap around.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

namespace connectk {

template <int Words>
class Bits {
 public:
  using Word = std::uint64_t;
  static constexpr int words = Words;
  static constexpr int size = Words * 64;

  constexpr Bits() = default;
  constexpr explicit Bits(Word low) : words_{low} {}

  static constexpr Bits single(int index) {
    Bits bits;
    bits.words_[word_of(index)] = Word{1} << (index & 63);
    return bits;
  }

  constexpr Word word(int i) const { return words_[i]; }
  constexpr Word& word(int i) { return words_[i]; }

  constexpr bool test(int index) const { return (words_[word_of(index)] >> (index & 63) & 1) != 0; }

  constexpr bool any() const {
    Word all = 0;
    for (const Word word : words_) all |= word;
    return all != 0;
  }
  constexpr bool none() const { return !any(); }
  constexpr bool several() const { return without_lowest().any(); }  // Two or more.
  constexpr bool contains(const Bits& part) const { return (part & ~*this).none(); }

  constexpr int count() const {
    int total = 0;
    for (const Word word : words_) total += std::popcount(word);
    return total;
  }

  // The index of the lowest bit, of which there must be one.
  constexpr int lowest() const {
    assert(any());
    int i = 0;
    while (i < Words - 1 && words_[i] == 0) ++i;
    return i * 64 + std::countr_zero(words_[i]);
  }

  constexpr Bits without_lowest() const { return *this & (*this - Bits(1)); }

  // Calls visit(index) for each bit, from the lowest.
  template <class Visit>
  constexpr void for_each(Visit visit) const {
    for (int i = 0; i < Words; ++i) {
      for (Word rest = words_[i]; rest != 0; rest &= rest - 1) {
        visit(i * 64 + std::countr_zero(rest));
      }
    }
  }

  // Well mixed in the high bits. Not for storing: another release may mix differently.
  constexpr Word hash() const {
    Word mixed = 0;
    for (const Word word : words_) mixed = (mixed ^ mixed >> 32 ^ word) * 0x9e3779b97f4a7c15;
    return mixed;
  }

  constexpr Bits& operator&=(const Bits& other) {
    for (int i = 0; i < Words; ++i) words_[i] &= other.words_[i];
    return *this;
  }
  constexpr Bits& operator|=(const Bits& other) {
    for (int i = 0; i < Words; ++i) words_[i] |= other.words_[i];
    return *this;
  }
  constexpr Bits& operator^=(const Bits& other) {
    for (int i = 0; i < Words; ++i) words_[i] ^= other.words_[i];
    return *this;
  }

  friend constexpr Bits operator&(Bits a, const Bits& b) { return a &= b; }
  friend constexpr Bits operator|(Bits a, const Bits& b) { return a |= b; }
  friend constexpr Bits operator^(Bits a, const Bits& b) { return a ^= b; }
  friend constexpr Bits operator~(Bits a) {
    for (Word& word : a.words_) word = ~word;
    return a;
  }

  friend constexpr Bits operator+(const Bits& a, const Bits& b) { return add(a, b, 0); }
  friend constexpr Bits operator-(const Bits& a, const Bits& b) { return add(a, ~b, 1); }

  // Shifts go by 1 to 63 bits, which covers a step in any direction and needs no branch.
  friend constexpr Bits operator<<(Bits a, int n) {
    assert(n > 0 && n < 64);
    for (int i = Words - 1; i > 0; --i) {
      a.words_[i] = a.words_[i] << n | a.words_[i - 1] >> (64 - n);
    }
    a.words_[0] <<= n;
    return a;
  }
  friend constexpr Bits operator>>(Bits a, int n) {
    assert(n > 0 && n < 64);
    for (int i = 0; i < Words - 1; ++i) {
      a.words_[i] = a.words_[i] >> n | a.words_[i + 1] << (64 - n);
    }
    a.words_[Words - 1] >>= n;
    return a;
  }

  friend constexpr bool operator==(const Bits& a, const Bits& b) { return (a ^ b).none(); }
  friend constexpr bool operator<(const Bits& a, const Bits& b) {
    int i = Words - 1;
    while (i > 0 && a.words_[i] == b.words_[i]) --i;
    return a.words_[i] < b.words_[i];
  }

 private:
  static constexpr int word_of(int index) {
    assert(index >= 0 && index < size);
    return Words == 1 ? 0 : index >> 6;
  }

  static constexpr Bits add(Bits a, const Bits& b, Word carry) {
    for (int i = 0; i < Words; ++i) {
      const Word sum = a.words_[i] + b.words_[i];
      a.words_[i] = sum + carry;
      carry = static_cast<Word>(sum < b.words_[i]) | static_cast<Word>(a.words_[i] < sum);
    }
    return a;
  }

  std::array<Word, Words> words_{};
};

}  // namespace connectk
