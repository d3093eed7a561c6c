#include "core/notation/cells.hpp"

#include "core/notation/csv.hpp"

namespace connectk::notation {
namespace {

// The first of each list is the symbol for all of it.
constexpr std::string_view spellings =
    " . _ - * · ⚪ ⬜ ◻ none null nan empty , ⚫ ⬛ ◼ , x ❌ ● , o ⭕ ○ , r red 🔴 🟥 , y yellow "
    "🟡 🟨 "
    ", b blue black 🔵 🟦 , w white , 1 p1 player1 , 2 p2 player2 ";
constexpr std::string_view other_discs = " x o r y b w 🟢 🟩 🟠 🟧 🟣 🟪 ";

// Without what Python prints around the cells, as in "board = np.array([...], dtype=int8)".
std::string_view without_wrapper(std::string_view text) {
  if (!has_any_of(text, "[(")) return text;
  const std::size_t name = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_. ");
  if (text[name] == '=' || text[name] == ':') text.remove_prefix(name + 1);
  for (const char* keyword : {"dtype=", "device=", "shape=", "requires_grad=", "grad_fn="}) {
    text = text.substr(0, text.find(keyword));
  }
  return text;
}

// A line's end closes a row outside lists, and a bracket does inside another list. `open` has a [
// for each open list or tuple, and a ( for each call.
bool ends_row(char mark, bool is_call, std::string& open) {
  if (mark == '[' || mark == '(') open += is_call ? '(' : '[';
  const bool closes = (mark == ']' || mark == ')') && !open.empty();
  const bool closes_list = closes && open.back() == '[';
  if (closes) open.pop_back();
  return mark == '/' || (contains(open, "[") ? closes_list : mark == '\n');
}

std::vector<Row> rows_of_words(std::string_view text) {
  std::vector<Row> rows(1);
  std::string open;
  char fence = 0;  // The bar, quote or bracket that would close an empty cell here.
  for (bool in_quotes = false; !text.empty();) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t\n,;/|[]()'\""));
    const char mark = word.size() < text.size() ? text[word.size()] : '\n';
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    const bool is_call = mark == '(' && word.size() > 2 && has_any_of(word, letters);
    const bool is_quote = mark == '\'' || mark == '"';
    if (word.empty() ? mark == fence : !is_call) rows.back().push_back(word.empty() ? "." : word);
    in_quotes = in_quotes != is_quote;
    if (mark != ' ' || !word.empty()) fence = mark == '|' || (is_quote && in_quotes) ? mark : '\0';
    if (mark == '[') fence = ']';
    if (ends_row(mark, is_call, open)) rows.emplace_back();
  }
  std::erase(rows, Row());
  return rows;
}

}  // namespace

std::vector<Row> rows_of(std::string_view text, Shape shape) {
  const auto is_run = [](std::string_view word) { return !is_cell(symbol_of(word)); };
  std::vector<Row> rows = rows_of_words(without_wrapper(text));
  // A list of strings has a row in each.
  if (rows.size() == 1 && std::ssize(rows[0]) == shape.height() &&
      std::ranges::all_of(rows[0], is_run)) {
    for (const std::string_view run : Row(std::exchange(rows, {})[0])) rows.push_back({run});
  }
  for (Row& row : rows) {
    const Row words = std::exchange(row, {});
    for (std::string_view word : words) {
      // Alone in its row, "1.0" is three cells.
      const bool is_one = !is_run(word) && (words.size() > 1 || shape.width() == 1);
      for (std::string_view cell; !word.empty(); word.remove_prefix(cell.size())) {
        cell = is_one ? word : first_character(word);
        row.push_back(symbol_of(cell));
      }
    }
  }
  return rows;
}

std::string_view symbol_of(std::string_view word) {
  std::string_view number = word.substr(0, word.find("e+00"));
  if (number.ends_with('.')) number.remove_suffix(1);
  number = without_decimals(number);
  if (number == "-0" || number == "+1") number.remove_prefix(1);
  if (is_number(number)) return number;
  for (const std::string_view list : split(spellings, ',')) {
    if (is_one_of(word, list)) return list.substr(1, list.find(' ', 1) - 1);
  }
  return word;
}

bool is_number(std::string_view symbol) { return is_one_of(symbol, " 0 1 2 -1 "); }

bool is_cell(std::string_view symbol) {
  return is_number(symbol) || symbol == "." || symbol == "⚫" || is_one_of(symbol, other_discs);
}

bool usually_first(std::string_view symbol) { return is_one_of(symbol, " first x r 1 0 "); }

bool is_border(std::string_view line) {
  return made_of(line, "+-=_| ") &&
         (has_any_of(line, "+=") || contains(line, "--") || contains(line, "__"));
}

int column_labels(std::string_view line) {
  const std::string labels = joined(words_of(line, " \t,;|[]\"'"), "");
  if (labels.size() > 1 && letters.starts_with(labels)) return static_cast<int>(labels.size());
  const int first = labels.starts_with('0') ? 0 : 1;
  std::string whole;
  std::string last_digits;
  for (int count = 1; labels.starts_with(whole) || labels.starts_with(last_digits); ++count) {
    whole += std::to_string(first + count - 1);
    last_digits += whole.back();
    if (labels == whole || labels == last_digits) return count;
  }
  return 0;
}

}  // namespace connectk::notation
