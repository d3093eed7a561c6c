// What the solver's files share: numbers, lowest byte first, and a checksum.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <connectk/shape.hpp>

namespace connectk::solver {

inline void append_number(std::string& bytes, std::uint64_t number, std::size_t size) {
  for (std::size_t n = 0; n < size; ++n) bytes += static_cast<char>(number >> 8 * n);
}

// Removes the number from the front of `bytes`.
inline std::uint64_t take_number(std::string_view& bytes, std::size_t size) {
  std::uint64_t number = 0;
  for (std::size_t n = 0; n < size; ++n) {
    number |= std::uint64_t{static_cast<unsigned char>(bytes[n])} << 8 * n;
  }
  bytes.remove_prefix(size);
  return number;
}

inline void append_shape(std::string& bytes, Shape shape) {
  append_number(bytes, shape.width(), 1);
  append_number(bytes, shape.height(), 1);
  append_number(bytes, shape.k(), 4);
}

inline constexpr std::size_t checksum_size = 8;

// FNV-1a. Each step can be undone, so any one changed byte changes the sum.
inline std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t sum = 0xcbf29ce484222325;
  for (const char byte : bytes) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return sum;
}

inline void seal(std::string& bytes) { append_number(bytes, checksum(bytes), checksum_size); }

inline bool is_sealed(std::string_view bytes) {
  std::string_view sum = bytes.substr(bytes.size() - checksum_size);
  return take_number(sum, checksum_size) == checksum(bytes.substr(0, bytes.size() - checksum_size));
}

}  // namespace connectk::solver
