// The search is compiled twice on x86-64: for any processor, and for those with AVX2 and BMI2. Only
// the functions marked here use the newer instructions, so the program itself runs anywhere.
#pragma once

#include <cstdint>

#if defined(__x86_64__) && !defined(CONNECTK_NO_AVX2)
#define CONNECTK_HAS_AVX2 1
#define CONNECTK_AVX2 [[gnu::target("avx2,bmi,bmi2,popcnt")]]
#else
#define CONNECTK_HAS_AVX2 0
#define CONNECTK_AVX2
#endif

// All that such a function calls is compiled into it, and so gets the newer instructions too.
#define CONNECTK_AVX2_ENTRY CONNECTK_AVX2 [[gnu::flatten, gnu::noinline]]

namespace connectk {

enum class VectorUnit : std::uint8_t { none, avx2 };

inline VectorUnit best_vector_unit() {
#if CONNECTK_HAS_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return VectorUnit::avx2;
#endif
  return VectorUnit::none;
}

}  // namespace connectk
