// A command's arguments, checked against its options. Values stay text until they are asked for,
// so that flags and configs share the parsers in util/.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>
#include <connectk/shape.hpp>

#include "cli/command.hpp"
#include "core/board_spec.hpp"
#include "core/notation/entry.hpp"

namespace connectk::cli {

inline constexpr Option format_option{
    "format", "F",
    "the input's form, if it is in doubt: moves, log, fen, uci, board, json or link"};

// "--board" or "-k".
std::string flag_of(std::string_view name);

std::filesystem::path parse_folder(std::string_view text);

// "2/8".
struct Part {
  int number = 1;
  int count = 1;
};
Part parse_part(std::string_view text, int most_parts);

class Arguments {
 public:
  // Throws an Error for an unknown, repeated or incomplete option, or the wrong number of operands.
  Arguments(const Command& command, const std::vector<std::string>& words);

  const std::vector<std::string>& operands() const { return operands_; }
  bool has(std::string_view name) const { return values_.contains(name); }
  std::optional<std::string> text(std::string_view name) const;

  // parse(value), if the option was given. An Error from it gains the option's name.
  template <class Parse>
  auto parsed(std::string_view name, Parse parse) const
      -> std::optional<std::invoke_result_t<Parse, std::string_view>> {
    const std::optional<std::string> value = text(name);
    if (!value) return std::nullopt;
    try {
      return parse(*value);
    } catch (const Error& error) {
      throw error.at(flag_of(name));
    }
  }

  std::optional<int> integer(std::string_view name, int least, int most) const;

  // From --board and -k: one playable shape, or ranges of any size.
  Shape shape() const;
  BoardRange board_range() const;
  Range k_range() const;

  // The playable boards of the ranges, by k, then width, then height; and whether either option was
  // written as a range, even one of a single value.
  std::vector<Shape> shapes() const;
  bool has_ranges() const;

  // From --zero-based and --format.
  FirstColumn first_column() const;
  std::optional<Form> format() const;

  // Throws an Error if both options were given.
  void refuse_together(std::string_view one, std::string_view other) const;

 private:
  std::map<std::string, std::string, std::less<>> values_;
  std::vector<std::string> operands_;
};

}  // namespace connectk::cli
