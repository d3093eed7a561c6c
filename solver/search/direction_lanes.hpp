// Lets a Geometry look for lines in all four directions at once, one in each lane of a vector. That
// pays only with AVX2, which shifts each lane by its own step.
#pragma once

#include <cstdint>

#include <connectk/geometry.hpp>

#include "util/vector_unit.hpp"

namespace connectk::solver {

// Four Bits<Words>, with the operators that a Geometry uses.
template <int Words>
struct Lanes {
  using Word [[gnu::vector_size(32)]] = std::uint64_t;

  // Not trivial, which keeps arguments in memory: code with and without AVX2 would disagree about
  // their registers.
  ~Lanes() {}  // NOLINT(modernize-use-equals-default)

  Lanes& operator&=(const Lanes& other) {
    for (int i = 0; i < Words; ++i) words[i] &= other.words[i];
    return *this;
  }
  Lanes& operator|=(const Lanes& other) {
    for (int i = 0; i < Words; ++i) words[i] |= other.words[i];
    return *this;
  }

  friend Lanes operator&(Lanes a, const Lanes& b) { return a &= b; }
  friend Lanes operator|(Lanes a, const Lanes& b) { return a |= b; }
  friend Lanes operator~(Lanes a) {
    for (Word& word : a.words) word = ~word;
    return a;
  }
  friend Lanes operator<<(Lanes a, const Lanes<1>& steps) {
    const Word& n = steps.words[0];
    for (int i = Words - 1; i > 0; --i) a.words[i] = a.words[i] << n | a.words[i - 1] >> (64 - n);
    a.words[0] <<= n;
    return a;
  }
  friend Lanes operator>>(Lanes a, const Lanes<1>& steps) {
    const Word& n = steps.words[0];
    for (int i = 0; i < Words - 1; ++i) a.words[i] = a.words[i] >> n | a.words[i + 1] << (64 - n);
    a.words[Words - 1] >>= n;
    return a;
  }

  Word words[Words]{};  // NOLINT(modernize-avoid-c-arrays): std::array drops the attribute.
};

struct DirectionsAtOnce {
  template <int Words, class Along>
  static Bits<Words> unite(Bits<Words> discs, std::uint64_t stride, Along along) {
    using Word = Lanes<1>::Word;
    Lanes<Words> lanes;
    for (int i = 0; i < Words; ++i) lanes.words[i] += discs.word(i);
    lanes = along(lanes, Lanes<1>{{Word{1, stride, stride + 1, stride - 1}}});
    Bits<Words> united;
    for (int i = 0; i < Words; ++i) {
      Word& word = lanes.words[i];
      word |= __builtin_shufflevector(word, word, 2, 3, 0, 1);
      word |= __builtin_shufflevector(word, word, 1, 0, 3, 2);
      united.word(i) = word[0];
    }
    return united;
  }
};

template <class G, VectorUnit Unit>
struct GeometryFor {
  using Type = G;
};

template <int W, int H, int K, int Words>
struct GeometryFor<Geometry<W, H, K, Words>, VectorUnit::avx2> {
  using Type = Geometry<W, H, K, Words, DirectionsAtOnce>;
};

}  // namespace connectk::solver
