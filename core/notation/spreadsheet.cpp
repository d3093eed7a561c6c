#include "core/notation/spreadsheet.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/error.hpp>

#include "core/notation/forms.hpp"
#include "util/text.hpp"

namespace connectk::notation {

char delimiter_of(std::string_view line) {
  std::string unquoted;
  const std::vector<std::string_view> parts = split(trimmed(line), '"');
  for (std::size_t index = 0; index < parts.size(); index += 2) unquoted += parts[index];
  if (contains(unquoted, ";")) return ';';
  return contains(unquoted, "\t") ? '\t' : ',';
}

Cells cells_of(std::string_view line, char delimiter) {
  Cells cells(1);
  bool in_quotes = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (in_quotes && line.substr(at, 2) == "\"\"") {
      cells.back() += line[at++];
    } else if (line[at] == '"') {
      in_quotes = !in_quotes;
    } else if (line[at] == delimiter && !in_quotes) {
      cells.emplace_back();
    } else {
      cells.back() += line[at];
    }
  }
  if (in_quotes) throw Error("a quote is not closed on this line");
  for (std::string& cell : cells) {
    // ="4453" and '4453 keep a spreadsheet from taking moves for a number.
    std::string_view text = trimmed(cell);
    if (text.starts_with('\'') && text.ends_with('\'')) text.remove_suffix(1);
    if (text.starts_with('\'') || text.starts_with('=')) text.remove_prefix(1);
    cell = std::string(text);
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::string as_typed(std::string_view line) {
  if (!has_any_of(line, "\"',;") || line.starts_with('{') || contains(line, "\n")) {
    return std::string(line);
  }
  const char delimiter = delimiter_of(line);
  Cells cells = cells_of(line, delimiter);
  // Before a single move, an empty cell is a missing one.
  const auto first = std::ranges::find_if_not(cells, &std::string::empty);
  if (first != cells.end() && first->size() > 2) cells.erase(cells.begin(), first);
  // A tab keeps moves that had commas or spaces in their cell apart from the value.
  const bool pair = cells.size() == 2 && has_any_of(cells[0], separators) && contains(line, "\"");
  return fmt::format("{}", fmt::join(cells, pair ? "\t" : std::string(1, delimiter)));
}

std::string_view without_decimals(std::string_view number) {
  const std::size_t point = number.find_first_of(".,");
  const bool whole = point != std::string_view::npos && made_of(number.substr(point + 1), "0") &&
                     made_of(number.substr(0, point), "+-0123456789");
  return whole ? number.substr(0, point) : number;
}

bool is_failed_formula(std::string_view row) {
  // In every language the other marks end in ! or ?.
  constexpr std::array<std::string_view, 6> no_value{"#n/a", "#n/b", "#n/d",
                                                     "#nv",  "#i/t", "#saknas"};
  if (!contains(row, "#")) return false;
  const std::vector<std::string_view> cells = words_of(row, "\t,;\"");
  const std::string_view mark = trimmed(cells[0]);
  if (!mark.starts_with('#') || mark.size() < 3 || contains(mark, " ")) return false;
  const bool too_narrow = made_of(mark, "#") && cells.size() > 1 && has_any_of(cells[1], digits);
  return too_narrow || mark.ends_with('!') || mark.ends_with('?') ||
         std::ranges::count(no_value, mark) > 0;
}

void refuse_failed_formula(std::string_view row) {
  if (!is_failed_formula(row)) return;
  throw Error(
      "a spreadsheet's formula has failed here; mend its cell, or begin a comment with '# '");
}

bool may_be_rounded(std::string_view moves) {
  return moves.size() > kept_digits && made_of(moves, digits) &&
         made_of(moves.substr(kept_digits), "0");
}

}  // namespace connectk::notation
