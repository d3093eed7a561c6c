// A position drawn as a grid, top row first.
#include "core/notation/grid_form.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/board_spec.hpp"
#include "core/notation/forms.hpp"
#include "util/text.hpp"

namespace connectk::notation {
namespace {

using Symbols = std::vector<std::string_view>;

constexpr std::string_view gaps = ". 0 _ - · ⚪ ⬜ ◻ ⚫ ⬛ ◼";
constexpr std::string_view leading_discs = "x 1 r 🔴 🟥 ❌";  // First, when the counts are equal.
constexpr std::string_view other_discs = "o 2 y b 🟡 🟨 🔵 🟦 🟢 🟩 🟠 🟧 🟣 🟪 ⭕";
constexpr std::string_view black = "⚫ ⬛ ◼";  // Discs, where something else marks the gaps.
constexpr std::string_view bars = "| │ ┃ ║";
constexpr std::string_view border_strokes = "+ = ─ ━ ═ ┌ ┬ ┐ ├ ┼ ┤ └ ┴ ┘ ╔ ╦ ╗ ╠ ╬ ╣ ╚ ╩ ╝ ╭ ╮ ╰ ╯";
// The last two turn a character into an emoji, and a digit into a key.
constexpr std::string_view padding = "\t , ; \" ' [ ] \ufe0f \u20e3";

bool is_among(std::string_view symbol, std::string_view list) {
  return is_character(symbol) && symbol != " " && contains(list, symbol);
}

bool is_disc(std::string_view symbol) {
  return is_among(symbol, leading_discs) || is_among(symbol, other_discs);
}

// In a row with a bar between all its cells, a blank one is a gap.
Symbols symbols_of(std::string_view line) {
  std::vector<Symbols> parts(1);
  while (!line.empty()) {
    const std::string_view symbol = first_character(line);
    line.remove_prefix(symbol.size());
    if (is_among(symbol, bars)) {
      parts.emplace_back();
    } else if (symbol != " " && !is_among(symbol, padding)) {
      parts.back().push_back(symbol);
    }
  }
  Symbols symbols;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (parts[index].empty() && index > 0 && index + 1 < parts.size()) symbols.emplace_back(".");
    symbols.insert(symbols.end(), parts[index].begin(), parts[index].end());
  }
  return symbols;
}

std::vector<Symbols> rows_of(std::string_view text, Shape shape) {
  std::vector<std::string_view> lines = words_of(text, "\n");
  std::erase_if(lines, [](auto line) { return trimmed(line).empty() || is_border(line); });
  // On a narrow board "0 1 2" is also a row, so only a line too many is taken for the numbers.
  const auto names_columns = [&](std::string_view line) {
    return columns_named(line) > 0 && (!outline_of_row(line) || std::ssize(lines) > shape.height());
  };
  if (!lines.empty() && names_columns(lines.front())) lines.erase(lines.begin());
  if (!lines.empty() && names_columns(lines.back())) lines.pop_back();
  std::vector<Symbols> rows(lines.size());
  std::ranges::transform(lines, rows.begin(), symbols_of);
  return rows;
}

void check_rows(const std::vector<Symbols>& rows, Shape shape) {
  if (rows.empty()) throw Error("the grid has no rows");
  for (std::size_t index = 0; index < rows.size(); ++index) {
    for (const std::string_view symbol : rows[index]) {
      if (is_disc(symbol) || is_among(symbol, gaps)) continue;
      throw Error(
          fmt::format("stray character {} in row {} from the top; draw a grid in X O . "
                      "or 1 2 0",
                      quoted(symbol), index + 1));
    }
    if (rows[index].size() != rows[0].size()) {
      throw Error(fmt::format("row {} from the top has {}, but the top row has {}", index + 1,
                              counted(std::ssize(rows[index]), "cell"), rows[0].size()));
    }
  }
  const BoardSize size{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
  if (size.width != shape.width() || size.height != shape.height()) {
    throw Error(
        fmt::format("the grid has {}, but the game is {}; draw every row, leave a blank "
                    "line between grids, and give another size with --board",
                    describe(size), describe(shape)));
  }
}

// The symbols of the first and the second player; an empty one where a player has no disc yet.
std::array<std::string_view, 2> players_in(const Symbols& cells) {
  std::map<std::string_view, int> counts;
  for (const std::string_view symbol : cells) ++counts[symbol];
  const bool pale_gaps = std::ranges::any_of(
      counts, [](auto item) { return is_among(item.first, gaps) && !is_among(item.first, black); });
  Symbols discs;
  Symbols blanks;
  for (const auto& [symbol, count] : counts) {
    (is_disc(symbol) || (pale_gaps && is_among(symbol, black)) ? discs : blanks).push_back(symbol);
  }
  if (blanks.size() > 1) {
    throw Error(fmt::format("either {} or {} could be the empty cell; draw the grid in X O .",
                            quoted(blanks[0]), quoted(blanks[1])));
  }
  if (discs.size() > 2) {
    throw Error(fmt::format("the grid has three kinds of disc, {}, {} and {}; draw it in X O .",
                            quoted(discs[0]), quoted(discs[1]), quoted(discs[2])));
  }
  discs.resize(2);
  const auto lead = [&](std::string_view symbol) {
    return std::pair(counts[symbol], is_among(symbol, leading_discs));
  };
  if (!discs[0].empty() && lead(discs[0]) == lead(discs[1])) {
    throw Error(fmt::format("either {} or {} could have moved first; draw the first player as X",
                            quoted(discs[0]), quoted(discs[1])));
  }
  if (lead(discs[0]) < lead(discs[1])) std::swap(discs[0], discs[1]);
  return {discs[0], discs[1]};
}

bool resembles_grid(std::string_view text, Shape shape) {
  if (contains(text, "\n")) return true;
  const std::optional<RowOutline> row = outline_of_row(text);
  if (!row) return false;
  // A lone row of digits is moves.
  return row->numeric ? text.starts_with('|') : row->has_gap || shape.height() == 1;
}

Entry read_grid(std::string_view text, const Dialect& dialect) {
  const std::vector<Symbols> rows = rows_of(text, dialect.shape);
  check_rows(rows, dialect.shape);
  Symbols symbols;
  for (const Symbols& row : rows) symbols.insert(symbols.end(), row.begin(), row.end());
  const auto [first, second] = players_in(symbols);
  Discs cells(symbols.size());
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (symbols[index] == first) cells[index] = Player::first;
    if (symbols[index] == second) cells[index] = Player::second;
  }
  return {game_from_rows(cells, dialect.shape)};
}

}  // namespace

