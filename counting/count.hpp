// An exact count. It has 512 bits, which hold the positions of any playable board and the lines of
// any box.
#pragma once

#include <cstdint>
#include <string>

#include <connectk/bits.hpp>

#include "util/text.hpp"

namespace connectk::counting {

class Count {
 public:
  Count(std::uint64_t number = 0) : bits_(number) {}

  template <int Words>
  explicit Count(const Bits<Words>& bits) {
    for (int word = 0; word < Words; ++word) bits_.word(word) = bits.word(word);
  }

  friend Count operator+(const Count& a, const Count& b) { return Count(a.bits_ + b.bits_); }
  friend Count operator-(const Count& a, const Count& b) { return Count(a.bits_ - b.bits_); }
  friend Count operator*(Count a, std::uint64_t factor);
  Count& operator+=(const Count& more) { return *this = *this + more; }
  Count half() const { return Count(bits_ >> 1); }

  friend bool operator==(const Count&, const Count&) = default;

  double rounded() const;
  std::string digits() const;

 private:
  Bits<8> bits_;
};

// "4,531,985,219,092". The one for plain integers stays in sight, since those may be negative.
using connectk::with_commas;
std::string with_commas(const Count& count);

}  // namespace connectk::counting
