// Python's arguments as C++ values. Whatever they are, a wrong one throws an Error that names it.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include <nanobind/nanobind.h>

#include <connectk/error.hpp>
#include <connectk/solver.hpp>

#include "analysis/bot.hpp"
#include "core/board_array.hpp"

namespace connectk::python {

namespace nb = nanobind;

std::int64_t to_integer(nb::handle value, std::int64_t least, std::int64_t most);
std::string to_text(nb::handle value);

// Keyword arguments. One that is missing is as one that is None.
class Settings {
 public:
  explicit Settings(nb::dict values) : values_(std::move(values)) {}

  nb::object operator[](const char* name) const { return values_.attr("get")(name); }
  bool has(const char* name) const { return !(*this)[name].is_none(); }

  // convert(value). An Error from it gains the name.
  template <class Convert>
  auto get(const char* name, Convert convert) const {
    try {
      return convert((*this)[name]);
    } catch (const Error& error) {
      throw error.at(name);
    }
  }

  int integer(const char* name, int least, int most) const;
  double real(const char* name, double least, double most) const;
  bool flag(const char* name) const;
  std::uint64_t seed() const;
  std::string text(const char* name) const { return get(name, to_text); }
  std::filesystem::path path(const char* name) const;
  // Seconds, or a text such as "250ms".
  std::optional<std::chrono::nanoseconds> duration(const char* name) const;

  // From width, height and k; with layout; and from threads, memory, book and journal.
  Shape shape() const;
  BoardArray board() const;
  int threads() const;
  std::uint64_t memory() const;
  SolverOptions solver() const;

  // An agent's text, with move_time.
  analysis::BotEntry agent(const char* name) const;

 private:
  nb::dict values_;
};

}  // namespace connectk::python