std::optional<RowOutline> outline_of_row(std::string_view line) {
  if (has_any_of(line, "3456789") || is_border(line)) return std::nullopt;
  const Symbols symbols = symbols_of(line);
  if (symbols.empty() || symbols.size() > Shape::max_side) return std::nullopt;
  RowOutline outline{.cells = static_cast<int>(symbols.size()), .numeric = true};
  for (const std::string_view symbol : symbols) {
    const bool gap = is_among(symbol, gaps);
    if (!gap && !is_disc(symbol)) return std::nullopt;
    outline.has_gap |= gap;
    outline.numeric &= made_of(symbol, digits);
  }
  // Beside digits a minus is a sign, and a dot follows a move number.
  if (!outline.numeric && has_any_of(line, "12") &&
      (contains(line, "-") || contains(line, ". b"))) {
    return std::nullopt;
  }
  return outline;
}

bool is_border(std::string_view line) {
  bool stroke = contains(line, "--") || contains(line, "__");
  while (!line.empty()) {
    const std::string_view symbol = first_character(line);
    line.remove_prefix(symbol.size());
    if (is_among(symbol, border_strokes)) {
      stroke = true;
    } else if (!made_of(symbol, "-_ ") && !is_among(symbol, bars)) {
      return false;
    }
  }
  return stroke;
}

int columns_named(std::string_view line) {
  if (!has_any_of(line, "1a")) return 0;
  std::string names;
  for (const std::string_view symbol : symbols_of(line)) names += symbol;
  if (names.size() > 1 && letters.starts_with(names)) return static_cast<int>(names.size());
  const int first = names.starts_with('0') ? 0 : 1;
  std::string whole;
  std::string last_digits;
  for (int count = 1; count <= Shape::max_side && last_digits.size() < names.size(); ++count) {
    whole += std::to_string(first + count - 1);
    last_digits += whole.back();
    if (names == whole || names == last_digits) return count;
  }
  return 0;
}

constinit const Form grid_form{"a grid", resembles_grid, read_grid};

}  // namespace connectk::notation
