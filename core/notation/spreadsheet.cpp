#include "core/notation/spreadsheet.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/error.hpp>

#include "core/board_spec.hpp"
#include "core/notation/forms.hpp"
#include "core/text.hpp"

namespace connectk::notation {
namespace {

using Cells = std::vector<std::string>;
using Names = std::span<const std::string_view>;

constexpr std::array<std::string_view, 7> position_names{
    "position", "positions", "pos", "moves", "sequence", "move sequence", "fen"};
// Beside one of the above, these hold an opening's name or a board's size.
constexpr std::array<std::string_view, 4> vaguer_names{"opening", "openings", "board", "boards"};
constexpr std::array<std::string_view, 8> value_names{"score",   "scores", "value", "expected",
                                                      "outcome", "eval",   "label", "class"};

char delimiter_of(std::string_view line) {
  std::string unquoted;
  const std::vector<std::string_view> parts = split(trimmed(line), '"');
  for (std::size_t index = 0; index < parts.size(); index += 2) unquoted += parts[index];
  if (contains(unquoted, ";")) return ';';
  return contains(unquoted, "\t") ? '\t' : ',';
}

// Without the empty ones at the end.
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

std::vector<std::size_t> columns_called(const Cells& header, Names names) {
  std::vector<std::size_t> columns;
  for (const std::string_view name : names) {
    for (std::size_t index = 0; index < header.size(); ++index) {
      if (header[index] == name) columns.push_back(index);
    }
  }
  return columns;
}

void check_cell(std::string_view name, std::string_view cell, Shape shape) {
  check_rule(name, cell, shape);
  if (name != "board" || !made_of(cell, "0123456789x") || !contains(cell, "x")) return;
  const auto [width, height] = parse_board(cell);
  check_rule("width", std::to_string(width), shape);
  check_rule("height", std::to_string(height), shape);
}

// Where the header has "score_1", "score_2" and so on, for the columns of the board.
std::vector<std::size_t> column_score_cells(const Cells& header) {
  std::vector<std::size_t> places;
  while (true) {
    const auto found = std::ranges::find(header, fmt::format("score_{}", places.size() + 1));
    if (found == header.end()) return places;
    places.push_back(found - header.begin());
  }
}

// A table that has been through pandas has real numbers wherever it has a gap.
Claim read_value(std::string_view cell, Shape shape) {
  if (cell.empty() || cell == "nan") return {};
  if (cell.ends_with(".0")) cell.remove_suffix(2);
  return read_claim(cell, shape);
}

std::vector<std::optional<int>> read_column_scores(const Cells& header, const Cells& row,
                                                   Shape shape) {
  const std::vector<std::size_t> places = column_score_cells(header);
  if (std::ssize(places) != shape.width()) return {};
  std::vector<std::optional<int>> scores;
  scores.reserve(places.size());
  for (const std::size_t place : places) scores.push_back(read_value(row[place], shape).score);
  return scores;
}

}  // namespace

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

std::optional<Header> Header::from(std::string_view line) {
  if (!has_any_of(line, letters) || line.starts_with('{') ||
      std::ranges::count(line, '"') % 2 != 0) {
    return std::nullopt;
  }
  Header header;
  header.delimiter_ = delimiter_of(line);
  header.names_ = cells_of(line, header.delimiter_);
  if (header.names_.size() == 1) {
    const Cells words = cells_of(header.names_[0], ' ');
    if (words.size() == 2 && columns_called(words, value_names) == std::vector<std::size_t>{1} &&
        !columns_called(words, position_names).empty()) {
      header.value_ = 1;
      return header;
    }
  }
  header.positions_ = columns_called(header.names_, position_names);
  if (header.positions_.empty()) header.positions_ = columns_called(header.names_, vaguer_names);
  const std::vector<std::size_t> values = columns_called(header.names_, value_names);
  if (!values.empty()) header.value_ = values.front();
  const bool ends_with_value =
      header.names_.size() > 1 && header.value_ == header.names_.size() - 1;
  if (header.positions_.empty() && !ends_with_value) return std::nullopt;
  return header;
}

std::optional<std::string> Header::chosen_among_unknown() const {
  const auto named = std::ranges::count_if(names_, [](auto& name) { return !name.empty(); });
  if (positions_.size() != 1 || named <= (value_ ? 2 : 1)) return std::nullopt;
  // The other columns of a data set only repeat its positions.
  if (is_data_set()) return std::nullopt;
  return names_[positions_[0]];
}

// As `connectk dataset` writes it.
bool Header::is_data_set() const {
  return names_[positions_[0]] == "position" && !column_score_cells(names_).empty();
}

std::size_t Header::free_text_length(std::string_view line) const {
  std::size_t column = 0;
  std::size_t start = 0;
  bool in_quotes = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') in_quotes = !in_quotes;
    if (line[at] == delimiter_ && !in_quotes) {
      ++column;
      start = at + 1;
    }
    const bool read = column == positions_[0] || column == value_;
    if (line[at] == '#' && (read || (!in_quotes && column + 1 >= names_.size()))) return start;
  }
  return line.size();
}

Entry Header::read_row(std::string_view line, Dialect dialect) const {
  if (names_[0] == "#" && std::ranges::count(line, delimiter_) + 1 < std::ssize(names_)) {
    throw Error(
        "the row has fewer cells than the header; if that is a comment, begin it with '# '");
  }
  if (positions_.size() > 1) {
    throw Error(fmt::format("the position could be in the column {} or in {}; rename one of them",
                            quoted(names_[positions_[0]]), quoted(names_[positions_[1]])));
  }
  Cells cells = cells_of(line, delimiter_);
  if (cells.size() > names_.size()) {
    throw Error(
        fmt::format("the row has {} cells, but the header names {}; put quotes around "
                    "moves that have commas",
                    cells.size(), names_.size()));
  }
  cells.resize(names_.size());
  const auto version = std::ranges::find(names_, "version");
  if (version != names_.end() && is_data_set()) {
    check_data_set_version(cells[version - names_.begin()]);
  }
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (index != positions_[0]) check_cell(names_[index], cells[index], dialect.shape);
  }
  const bool wants_value = std::exchange(dialect.values, Values::never) == Values::always;
  Entry entry = read_entry(cells[positions_[0]], dialect);
  if (wants_value && value_) entry.claim = read_value(cells[*value_], dialect.shape);
  entry.claim.columns = read_column_scores(names_, cells, dialect.shape);
  return entry;
}

}  // namespace connectk::notation
