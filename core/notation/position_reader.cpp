#include "core/notation/position_reader.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "core/notation/asides.hpp"
#include "core/notation/forms.hpp"
#include "core/notation/grid_form.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using namespace notation;

// How long a line that could stand alone waits to see whether a grid goes on below it.
constexpr std::chrono::milliseconds patience{100};
constexpr std::size_t longest_block = 1000;
constexpr int convincing_run = 3;

}  // namespace

std::optional<Entry> PositionReader::next() {
  while (peek(0, Wait::for_ever)) {
    try {
      std::optional<Entry> entry = read_next();
      if (!entry) continue;
      begun_ = true;
      return entry;
    } catch (const Error& error) {
      begun_ = true;
      throw error.at(place());
    }
  }
  if (!std::exchange(begun_, true) && title_error_) throw Error(*title_error_);
  return std::nullopt;
}

std::string PositionReader::place() const { return fmt::format("{}:{}", lines_.name(), number_); }

const PositionReader::Line* PositionReader::peek(std::size_t index, Wait wait) {
  while (ahead_.size() <= index) {
    std::optional<Line> line = wait == Wait::briefly ? lines_.next(patience) : lines_.next();
    if (!line) return nullptr;
    line->text = normalized(line->text);
    if (!is_numbered_header(line->text, !begun_)) {
      line->text = without_comment(line->text, header_ ? &*header_ : nullptr, dialect_);
    }
    if (is_blank(line->text)) line->text.clear();
    ahead_.push_back(std::move(*line));
  }
  return &ahead_[index];
}

std::string PositionReader::joined(std::size_t count) const {
  std::string text = ahead_[0].text;
  for (std::size_t index = 1; index < count; ++index) text += '\n' + ahead_[index].text;
  return text;
}

std::string PositionReader::take(std::size_t count) {
  std::string text = joined(count);
  ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(count));
  return text;
}

// Takes at least one line. Returns nothing if that holds no entry.
std::optional<Entry> PositionReader::read_next() {
  const Line line = ahead_.front();
  number_ = line.number;
  // The foot of a grid that is fed slowly comes after the grid was handed over.
  after_grid_ =
      after_grid_ && (is_border(line.text) || columns_named(line.text) == dialect_.shape.width());
  if (line.text.empty() || after_grid_ || is_border(line.text)) {
    take(1);
    if (!line.too_long) return std::nullopt;
    throw Error(
        fmt::format("the line is longer than {} bytes", with_commas(LineReader::longest_line)));
  }
  if (take_list_bracket(trimmed(line.text))) return std::nullopt;
  if (trimmed(line.text) == "{") return read_entry(take(json_length()), dialect_);
  if (const std::size_t length = grid_length(); length > 1) {
    after_grid_ = true;
    const auto stands_alone = [&](const Line& row) { return is_legal(row.text); };
    const bool all_moves = std::all_of(
        ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(length), stands_alone);
    Entry entry = read_entry(take(length), dialect_);
    if (!all_moves) return entry;
    throw Error(
        fmt::format("these {} lines could be one grid or as many lists of moves; put | "
                    "around a grid's rows, or blank lines between the lists",
                    length));
  }
  take(1);
  if (take_header(line.text)) return std::nullopt;
  try {
    Entry entry = read_line(line.text);
    watch_for_rounding(entry.game);
    return entry;
  } catch (const Error& error) {
    const bool is_row = header_ && (header_->picks_column() || has_any_of(line.text, digits));
    if (begun_ || is_row || is_failed_formula(line.text)) throw;
    if (!looks_like_title(line.text, dialect_)) {
      if (!has_prose(line.text, dialect_.shape)) throw;
      throw Error(fmt::format("{}; if the line is a title, put # before it", error.what()));
    }
    note("this is no position, and is skipped as a title");
    title_error_ = error.at(place());
    line_above_ = line;
    return std::nullopt;
  }
}

