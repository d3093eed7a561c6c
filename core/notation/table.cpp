#include "core/notation/table.hpp"

#include "core/notation/metadata.hpp"

namespace connectk::notation {
namespace {

constexpr std::string_view positions = " position positions pos moves sequence move_sequence fen ";
// Beside one of the above, these hold an opening's name or a board's size.
constexpr std::string_view vaguer_names = " opening openings board boards ";
constexpr std::string_view values = " score scores value expected outcome eval label class ";

// The 3 of "move 3", "move #3", "m3" or "ply_03", or -1.
int number_in(std::string_view name) {
  const std::string_view number = name.substr(name.find_last_not_of(digits) + 1);
  return number.empty() || number.size() > 3 ? -1 : std::stoi(std::string(number));
}

std::string two_columns(std::string_view one, std::string_view other) {
  return "the position could be in " + quoted(one) + " or in " + quoted(other) + "; rename one";
}

auto count_filled(const Cells& cells) { return std::ssize(cells) - std::ranges::count(cells, ""); }

// pandas writes a gap in a column of numbers so.
bool is_missing(std::string_view cell) { return cell.empty() || cell == "nan"; }

Claim read_value(std::string_view cell, Shape shape) {
  refuse_failed_formula(cell);
  return is_missing(cell) ? Claim() : read_claim(cell, shape);
}

}  // namespace

// In the order of the list.
Table::Columns Table::named(std::string_view list) const {
  Columns columns;
  for (const std::string_view name : words_of(list)) {
    for (std::size_t index = 0; index < names_.size(); ++index) {
      if (replaced(names_[index], " ", "_") == name) columns.push_back(index);
    }
  }
  return columns;
}

// In the order of their numbers.
Table::Columns Table::numbered(std::string_view stems) const {
  Columns columns;
  for (std::size_t index = 0; index < names_.size(); ++index) {
    const std::string& name = names_[index];
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789 _#.") + 1);
    if (number_in(name) >= 0 && is_one_of(stem, stems)) columns.push_back(index);
  }
  std::ranges::stable_sort(columns, {}, [&](auto index) { return number_in(names_[index]); });
  return columns;
}

std::optional<Table> Table::from_header(std::string_view line, Shape shape) {
  if (line.starts_with('{') || std::ranges::count(line, '"') % 2 != 0) return std::nullopt;
  Table table;
  table.delimiter_ = delimiter_of(line);
  const Cells& names = table.names_ = cells_of(line, table.delimiter_);
  const auto words = words_of(names.size() == 1 ? std::string_view(names[0]) : "");
  if (words.size() == 2 && is_one_of(words[0], positions) && is_one_of(words[1], values)) {
    table.value_ = 1;
    return table;
  }
  if (const Columns found = table.named(values); !found.empty()) table.value_ = found[0];
  table.reads_like_title_ = table.delimiter_ == ',' && contains(line, ", ") && !table.value_;
  table.scores_ = table.numbered(" score ");
  if (std::ssize(table.scores_) != shape.width()) table.scores_.clear();
  table.find_position(shape);
  table.is_data_set_ = !table.named("position").empty() && !table.named("score_1").empty();
  const bool ends_with_value = names.size() > 1 && table.value_ == names.size() - 1;
  if (table.position_.empty() && ends_with_value && names.size() == 2) table.position_ = {0};
  if (table.position_.empty() && !ends_with_value) return std::nullopt;
  return table;
}

void Table::find_position(Shape shape) {
  Columns whole = named(positions);
  // Beside a column for each move, "moves" may be their number.
  const Columns moves = numbered(" move m ply ");
  if (moves.size() > 1 && (whole.empty() || names_[whole[0]] == "moves")) {
    position_ = moves;
    int expected = number_in(names_[moves[0]]) == 0 ? 0 : 1;
    for (const std::size_t column : moves) {
      if (number_in(names_[column]) == expected++ || !fault_.empty()) continue;
      fault_ = "in the header, " + quoted(names_[column]) + " skips or repeats a number";
    }
    if (!whole.empty()) fault_ = two_columns("moves", names_[moves[0]]);
    return;
  }
  if (whole.empty()) whole = named(vaguer_names);
  if (whole.size() > 1) fault_ = two_columns(names_[whole[0]], names_[whole[1]]);
  if (!whole.empty()) position_ = {whole[0]};
  if (!whole.empty() || std::ssize(names_) < std::max(shape.cells(), 3)) return;
  std::string squares;
  for (int n = 0; n < shape.cells(); ++n) {
    squares += fmt::format("{}{} ", letters[n / shape.height()], n % shape.height() + 1);
  }
  is_uci_ = std::ssize(named(squares)) == shape.cells();
  position_ = is_uci_ ? named(squares) : numbered(" board cell pos ");
  if (std::ssize(position_) != shape.cells()) position_.clear();
}

bool Table::may_head(std::string_view line, std::string_view row, Shape shape) {
  if (std::ranges::count(line, '"') % 2 != 0 || has_any_of(row.substr(0, 1), "{[(") ||
      resembles_uci(replaced(row, "\"", ""), shape)) {
    return false;
  }
  const char delimiter = delimiter_of(line);
  const Cells cells = cells_of(row, delimiter);
  const auto columns = std::ssize(cells_of(line, delimiter));
  const bool fit =
      std::ssize(cells) <= columns && std::ranges::count(row, delimiter) + 1 >= columns;
  // A position and its value are told apart as in any list, unless the first may be a row's number.
  return fit && count_filled(cells) > 1 &&
         (columns > 2 || (cells[0].size() <= 2 && made_of(cells[1], digits)));
}

std::optional<std::string> Table::doubtful_column() const {
  if (position_.size() != 1 || !fault_.empty() || is_data_set_) return std::nullopt;
  const bool known = !named(positions).empty() || !named(vaguer_names).empty();
  if (known && count_filled(names_) <= (value_ ? 2 : 1)) return std::nullopt;
  return names_[position_[0]];
}

// One for each name.
Cells Table::cells_in(std::string_view line) const {
  if (names_[0] == "#" && std::ranges::count(line, delimiter_) + 1 < std::ssize(names_)) {
    throw Error("the row has fewer cells than the header; if that is a comment, begin with '# '");
  }
  Cells cells = cells_of(line, delimiter_);
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const bool is_read = index == position_[0] || index == value_ || index + 1 >= names_.size();
    if (!is_read || before_comment(cells[index]) == cells[index]) continue;
    cells[index] = std::string(trimmed(before_comment(cells[index])));
    cells.resize(cells[index].empty() ? index : index + 1);
  }
  if (cells.size() > names_.size()) {
    throw Error("the row has more cells than the header; put quotes around moves with commas");
  }
  cells.resize(names_.size());
  return cells;
}

