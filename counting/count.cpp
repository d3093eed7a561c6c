#include "counting/count.hpp"

#include <algorithm>

namespace connectk::counting {
namespace {

__extension__ using TwoWords = unsigned __int128;

}  // namespace

Count operator*(Count a, std::uint64_t factor) {
  TwoWords carry = 0;
  for (int word = 0; word < Bits<8>::words; ++word) {
    carry = (carry >> 64) + TwoWords{a.bits_.word(word)} * factor;
    a.bits_.word(word) = static_cast<std::uint64_t>(carry);
  }
  return a;
}

double Count::rounded() const { return std::stod(digits()); }

std::string Count::digits() const {
  std::string text;
  for (Bits<8> rest = bits_; rest.any() || text.empty();) {
    TwoWords part = 0;
    for (int word = Bits<8>::words - 1; word >= 0; --word) {
      part = part % 10 << 64 | rest.word(word);
      rest.word(word) = static_cast<std::uint64_t>(part / 10);
    }
    text += static_cast<char>('0' + part % 10);
  }
  std::ranges::reverse(text);
  return text;
}

std::string with_commas(const Count& count) {
  const std::string digits = count.digits();
  std::string text;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    if (at > 0 && (digits.size() - at) % 3 == 0) text += ',';
    text += digits[at];
  }
  return text;
}

}  // namespace connectk::counting
