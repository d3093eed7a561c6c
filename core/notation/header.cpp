#include "core/notation/header.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/error.hpp>

#include "core/board_spec.hpp"
#include "core/notation/forms.hpp"
#include "util/text.hpp"

namespace connectk::notation {
namespace {

using Names = std::span<const std::string_view>;

constexpr std::array<std::string_view, 7> position_names{
    "position", "positions", "pos", "moves", "sequence", "move sequence", "fen"};
// Beside one of the above, these hold an opening's name or a board's size.
constexpr std::array<std::string_view, 4> vaguer_names{"opening", "openings", "board", "boards"};
// These usually hold a game's number or a line's name.
constexpr std::array<std::string_view, 2> vaguest_names{"game", "line"};
constexpr std::array<std::string_view, 8> value_names{"score",   "scores", "value", "expected",
                                                      "outcome", "eval",   "label", "class"};
constexpr std::array<std::string_view, 3> move_stems{"move", "m", "ply"};

std::vector<std::size_t> columns_called(const Cells& header, Names names) {
  std::vector<std::size_t> columns;
  for (const std::string_view name : names) {
    for (std::size_t index = 0; index < header.size(); ++index) {
      if (header[index] == name) columns.push_back(index);
    }
  }
  return columns;
}

// Where the header has STEM1, STEM2 and so on, or the same from STEM0.
std::vector<std::size_t> numbered_columns(const Cells& header, std::string_view stem) {
  std::vector<std::size_t> places;
  for (int number = 0;; ++number) {
    const auto found = std::ranges::find(header, fmt::format("{}{}", stem, number));
    if (found != header.end()) {
      places.push_back(found - header.begin());
    } else if (number > 0) {
      return places;
    }
  }
}

// The 3 of "move 3", "move #3", "m3" or "ply_03".
std::optional<int> move_number(std::string_view name) {
  for (const std::string_view stem : move_stems) {
    if (!name.starts_with(stem)) continue;
    const std::string_view rest = name.substr(stem.size());
    const std::string_view number =
        rest.substr(std::min(rest.find_first_not_of(" _#."), rest.size()));
    if (made_of(number, digits) && number.size() <= 3) return std::stoi(std::string(number));
  }
  return std::nullopt;
}

std::vector<std::size_t> move_columns(const Cells& header) {
  std::vector<std::size_t> places;
  for (std::size_t index = 0; index < header.size(); ++index) {
    if (move_number(header[index])) places.push_back(index);
  }
  if (places.size() < 2) places.clear();
  std::ranges::sort(places, {}, [&](std::size_t place) { return move_number(header[place]); });
  return places;
}

[[noreturn]] void refuse_two_columns(std::string_view one, std::string_view other) {
  throw Error(fmt::format("the position could be in the column {} or in {}; rename one of them",
                          quoted(one), quoted(other)));
}

std::ptrdiff_t count_filled(const Cells& cells) {
  return std::ssize(cells) - std::ranges::count(cells, "");
}

// pandas writes a gap in a column of numbers so.
bool is_gap(std::string_view cell) { return cell.empty() || cell == "nan"; }

void check_cell(std::string_view name, std::string_view cell, Shape shape) {
  check_rule(name, without_decimals(cell), shape);
  if (name != "board" || !made_of(cell, "0123456789x") || !contains(cell, "x")) return;
  const auto [width, height] = parse_board(cell);
  check_rule("width", std::to_string(width), shape);
  check_rule("height", std::to_string(height), shape);
}

Claim read_value(std::string_view cell, Shape shape) {
  refuse_failed_formula(cell);
  return is_gap(cell) ? Claim() : read_claim(cell, shape);
}

std::vector<std::optional<int>> read_score_cells(const Cells& header, const Cells& row,
                                                 Shape shape) {
  const std::vector<std::size_t> places = numbered_columns(header, "score_");
  if (std::ssize(places) != shape.width()) return {};
  std::vector<std::optional<int>> scores;
  scores.reserve(places.size());
  for (const std::size_t place : places) {
    const Claim claim = read_value(row[place], shape);
    if (claim.outcome) throw Error(fmt::format("{} must be a number", quoted(header[place])));
    scores.push_back(claim.score);
  }
  return scores;
}

// What the text would be instead of the game, if anything.
std::optional<Game> other_reading(std::string_view text, const Game& game, const Dialect& dialect) {
  if (text.empty() || !is_entry(text, dialect)) return std::nullopt;
  Game other = read_entry(text, dialect).game;
  if (format_fen(other) == format_fen(game)) return std::nullopt;
  return other;
}

}  // namespace

std::optional<Header> Header::from(std::string_view line) {
  if (!has_any_of(line, letters) || line.starts_with('{') ||
      std::ranges::count(line, '"') % 2 != 0) {
    return std::nullopt;
  }
  Header header;
  header.delimiter_ = delimiter_of(line);
  const Cells& names = header.names_ = cells_of(line, header.delimiter_);
  if (names.size() == 1) {
    const Cells words = cells_of(names[0], ' ');
    if (words.size() == 2 && columns_called(words, value_names) == Places{1} &&
        !columns_called(words, position_names).empty()) {
      header.value_ = 1;
      return header;
    }
  }
  if (const Places values = columns_called(names, value_names); !values.empty()) {
    header.value_ = values.front();
  }
  const bool ends_with_value = names.size() > 1 && header.value_ == names.size() - 1;
  header.reads_like_title_ = header.delimiter_ == ',' && contains(line, ", ") && !header.value_;

  Places& positions = header.positions_ = columns_called(names, position_names);
  // Beside a column for each move, "moves" may be their number.
  if (positions.empty() || names[positions[0]] == "moves") header.moves_ = move_columns(names);
  if (!header.moves_.empty()) positions.push_back(header.moves_.front());
  if (positions.empty()) positions = columns_called(names, vaguer_names);
  if (positions.empty() && ends_with_value && names.size() == 2) positions = {0};
  if (positions.empty() && !ends_with_value) return std::nullopt;
  return header;
}

bool Header::leaves_in_doubt(std::string_view line, std::string_view row, Shape shape) {
  if (std::ranges::count(line, '"') % 2 != 0 || row.starts_with('{') ||
      uci_form.resembles(replaced(row, "\"", ""), shape)) {
    return false;
  }
  const char delimiter = delimiter_of(line);
  const Cells cells = cells_of(row, delimiter);
  const auto columns = std::ssize(cells_of(line, delimiter));
  if (count_filled(cells) < 2 || std::ssize(cells) > columns ||
      std::ranges::count(row, delimiter) + 1 < columns) {
    return false;
  }
  // A position and its value are told apart as in any list, unless the first may be a row's number.
  const bool numbered = cells[0].size() <= 2 && made_of(cells[1], digits);
  return columns > 2 || numbered;
}

std::optional<std::string> Header::chosen_among_unknown() const {
  if (positions_.size() != 1 || !moves_.empty()) return std::nullopt;
  const std::string& name = names_[positions_[0]];
  const bool known =
      std::ranges::count(position_names, name) + std::ranges::count(vaguer_names, name) > 0;
  if (known && count_filled(names_) <= (value_ ? 2 : 1)) return std::nullopt;
  // The other columns of a data set only repeat its positions.
  if (is_data_set()) return std::nullopt;
  return name;
}

// As `connectk dataset` writes it.
bool Header::is_data_set() const {
  return names_[positions_[0]] == "position" && std::ranges::count(names_, "score_1") > 0;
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
    if (line[at] != '#' || is_failed_formula(line.substr(start))) continue;
    const bool read = column == positions_[0] || column == value_;
    if (read || (!in_quotes && column + 1 >= names_.size())) return start;
  }
  return line.size();
}

