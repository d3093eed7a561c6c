#include "util/quantities.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/text.hpp"

namespace connectk {
namespace {

struct Unit {
  std::string_view suffix;
  double worth;
};

constexpr double kibi = 1024;
constexpr std::array<Unit, 5> time_units{
    {{"us", 1e-6}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}}};
constexpr std::array<Unit, 4> size_units{
    {{"K", 0x1p10}, {"M", 0x1p20}, {"G", 0x1p30}, {"T", 0x1p40}}};

template <class Number>
std::optional<Number> to_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = [&] {
    // libc++ has no from_chars for a real number.
    if constexpr (std::is_integral_v<Number>) {
      return std::from_chars(std::to_address(text.begin()), end, number);
    } else {
      return fast_float::from_chars(std::to_address(text.begin()), end, number);
    }
  }();
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

std::optional<double> to_amount(std::string_view text, std::span<const Unit> units) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<double> number = to_number<double>(text.substr(0, digits));
  const std::string suffix = lower_case(trimmed(text.substr(digits)));
  for (const Unit& unit : units) {
    if (number && suffix == lower_case(unit.suffix)) return *number * unit.worth;
  }
  return std::nullopt;
}

std::string format_amount(double amount, std::span<const Unit> units) {
  Unit best = units.front();
  for (const Unit& unit : units) {
    if (amount >= unit.worth) best = unit;
  }
  const double number = amount / best.worth;
  if (number >= 100) return fmt::format("{:.0f}{}", number, best.suffix);
  return fmt::format("{:.3g}{}", number, best.suffix);
}

}  // namespace

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
  const auto number = to_number<std::int64_t>(text);
  if (!number || *number < least || *number > most) {
    throw Error(fmt::format("expected a whole number from {} to {}, not {}", with_commas(least),
                            with_commas(most), quoted(text)));
  }
  return *number;
}

double parse_real(std::string_view text, double least, double most) {
  const auto number = to_number<double>(text);
  if (!number || std::isnan(*number) || *number < least || *number > most) {
    throw Error(fmt::format("expected a number from {} to {}, not {}", least, most, quoted(text)));
  }
  return *number;
}

std::uint64_t parse_seed(std::string_view text) {
  const auto number = to_number<std::uint64_t>(text);
  if (!number) {
    throw Error(fmt::format("expected a whole number from 0 to {}, not {}",
                            std::numeric_limits<std::uint64_t>::max(), quoted(text)));
  }
  return *number;
}

std::chrono::nanoseconds parse_duration(std::string_view text) {
  constexpr double year = 365.0 * 24 * 3600;
  const std::optional<double> seconds = to_amount(text, time_units);
  if (!seconds || *seconds < 1e-6 || *seconds > year) {
    throw Error(fmt::format(
        "expected a duration such as 250ms, 2s or 1.5m, from 1us to a year, not {}", quoted(text)));
  }
  return std::chrono::nanoseconds(std::llround(*seconds * 1e9));
}

std::uint64_t parse_size(std::string_view text) {
  std::string plain = lower_case(text);
  if (plain.ends_with("ib")) plain.resize(plain.size() - 2);
  if (plain.ends_with('b')) plain.pop_back();
  const std::optional<double> bytes = to_amount(plain, size_units);
  if (!bytes || *bytes < kibi || *bytes > kibi * size_units.back().worth) {
    throw Error(
        fmt::format("expected a size such as 64M or 1G, from 1K to 1024T, not {}", quoted(text)));
  }
  return static_cast<std::uint64_t>(*bytes);
}

std::string format_duration(std::chrono::duration<double> duration) {
  if (duration.count() == 0) return "0s";
  return format_amount(duration.count(), time_units);
}

std::string format_size(std::uint64_t bytes) {
  return format_amount(static_cast<double>(bytes), size_units);
}

}  // namespace connectk
