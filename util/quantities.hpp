// Numbers, durations and sizes as users write them, in flags and configs alike. Each parser takes
// the whole text or throws an Error that shows the right form; the caller adds the place.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace connectk {

// Always decimal: "010" is ten.
std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most);
double parse_real(std::string_view text, double least, double most);
std::uint64_t parse_seed(std::string_view text);

// "250ms", "2s", "1.5m" or "3h": more than nothing, and at most a year.
std::chrono::nanoseconds parse_duration(std::string_view text);

// "512K", "64M", "1.5G" or "1T", in powers of 1024.
std::uint64_t parse_size(std::string_view text);

// For people, to about three digits, in forms that the parsers above take back.
std::string format_duration(std::chrono::duration<double> duration);
std::string format_size(std::uint64_t bytes);

}  // namespace connectk
