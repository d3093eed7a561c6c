#include "core/notation/csv.hpp"

#include <csv.h>

namespace connectk::notation {

std::string unquoted(std::string_view line) {
  std::string outside;
  const std::vector<std::string_view> parts = split(line, '"');
  for (std::size_t index = 0; index < parts.size(); index += 2) outside += parts[index];
  return outside;
}

char delimiter_of(std::string_view line) {
  const std::string outside = unquoted(trimmed(line));
  if (contains(outside, ";")) return ';';
  return contains(outside, "\t") ? '\t' : ',';
}

Cells cells_of(std::string_view line, char delimiter) {
  if (std::ranges::count(line, '"') % 2 != 0) throw Error("a quote is not closed on this line");
  const auto add = [](void* bytes, std::size_t size, void* cells) {
    std::string_view cell = trimmed({static_cast<const char*>(bytes), size});
    // ="4453" and '4453 keep a spreadsheet from taking moves for a number.
    if (cell.starts_with('\'') && cell.ends_with('\'')) cell.remove_suffix(1);
    if (cell.starts_with('\'') || cell.starts_with('=')) cell.remove_prefix(1);
    // JSON keeps its quotes.
    static_cast<Cells*>(cells)->push_back(replaced(cell, "\"", cell.starts_with('{') ? "\"" : ""));
  };
  const std::string start(1, delimiter);
  const std::string row = replaced(start + std::string(line), start + "=\"", start + '"').substr(1);
  Cells cells;
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, delimiter);
  csv_parse(&parser, row.data(), row.size(), add, nullptr, &cells);
  csv_fini(&parser, add, nullptr, &cells);
  csv_free(&parser);
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::string as_typed(std::string_view line) {
  const bool is_code = line.starts_with('{') ||
                       (has_any_of(line, "[(") && (line.ends_with(']') || line.ends_with(')')));
  if (!has_any_of(line, "\"',;") || is_code || contains(line, "\n")) return std::string(line);
  const char delimiter = delimiter_of(line);
  Cells cells = cells_of(line, delimiter);
  // Before a single move, an empty cell is a missing one.
  const auto first = std::ranges::find_if_not(cells, &std::string::empty);
  if (first != cells.end() && first->size() > 2) cells.erase(cells.begin(), first);
  // A tab keeps moves that had commas or spaces in their cell apart from the value.
  const bool pair = cells.size() == 2 && has_any_of(cells[0], separators) && contains(line, "\"");
  return joined(cells, pair ? "\t" : std::string(1, delimiter));
}

std::string_view before_comment(std::string_view text) {
  if (!contains(text, "#") || is_failed_formula(text)) return text;
  if (trimmed(text).starts_with("\"#")) return {};
  const std::size_t start = text.find("\":") < text.find('#') ? text.find_last_of("}\"") : 0;
  return text.substr(0, text.find(text.find("://") < text.find('#') ? " #" : "#", start));
}

std::string_view without_decimals(std::string_view number) {
  const std::size_t point = number.find_first_of(".,");
  const bool whole = point != std::string_view::npos && made_of(number.substr(point + 1), "0") &&
                     made_of(number.substr(0, point), "+-0123456789");
  return whole ? number.substr(0, point) : number;
}

bool is_failed_formula(std::string_view row) {
  if (!contains(row, "#")) return false;
  const std::vector<std::string_view> cells = words_of(row, "\t,;\"");
  const std::string_view mark = trimmed(cells[0]);
  if (!mark.starts_with('#') || mark.size() < 3 || contains(mark, " ")) return false;
  const bool too_narrow = made_of(mark, "#") && cells.size() > 1 && has_any_of(cells[1], digits);
  // In every language the other marks end in ! or ?.
  return too_narrow || mark.ends_with('!') || mark.ends_with('?') ||
         is_one_of(mark, " #n/a #n/b #n/d #nv #i/t #saknas ");
}

void refuse_failed_formula(std::string_view row) {
  if (!is_failed_formula(row)) return;
  throw Error("a spreadsheet's formula has failed here; mend it, or begin a comment with '# '");
}

}  // namespace connectk::notation