Entry Header::read_row(std::string_view line, Dialect dialect) const {
  const Cells cells = checked_cells(line, dialect.shape);
  const bool wants_value = std::exchange(dialect.values, Values::never) == Values::always;
  Entry entry = read_entry(position_in(cells), dialect);
  refuse_other_readings(line, cells, entry.game, dialect);
  if (wants_value && value_) entry.claim = read_value(cells[*value_], dialect.shape);
  entry.claim.columns = read_score_cells(names_, cells, dialect.shape);
  return entry;
}

// One for each name.
Cells Header::checked_cells(std::string_view line, Shape shape) const {
  if (names_[0] == "#" && std::ranges::count(line, delimiter_) + 1 < std::ssize(names_)) {
    throw Error(
        "the row has fewer cells than the header; if that is a comment, begin it with '# '");
  }
  if (positions_.size() > 1) refuse_two_columns(names_[positions_[0]], names_[positions_[1]]);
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
    check_data_set_version(without_decimals(cells[version - names_.begin()]));
  }
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (index != positions_[0]) check_cell(names_[index], cells[index], shape);
  }
  return cells;
}

std::string Header::position_in(const Cells& cells) const {
  if (moves_.empty()) {
    refuse_failed_formula(cells[positions_[0]]);
    return cells[positions_[0]];
  }
  std::vector<std::string_view> moves;
  moves.reserve(moves_.size());
  const int first = move_number(names_[moves_[0]]) == 0 ? 0 : 1;
  for (const std::size_t place : moves_) {
    if (move_number(names_[place]) != first + std::ssize(moves)) {
      throw Error(fmt::format("the header's {} skips or repeats a number; mend its name",
                              quoted(names_[place])));
    }
    refuse_failed_formula(cells[place]);
    moves.push_back(without_decimals(cells[place]));
  }
  while (!moves.empty() && is_gap(moves.back())) moves.pop_back();
  return fmt::format("{}", fmt::join(moves, ","));
}

void Header::refuse_other_readings(std::string_view line, const Cells& cells, const Game& game,
                                   const Dialect& dialect) const {
  const std::size_t place = moves_.empty() ? positions_[0] : moves_.back();
  if (place + 1 < cells.size() && names_[place + 1].empty() && !cells[place + 1].empty() &&
      is_entry(cells[place + 1], dialect)) {
    throw Error(
        "the next cell has no name in the header, and could hold more moves; name it, or name "
        "each move's column 'move 1', 'move 2' and so on");
  }
  // If another column holds as many moves, the chosen one may be a count or a rank.
  const auto refuse_rivals = [&](Names names, int least_plies) {
    for (const std::size_t rival : columns_called(names_, names)) {
      const auto other = rival == place ? std::nullopt : other_reading(cells[rival], game, dialect);
      if (other && other->ply() >= least_plies) refuse_two_columns(names_[place], names_[rival]);
    }
  };
  refuse_rivals(vaguer_names, game.ply());
  refuse_rivals(vaguest_names, std::max(game.ply(), 2) + 1);
  if (!reads_like_title_ || contains(line, ", ")) return;
  if (const std::optional<Game> other = other_reading(line, game, dialect)) {
    throw Error(
        fmt::format("this is {} if the list begins with a header, but {} if with a title; put # "
                    "before a title, or take the spaces after a header's commas out",
                    format_position(game), format_position(*other)));
  }
}

}  // namespace connectk::notation
