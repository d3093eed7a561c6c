#include "core/notation/position_reader.hpp"

#include "core/notation/cells.hpp"
#include "core/notation/metadata.hpp"

namespace connectk {
namespace {

using namespace notation;

constexpr int convincing_run = 3;

// One letter that names no column may be a slip, but two are a word, and so is one in prose.
bool has_words(std::string_view line, Shape shape) {
  const std::vector<std::string_view> words = words_of(line, " \t,;\"");
  const auto is_foreign = [&](unsigned char byte) {
    return byte >= 0x80 || (byte >= 'a' + std::min(shape.width(), 9) && byte <= 'z');
  };
  const auto foreign = [&](auto word) { return std::ranges::count_if(word, is_foreign); };
  const auto is_prose = [&](auto word) { return word.size() > 3 && foreign(word) > 0; };
  const std::vector<Row> rows = rows_of(line, shape);
  if (rows.empty() || std::ranges::all_of(rows[0], is_cell)) return false;
  return foreign(words[0]) > 1 || (words.size() > 1 && std::ranges::any_of(words, is_prose));
}

// A line with a name before a position, or with a remark after it, is no title or statement.
bool has_position(std::string_view line, const ReadOptions& options) {
  const std::string_view first = words_of(line, " \t,;\"").at(0);
  const auto is_position = [&](std::string_view cell) {
    return (has_any_of(cell, digits) || cell == first) && trimmed(cell).size() > 2 &&
           try_entry(cell, options);
  };
  return (is_position(first) && !is_cell(symbol_of(first))) ||
         std::ranges::any_of(words_of(line, "\t,;\""), is_position);
}

// For a line that is no position: whether it is too unlike one to be a slip.
bool is_title(std::string_view line, const ReadOptions& options) {
  // pandas numbers the columns that have no names.
  if (column_labels(line) > Shape::max_side) return true;
  const std::string_view first = words_of(line, " \t,;\"").at(0);
  return has_words(line, options.shape) && first.find_first_of(digits) != 0 &&
         !has_any_of(first, "{[/|?=") && !first.starts_with(empty_board) &&
         !resembles_uci(replaced(line, "\"", ""), options.shape) && !has_position(line, options);
}

}  // namespace

std::optional<Entry> PositionReader::next() {
  while (true) {
    const std::int64_t last_number = records_.number();
    try {
      std::optional<std::string> record = records_.next();
      if (!record) break;
      if (std::optional<Entry> entry = read(*record)) return entry;
    } catch (const Error& error) {
      // What the lines themselves throw has its place already.
      if (records_.number() == last_number) throw;
      end_entry("");
      throw error.at(place());
    }
  }
  if (const auto error = std::exchange(unfinished_, std::nullopt)) throw Error(*error);
  return std::nullopt;
}

// Nothing if the record is no entry.
std::optional<Entry> PositionReader::read(std::string& text) {
  const bool is_block = contains(text, "\n");
  if (!is_block && has_any_of(text, letters) && (take_turn(text) || take_header(text))) return {};
  // Whose turn it is may stand below a board, and change it.
  const bool looks_below = is_block && !trimmed(text).starts_with('{') && options_.turns.empty();
  if (const std::optional<Turn> turn = turn_in(looks_below ? records_.peek_below() : "")) {
    options_.turns.push_back(*turn);
    records_.take();
  }
  std::optional<Entry> entry;
  try {
    entry = is_block ? read_entry(text, options_) : read_line(text);
  } catch (const Error& error) {
    const std::optional<Table>& table = records_.table;
    const bool is_row = table && (table->picks_column() || has_any_of(text, digits));
    if (is_block || !records_.at_top || is_row || is_failed_formula(text)) throw;
    skip_title(text, error);
    return std::nullopt;
  }
  if (!options_.format) note_other_readings(text, *entry);
  end_entry(options_.turns.empty() ? std::move(text) : "");
  return entry;
}

void PositionReader::end_entry(std::string text) {
  previous_ = std::move(text);
  options_.turns.clear();
  unfinished_.reset();
  records_.at_top = false;
}

// A statement is about the entry above if that had none, unless it stands nearer to the next.
bool PositionReader::take_turn(const std::string& text) {
  const std::optional<Turn> turn = turn_in(text);
  const bool in_table = records_.table && records_.table->picks_column();
  if (!turn || in_table || has_position(text, options_) || try_entry(text, options_)) return false;
  if (previous_.empty() || (records_.follows_blank() && !records_.peek().empty())) {
    options_.turns.push_back(*turn);
    unfinished_ = Error("no position follows this side to move").at(place());
    return true;
  }
  const std::string answered = format_fen(read_entry(previous_, options_).game);
  options_.turns.push_back(*turn);
  if (format_fen(read_entry(previous_, options_).game) != answered) {
    throw Error("this side to move changes a board that was answered; state the side above it");
  }
  end_entry("");
  return true;
}

bool PositionReader::take_header(const std::string& text) {
  // Further down, the same words are a mistake or a row's own note, unless data sets were joined.
  if (!records_.at_top && has_any_of(text, digits) && !text.starts_with("position,")) return false;
  std::optional<Table> table = Table::from_header(text, options_.shape);
  if (!table) return false;
  if (try_entry(text, {options_.shape, options_.first_column, Values::never})) {
    if (has_any_of(text, digits) && !table->has_values()) return false;
    throw Error("this could be a header or moves; put # before a header, or use numbers for moves");
  }
  if (const std::optional<std::string> name = table->doubtful_column()) {
    note(Error("the positions are read from the column " + quoted(*name)));
  }
  records_.table = std::move(table);
  heading_ = {text, records_.number()};
  return true;
}

// Throws the error on, unless the line is a title.
void PositionReader::skip_title(const std::string& text, const Error& error) {
  if (!is_title(text, options_)) {
    if (!has_words(text, options_.shape) || has_any_of(text, "{[/")) throw Error(error);
    throw refusal("{}; if the line is a title, put # before it", error.what());
  }
  note(Error("this is no position, and is skipped as a title"));
  unfinished_ = error.at(place());
  heading_ = {text, records_.number()};
}

Entry PositionReader::read_line(const std::string& text) {
  const std::optional<Table>& table = records_.table;
  refuse_failed_formula(text);
  if (table && table->picks_column()) {
    if (!trimmed(text).starts_with('#')) return table->read_row(text, options_);
    throw Error("this could be a comment or a row; put a space after the #, or quotes around it");
  }
  // The first row decides for all.
  if (!heading_.text.empty() && records_.at_top && has_any_of(text, digits)) {
    heading_.in_doubt = Table::may_head(heading_.text, text, options_.shape);
  }
  if (heading_.in_doubt) {
    throw refusal(
        "line {} could be a title, or a header that does not say which cell is the position; put # "
        "before a title, or name a column 'position'",
        heading_.number);
  }
  // A table may begin right of the first column.
  std::string line = text.substr(text.starts_with(margin_) ? margin_.size() : 0);
  // Below rows such as "4453,2", the row "4,2" is as doubtful as "4 2". Below several, neither is.
  const std::string typed = contains(line, ",") ? as_typed(trimmed(line)) : "";
  const bool two_cells = std::ranges::count(typed, ',') == 1 && made_of(typed, "0123456789,+-");
  if (two_cells && comma_before_value_) line = replaced(typed, ",", " ");
  const bool value_is_due = table && table->has_values();
  ReadOptions options = options_;
  if (value_is_due || (scored_run_ >= convincing_run && words_of(line, " \t;").size() == 2)) {
    options.values = Values::always;
  }
  Entry entry = read_entry(line, options);
  if (value_is_due && entry.claim.empty() && contains(text, ",") && made_of(text, "0123456789, ")) {
    throw Error("the last number could be a move or the header's score; write [4,4,5,3] 2");
  }
  scored_run_ = entry.claim.empty() ? 0 : std::min(scored_run_ + 1, convincing_run);
  comma_before_value_ |= two_cells && !entry.claim.empty();
  margin_ = text.substr(0, text.find_first_not_of(",;"));
  return entry;
}

// A line that is a position is handed over at once, so some other readings show only later.
void PositionReader::note_other_readings(const std::string& text, const Entry& entry) {
  const Shape shape = options_.shape;
  const std::span<const Column> moves = entry.game.moves();
  // A list of the first moves has each once, from the left.
  if (moves.size() != 1 || !entry.claim.empty()) single_moves_.reset();
  if (single_moves_) single_moves_->push_back(moves[0]);
  if (single_moves_ && single_moves_->size() > 1 &&
      single_moves_->back().number() != std::ssize(*single_moves_)) {
    single_moves_.reset();
    note(Error("each line is read as a position of its own, but they may be the moves of one game")
             .with({Remedy::Setting::format, "log"}));
  }
  if (contains(text, "\n") && made_of(previous_, digits) &&
      column_labels(previous_) == shape.width()) {
    note(refusal("{} was read as moves, but may label the columns of this board", previous_)
             .with({Remedy::Setting::format, "board"}));
  }
  // Counted from 0, the zeros of rounded moves are legal. The first long position shows the way.
  if (options_.first_column == FirstColumn::zero && has_one_digit_columns(shape) &&
      moves.size() > kept_digits && !std::exchange(seen_long_position_, true) &&
      std::ranges::max(moves.subspan(kept_digits)) == Column(0)) {
    note(Error(std::string(rounding_message)));
  }
  const bool is_row = std::ssize(moves) == shape.width() && !has_any_of(text, "3456789");
  digit_rows_ = is_row ? digit_rows_ + text + '\n' : "";
  if (std::ranges::count(digit_rows_, '\n') < shape.height()) return;
  if (!try_entry(std::exchange(digit_rows_, {}), {shape}) || shape.height() == 1) return;
  throw refusal("the last {} lines could be one grid or as many lists of moves", shape.height())
      .with({Remedy::Setting::format});
}

Game read_whole_text(const std::string& text, Shape shape, FirstColumn first_column) {
  // All of it is here, so a board is one even if its top line could be moves.
  const std::optional<Entry> whole = try_entry(text, {shape, first_column});
  if (whole && !whole->game.setup().empty()) return whole->game;
  LineReader lines(LineReader::Text{"", text});
  PositionReader reader(lines, {shape, first_column});
  const std::optional<Entry> entry = reader.next();
  if (!entry) throw Error("there is no position here; give moves such as 4453, or a board");
  if (reader.next()) throw Error("there is more than one position here; give just one");
  return entry->game;
}

}  // namespace connectk
