#include "core/notation/records.hpp"

#include "core/kaggle_episode.hpp"
#include "core/notation/cells.hpp"

namespace connectk::notation {
namespace {

constexpr int most_lines = 1000;
constexpr std::size_t longest = LineReader::longest_line;

// Also what stands around data: a spreadsheet's separator, a code fence, the preamble of ARFF.
bool is_blank(std::string_view line) {
  const std::size_t start = line.find_first_not_of(" \t,;\"");
  return start == std::string_view::npos || line.substr(start).starts_with("sep=") ||
         line.starts_with("```") || line.starts_with('%') ||
         is_one_of(line.substr(0, line.find(' ')), " @relation @attribute @inputs @outputs @data ");
}

// Whether the line is a header in which # means "number", as in "#", "game #" or "move #1". Below
// the top of a list, only a first column called # beside one of positions is told from a comment.
bool is_numbered_header(std::string_view line, Shape shape, bool at_top) {
  const std::vector<std::string_view> cells = words_of(line, "\t,;\"");
  const bool is_first_cell = cells[0] == "#";
  const bool ends_name = !trimmed(cells[0]).starts_with('#') &&
                         has_any_of(line.substr(line.find('#') + 1, 1), "0123456789\t,;\"");
  if (cells.size() < 2 || !(is_first_cell || (ends_name && at_top))) return false;
  const std::optional<Table> table = Table::from_header(line, shape);
  if (table && table->picks_column()) return true;
  return is_first_cell && at_top && has_any_of(line, ",;") && !has_any_of(line, "\t0123456789") &&
         !cells[1].starts_with(' ');
}

// How many brackets the line leaves open.
std::ptrdiff_t depth_of(std::string_view line) {
  std::ptrdiff_t depth = 0;
  for (const char byte : unquoted(replaced(line, "\\\"", ""))) {
    if (byte == '{' || byte == '[' || byte == '(') ++depth;
    if (byte == '}' || byte == ']' || byte == ')') --depth;
  }
  return depth;
}

// Whether a line looks like the inside or the end of a value that is spread over lines.
bool continues_value(std::string_view line) {
  return line.empty() || has_any_of(line.substr(0, 1), " \t]})\"'");
}

Error endless_record() {
  return refusal("this does not end within {} lines and {} bytes", with_commas(most_lines),
                 with_commas(longest));
}

}  // namespace

std::optional<std::string> RecordReader::next() {
  if (std::exchange(gave_up_below_, false) && column_labels(peek()) == options_.shape.width())
    take();
  for (follows_blank_ = false; !peek().empty() || ahead_.number > 0; follows_blank_ = true) {
    number_ = ahead_.number;
    const bool too_long = ahead_.too_long;
    std::string text = take();
    if (too_long) {
      // The text of such a line is not kept, so what it is cannot be told.
      throw refusal(
          "the line is longer than {} bytes{}", with_commas(longest),
          at_top ? "; if it is a Kaggle episode, open it as a game, as 'connectk review' does"
                 : "");
    }
    // A list of JSON objects may be of any length, so each is a record.
    const std::string_view line = trimmed(text);
    if (in_json_list_ ? line == "]" : line == "[" && trimmed(peek()).starts_with('{')) {
      in_json_list_ = !in_json_list_;
    } else if (!line.empty()) {
      complete(text);
      refuse_episode(text);
      return text;
    }
  }
  return std::nullopt;
}

std::string_view RecordReader::peek(std::optional<std::chrono::milliseconds> patience) {
  while (ahead_.number == 0) {
    ahead_ = lines_.next(patience).value_or(LineReader::Line());
    std::string& text = ahead_.text;
    if (text.empty() || made_of(text, digits)) break;
    text = normalized(text);
    if (holds_comment(text)) text.resize(before_comment(text).size());
    if (is_blank(text)) text.clear();
    if (is_border(text)) take();
  }
  return ahead_.text;
}

std::string_view RecordReader::peek_below() {
  if (!gave_up_below_) peek(std::chrono::seconds(2));
  gave_up_below_ = ahead_.number == 0;
  return ahead_.text;
}

// A row of a table keeps its #, even at its start if it can be read.
bool RecordReader::holds_comment(std::string_view line) const {
  if (!contains(line, "#") || is_numbered_header(line, options_.shape, at_top)) return false;
  if (!table || !table->picks_column()) return true;
  const std::string_view start = line.substr(line.find_first_not_of(" \t\""));
  return start.starts_with("# ") ||
         (start.starts_with('#') && !if_legal([&] { return table->read_row(line, options_); }));
}

// A row may have its number before it.
RecordReader::Outline RecordReader::outline_of(std::string_view line) const {
  if (line.find_first_of("3456789") != line.find_last_of("3456789")) return {};
  const std::vector<Row> rows = rows_of(line, options_.shape);
  if (rows.size() != 1) return {};
  const bool numbered =
      made_of(rows[0][0], digits) && std::ssize(rows[0]) == options_.shape.width() + 1;
  const auto cells = std::span(rows[0]).subspan(numbered ? 1 : 0);
  if (cells.size() > Shape::max_side || !std::ranges::all_of(cells, is_cell)) return {};
  return {static_cast<int>(rows[0].size()), std::ranges::all_of(cells, is_number)};
}

bool RecordReader::tops_board(std::string_view line) const {
  const Outline row = outline_of(line);
  // Bare numbers are moves, good or bad, unless they have gaps and could top a board of some size.
  const bool fits = row.cells == options_.shape.width() || row.cells == options_.shape.height();
  const bool has_gaps =
      has_any_of(line, "0-") && (fits || (row.cells > 2 && !has_any_of(line, "12")));
  const bool is_moves = row.numeric && !has_gaps && !contains(line, "|") && !options_.format;
  if (row.cells == 0 || is_moves) return false;
  // "1.00" is a row sooner than a spreadsheet's number.
  return (fits && !row.numeric && made_of(line, "01.")) || !is_position(line);
}

// False if the record has grown too long.
bool RecordReader::try_append(std::string& text) {
  const bool is_last = ahead_.number - number_ + 1 >= most_lines;
  text += '\n' + take();
  return !is_last && text.size() <= longest;
}

void RecordReader::append(std::string& text) {
  if (!try_append(text)) throw endless_record();
}

// Refuses a value that is too long as a whole, or else its lines would pass for positions.
void RecordReader::skip_value(std::string text, std::ptrdiff_t depth) {
  constexpr std::size_t longest_skip = 16 << 20;
  const bool is_episode = resembles_episode(text);
  while (depth > 0 && text.size() < longest_skip) {
    const std::string_view line = peek();
    if (ahead_.number == 0 || !(is_episode || continues_value(line))) break;
    depth += depth_of(line);
    text.append("\n").append(trimmed(take()));
  }
  refuse_episode(text);
  throw endless_record();
}

// A line that was cut short must not take the entries below it along.
void RecordReader::complete_value(std::string& text) {
  const bool is_bracket = trimmed(text).size() == 1;
  for (std::ptrdiff_t depth = depth_of(text); depth > 0;) {
    const std::string_view line = peek();
    if (ahead_.number == 0) return;
    if (!is_bracket && !continues_value(line) && outline_of(line).cells < 3) return;
    depth += depth_of(line);
    if (!try_append(text)) skip_value(text, depth);
  }
}

// The text ends with the board's top row.
void RecordReader::complete_board(std::string& text) {
  const std::string top = text.substr(text.rfind('\n') + 1);
  const auto [cells, numeric] = outline_of(top);
  for (int rows = 1;; ++rows, append(text)) {
    const bool is_due = rows < options_.shape.height();
    const std::string_view line = is_due ? peek() : peek_below();
    if (line.empty()) return;
    const Outline row = outline_of(line);
    if (row.cells == cells && (is_due || row.numeric == numeric)) continue;
    if (!is_due && column_labels(line) == options_.shape.width()) append(text);
    // A row with a slip in it stays with its board, so that the rest is not read as something else.
    const bool is_alike = row.cells > 0 || line.size() == top.size();
    if (!is_due || !is_alike || cells != options_.shape.width() || is_position(line)) return;
  }
}

// Adds the lines that belong to a record's first.
void RecordReader::complete(std::string& text) {
  if (options_.format == Form::log) {
    const bool is_title = trimmed(text).size() > 2 && !has_any_of(text, digits);
    while (!is_title && !peek().empty()) append(text);
    return;
  }
  const bool all_digits = made_of(text, digits);
  if (const auto open = all_digits ? text.size() : text.find_first_of("{[("); open < text.size()) {
    // In prose, a bracket opens no value.
    const std::string_view head = trimmed(std::string_view(text).substr(0, open));
    if (has_any_of(head, "=:") || !has_any_of(head, separators)) complete_value(text);
    if (contains(text, "\n")) return;
  }
  if (options_.format.value_or(Form::board) != Form::board) return;
  const int labels = all_digits && text.find("12") > 1 ? 0 : column_labels(text);
  const bool is_spelled_out = labels == options_.shape.width() && !all_digits;
  const bool is_labelled = labels > 0 && (is_spelled_out || !is_position(text)) &&
                           tops_board(peek()) && outline_of(peek()).cells <= labels + 1;
  if (is_labelled) append(text);
  if (is_labelled || tops_board(text)) complete_board(text);
}

}  // namespace connectk::notation
