// Picks the entry of a list that is likely to apply, four words at a time. It is only a guess, read
// with no regard for writers: the table reads that entry again properly, and tests it.
#pragma once

#include <bit>
#include <cstdint>

#include <connectk/bits.hpp>

#include "util/vector_unit.hpp"

#if CONNECTK_HAS_AVX2
#include <immintrin.h>

namespace connectk::solver {

// The list begins with a header of one entry's size, and has room for 7 entries. Returns the first
// entry that has nothing in `lacks` but a low byte of at most `slack`, or -1.
template <int Words>
  requires(Words == 2 || Words == 4)
CONNECTK_AVX2 int scan_with_avx2(const void* list, const Bits<Words>& lacks, std::uint64_t slack) {
  const auto lanes = [](const Bits<Words>& bits, int i) {
    return static_cast<long long>(bits.word(i % Words));
  };
  const Bits<Words> limit(slack);
  const __m256i mask =
      _mm256_setr_epi64x(lanes(lacks, 0), lanes(lacks, 1), lanes(lacks, 2), lanes(lacks, 3));
  const __m256i allowed =
      _mm256_setr_epi64x(lanes(limit, 0), lanes(limit, 1), lanes(limit, 2), lanes(limit, 3));

  unsigned clear = 0;  // A bit for each word of the list with nothing left over.
  for (int i = Words / 4; i < 2 * Words; ++i) {
    __m256i words;
    // In assembly, because C++ has no relaxed atomic load of this size.
    asm volatile("vmovdqa %1, %0" : "=x"(words) : "m"(static_cast<const __m256i*>(list)[i]));
    const __m256i left = _mm256_subs_epu8(_mm256_and_si256(words, mask), allowed);
    const __m256i is_clear = _mm256_cmpeq_epi64(left, _mm256_setzero_si256());
    clear |= static_cast<unsigned>(_mm256_movemask_pd(_mm256_castsi256_pd(is_clear))) << (4 * i);
  }
  clear &= clear >> 1;
  if (Words == 4) clear &= clear >> 2;
  clear &= Words == 2 ? 0x5554 : 0x11111110;
  return clear == 0 ? -1 : std::countr_zero(clear) / Words - 1;
}

}  // namespace connectk::solver
#endif