Entry PositionReader::read_line(const std::string& text) {
  refuse_failed_formula(text);
  if (header_ && header_->picks_column()) {
    if (!trimmed(text).starts_with('#')) return header_->read_row(text, dialect_);
    throw Error(
        "this could be a comment or a row; put a space after a comment's #, or quotes around "
        "the cell");
  }
  // The first row decides for all.
  if (!line_above_.text.empty() && !begun_ && has_any_of(text, digits)) {
    in_doubt_ = Header::leaves_in_doubt(line_above_.text, text, dialect_.shape);
  }
  if (in_doubt_) {
    throw Error(fmt::format(
        "line {} could be a title, or a header that does not say which cell is the position; put "
        "# before a title, or name a column 'position' (or one for each move 'move 1' and so on)",
        line_above_.number));
  }
  // A table may begin right of the first column.
  const std::string_view bare =
      text.starts_with(margin_) ? std::string_view(text).substr(margin_.size()) : text;
  Entry entry = read_free_line(bare);
  margin_ = text.substr(0, text.find_first_not_of(",;"));
  return entry;
}

// A line whose cells no header tells apart.
Entry PositionReader::read_free_line(std::string_view text) {
  const std::string typed = as_typed(trimmed(text));
  const bool two_cells = split(typed, ',').size() == 2 && made_of(typed, "0123456789,+-");
  // Below rows such as "4453,2", the row "4,2" is as doubtful as "4 2". Below several, neither is.
  const std::string line =
      two_cells && comma_before_value_ ? replaced(typed, ",", " ") : std::string(text);
  const bool value_is_due = header_ && header_->has_values();
  Dialect dialect = dialect_;
  if (value_is_due || (scored_run_ >= convincing_run && words_of(line, " \t;").size() == 2)) {
    dialect.values = Values::always;
  }
  Entry entry = read_entry(line, dialect);
  if (value_is_due && entry.claim.empty() && contains(text, ",") && made_of(text, "0123456789, ")) {
    throw Error(
        "the last number could be a move or the header's score; put the moves in brackets, as in "
        "[4,4,5,3] 2");
  }
  scored_run_ = entry.claim.empty() ? 0 : std::min(scored_run_ + 1, convincing_run);
  comma_before_value_ |= two_cells && !entry.claim.empty();
  return entry;
}

// Counted from 0, the zeros of rounded moves are legal. The first long position shows the way.
void PositionReader::watch_for_rounding(const Game& game) {
  if (dialect_.first_column != FirstColumn::zero || !has_one_digit_columns(dialect_.shape) ||
      game.moves().size() <= kept_digits || std::exchange(seen_long_position_, true)) {
    return;
  }
  const auto later = std::span(game.moves()).subspan(kept_digits);
  if (std::ranges::count(later, Column(0)) < std::ssize(later)) return;
  note(std::string(rounding_message));
}

bool PositionReader::is_legal(std::string_view text) const {
  return is_entry(text, {dialect_.shape, dialect_.first_column, Values::never});
}

bool PositionReader::take_header(const std::string& text) {
  // Further down, the same words are a mistake or a row's own note, unless data sets were joined.
  const bool is_row = begun_ && has_any_of(text, digits) && !text.starts_with("position,");
  std::optional<Header> header = is_row ? std::nullopt : Header::from(text);
  if (!header) return false;
  if (is_legal(text)) {
    throw Error(
        "this could be a header or moves as letters; put # before a header, or write the "
        "moves as numbers");
  }
  if (const std::optional<std::string> name = header->chosen_among_unknown()) {
    note("the positions are read from the column " + quoted(*name));
  }
  header_ = std::move(header);
  line_above_ = Line{text, number_};
  in_doubt_ = false;
  return true;
}

void PositionReader::note(const std::string& text) const {
  if (on_note_) on_note_(place() + ": " + text);
}