Entry Table::read_row(std::string_view line, ReadOptions options) const {
  if (!fault_.empty()) throw Error(fault_);
  const Cells cells = cells_in(line);
  if (is_one_of(cells[0], " total sum ")) throw Error("a total is no position; put # before it");
  for (const std::size_t column : named(is_data_set_ ? "version" : "")) {
    check_data_set_version(without_decimals(cells[column]));
  }
  const bool has_board = names_[position_[0]].starts_with("board");
  for (std::size_t index = 0; index < cells.size(); ++index) {
    // Beside moves, these may be a person, a round or a grade.
    if (!has_board && is_one_of(names_[index], " player turn mark side color colour ")) continue;
    if (index != position_[0]) read_field(names_[index], cells[index], options);
  }
  std::vector<std::string_view> parts;
  for (const std::size_t column : position_) {
    refuse_failed_formula(cells[column]);
    parts.push_back(position_.size() > 1 ? without_decimals(cells[column]) : cells[column]);
  }
  while (!parts.empty() && is_missing(parts.back())) parts.pop_back();
  if (is_uci_ && value_) parts.emplace_back(cells[*value_]);
  if (is_uci_) options.format = Form::uci;
  const bool wants_value = std::exchange(options.values, Values::never) == Values::always;
  Entry entry = read_entry(joined(parts, ","), options);
  refuse_other_readings(line, cells, entry.game, options);
  if (wants_value && value_ && !is_uci_) entry.claim = read_value(cells[*value_], options.shape);
  for (const std::size_t column : scores_) {
    const Claim claim = read_value(cells[column], options.shape);
    if (claim.outcome) throw refusal("{} must be a number", quoted(names_[column]));
    entry.claim.columns.push_back(claim.score);
  }
  return entry;
}

void Table::refuse_other_readings(std::string_view line, const Cells& cells, const Game& game,
                                  const ReadOptions& options) const {
  const std::size_t last = position_.back();
  if (last + 1 < cells.size() && names_[last + 1].empty() && try_entry(cells[last + 1], options)) {
    throw Error("the next cell could hold more moves; name its column, as in 'move 2'");
  }
  const auto other_reading = [&](std::string_view text) {
    const std::optional<Entry> other = try_entry(text, options);
    return other && format_fen(other->game) != format_fen(game) ? other : std::nullopt;
  };
  // If another column holds as many moves, the chosen one may be a count or a rank. A game or a
  // line is usually a number, and must hold more.
  for (std::size_t rival = 0; rival < names_.size(); ++rival) {
    const bool is_vaguer = is_one_of(names_[rival], vaguer_names);
    if (rival == last || !(is_vaguer || is_one_of(names_[rival], " game line "))) continue;
    const std::optional<Entry> other = other_reading(cells[rival]);
    const int least = is_vaguer ? game.ply() : std::max(game.ply(), 2) + 1;
    if (other && other->game.ply() >= least) throw Error(two_columns(names_[last], names_[rival]));
  }
  if (!reads_like_title_ || contains(line, ", ")) return;
  if (const std::optional<Entry> other = other_reading(line)) {
    throw refusal(
        "this is {} if the list begins with a header, but {} if with a title; put # before a "
        "title, or no spaces after a header's commas",
        format_position(game), format_position(other->game));
  }
}

}  // namespace connectk::notation