// The brackets around a JSON list of objects.
bool PositionReader::take_list_bracket(std::string_view text) {
  if (text != (in_json_list_ ? "]" : "[")) return false;
  if (!in_json_list_) {
    const Line* const below = peek(1, Wait::for_ever);
    if (below == nullptr || !trimmed(below->text).starts_with('{')) return false;
  }
  in_json_list_ = !in_json_list_;
  take(1);
  return true;
}

// An object that is spread over lines ends with the brace that closes its first.
std::size_t PositionReader::json_length() {
  std::size_t length = 0;
  std::size_t bytes = 0;
  std::ptrdiff_t depth = 0;
  while (const Line* const line = peek(length, Wait::for_ever)) {
    depth += std::ranges::count(line->text, '{') - std::ranges::count(line->text, '}');
    ++length;
    bytes += line->text.size();
    if (length == longest_block || bytes > LineReader::longest_line) {
      take(length);
      throw Error(fmt::format("the JSON object does not end within {} lines and {} bytes",
                              with_commas(longest_block), with_commas(LineReader::longest_line)));
    }
    if (depth <= 0) break;
  }
  return length;
}

// How many of the lines ahead are one grid; at most 1 if they are none.
std::size_t PositionReader::grid_length() {
  const std::string& first = ahead_[0].text;
  // The usual line: neither a row of discs nor the column numbers above one.
  if (made_of(first, digits) && has_any_of(first, "3456789") &&
      !contains(first.substr(0, 4), "123")) {
    return 0;
  }
  const int named = columns_named(first);
  std::size_t top = 0;
  if (named > 0 && (named == dialect_.shape.width() || !outline_of_row(first))) {
    const Line* below = peek(++top, Wait::briefly);
    if (below && is_border(below->text)) below = peek(++top, Wait::briefly);
    const auto row = below ? outline_of_row(below->text) : std::nullopt;
    if (!row || row->cells != named) top = 0;
  }
  const std::optional<RowOutline> row = outline_of_row(ahead_[top].text);
  if (!row) return 0;
  // Bare digits are moves, good or bad, unless they have gaps and could top a grid of some size.
  const std::string& text = ahead_[top].text;
  const bool board_long =
      row->cells == dialect_.shape.width() || row->cells == dialect_.shape.height();
  const bool tops_grid = board_long ? row->has_gap : row->cells > 2 && !has_any_of(text, "12");
  const bool like_moves = row->numeric && !tops_grid && !contains(text, "|");
  if (!like_moves && !is_legal(text)) return block_length(top, true);
  if (row->cells != dialect_.shape.width()) return 0;
  // What could be moves begins a grid only if all of the grid is there, and legal.
  const std::size_t length = block_length(top, false);
  return is_legal(joined(length)) ? length : 0;
}

// Where the grid ends whose top row is line `top` of those ahead.
std::size_t PositionReader::block_length(std::size_t top, bool sure) {
  const RowOutline first = outline_of_row(ahead_[top].text).value_or(RowOutline());
  const bool fits = first.cells == dialect_.shape.width();
  const auto height = static_cast<std::size_t>(dialect_.shape.height());
  std::size_t rows = 1;
  std::size_t length = top + 1;
  for (; length < longest_block && (sure || rows <= height + 1); ++length) {
    const Line* const line = peek(length, sure && rows < height ? Wait::for_ever : Wait::briefly);
    if (!line || line->text.empty()) break;
    if (is_border(line->text)) continue;
    const std::optional<RowOutline> row = outline_of_row(line->text);
    if (!row && columns_named(line->text) == first.cells && rows > 1) return length + 1;
    const bool alike = row && row->cells == first.cells && row->numeric == first.numeric;
    // A row with a slip in it stays with its grid, so that the rest is not read as something else.
    const bool slipped = fits && rows < height && !is_legal(line->text) &&
                         (row || line->text.size() == ahead_[length - 1].text.size());
    if (!alike && !slipped) break;
    ++rows;
  }
  return length;
}

}  // namespace connectk
