// A position as the moves that lead to it: column numbers, letters or squares, or a link.
#include "core/notation/csv.hpp"
#include "core/notation/metadata.hpp"

namespace connectk {
namespace notation {
namespace {

// Messages call the columns what the writer calls them.
template <class Name>
void play_named(Game& game, Column column, std::string_view word, Name first) {
  if (!game.over() && !game.can_play(column)) {
    const int width = game.shape().width();
    throw Error(column.index() >= 0 && column.index() < width
                    ? fmt::format("column {} is full", word)
                    : fmt::format("column {} is off the board, whose columns are {} to {}", word,
                                  first, static_cast<Name>(first + width - 1)));
  }
  game.play(column);
}

// The items of a list of Python or JSON, without their quotes.
std::string without_brackets(std::string_view text) {
  if (!is_one_of(std::string{text.front(), text.back()}, " [] () ")) return std::string(text);
  std::string items(trimmed(text.substr(1, text.size() - 2)));
  std::erase_if(items, [](char byte) { return byte == '"' || byte == '\''; });
  return replaced(items, "\n", " ");
}

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

std::string_view take_digits(std::string_view& text) {
  const std::string_view number = text.substr(0, text.find_first_not_of(digits));
  text.remove_prefix(number.size());
  return number;
}

// Skips the "2." before the next move, which may count pairs of moves or single ones.
void skip_move_number(std::string_view& text, std::size_t ply) {
  std::string_view rest = text;
  const std::string_view number = take_digits(rest);
  if (number.empty() || !rest.starts_with('.')) return;
  if (number != std::to_string(ply / 2 + 1) && number != std::to_string(ply + 1)) {
    throw refusal("the move number {} is out of order", quoted(number));
  }
  text = rest.substr(std::min(rest.find_first_not_of(". "), rest.size()));
}

int column_number(std::string_view word, const ReadOptions& options) {
  const int first = static_cast<int>(options.first_column);
  if (word.size() == 1 && is_digit(word[0])) return word[0] - '0';
  if (word.empty()) throw Error("a column is missing beside a comma");
  if (const auto stray = word.find_first_not_of(digits); stray != std::string_view::npos) {
    throw refusal("stray character {}; write columns from {} to {}, as in {}",
                  quoted(first_character(word.substr(stray))), first,
                  options.shape.width() - 1 + first,
                  has_one_digit_columns(options.shape) ? "121 or 1,2,1" : "10,4,1");
  }
  if (word.size() > 2 || (word.size() == 2 && word.front() == '0')) {
    throw refusal("column {} is off the board; {}", quoted(word),
                  has_one_digit_columns(options.shape)
                      ? "in a table, name its column 'position'"
                      : "put commas between the moves, as in 10,4");
  }
  return std::stoi(std::string(word));
}

// "4453" or "4,4,5,3", and nothing else.
Game play_columns(std::string_view text, const ReadOptions& options) {
  if (options.first_column == FirstColumn::one && text.size() > kept_digits &&
      made_of(text.substr(kept_digits), "0") && made_of(text.substr(0, kept_digits), "123456789")) {
    throw Error(std::string(rounding_message));
  }
  Game game(options.shape);
  const int first = static_cast<int>(options.first_column);
  const auto play = [&](std::string_view word) {
    play_named(game, Column(column_number(word, options) - first), word, first);
  };
  try {
    if (text.empty() || (has_one_digit_columns(options.shape) && !contains(text, ","))) {
      for (; !text.empty(); text.remove_prefix(1)) play(text.substr(0, is_digit(text[0]) ? 1 : 4));
    } else {
      for (const std::string_view word : split(text, ',')) play(trimmed(word));
    }
  } catch (const Error& error) {
    throw error.at(fmt::format("move {}", game.ply() + 1));
  }
  return game;
}

Game read_columns(std::string_view text, const ReadOptions& options) {
  // "4,0" is two moves. As a number, moves lose their leading zeros and their later digits.
  const std::string_view whole = text.find(',') <= 2 ? text : without_decimals(text);
  const bool lossy = whole.size() > kept_digits || options.first_column == FirstColumn::zero;
  if ((whole != text && lossy) || contains(text, "e+") ||
      (text.find('.') == 1 && contains(text, "e1") && !contains(text, " "))) {
    throw Error("as a spreadsheet's number these moves may have lost digits; format them as text");
  }
  if (has_any_of(whole, ",;")) return play_columns(replaced(whole, ";", ","), options);
  std::vector<std::string_view> words;
  const bool numbered = whole.starts_with("1.") && contains(whole, " ");
  for (std::string_view word : words_of(whole)) {
    if (numbered) skip_move_number(word, words.size());
    if (!word.empty()) words.push_back(word);
  }
  return play_columns(joined(words, ","), options);
}

void play_square(Game& game, std::string_view& text) {
  const std::string_view letter = first_character(text);
  if (!made_of(letter, letters)) {
    throw refusal("stray character {}; write columns from a to {}, as in aba or a1 b1 a2",
                  quoted(letter), letters[game.shape().width() - 1]);
  }
  text.remove_prefix(1);
  const Column column(letter.front() - 'a');
  const std::string_view row = take_digits(text);
  if (!row.empty() && game.can_play(column) && row != std::to_string(game.height_of(column) + 1)) {
    throw refusal("a disc in column {0} lands on {0}{1}, not in row {2}", letter,
                  game.height_of(column) + 1, quoted(row));
  }
  play_named(game, column, letter, 'a');
}

// A move may name its disc, as in "d_red".
Game read_letters(std::string_view text, Shape shape) {
  Game game(shape);
  Sides sides;
  try {
    for (std::string_view word : words_of(text, " \t\n,;")) {
      skip_move_number(word, game.ply());
      if (word.find('_') == 1) {
        const std::string_view side = word.substr(2);
        std::string_view& mover = sides[index_of(game.to_move())];
        if (mover.empty()) mover = side;
        if (side != mover || sides[0] == sides[1]) throw refusal("{} is out of turn", quoted(side));
        word = word.substr(0, 1);
      }
      while (!word.empty()) play_square(game, word);
    }
  } catch (const Error& error) {
    throw error.at(fmt::format("move {}", game.ply() + 1));
  }
  return game;
}

// After a digit, a letter is a slip among column numbers.
bool is_lettered(std::string_view text) {
  const std::size_t first = text.find_first_not_of("0123456789[(. ");
  return first != std::string_view::npos && made_of(text.substr(first, 1), letters) &&
         (text.starts_with("1.") || !has_any_of(text.substr(0, first), digits)) &&
         !contains(text, "e+");
}

std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string code(text.substr(at + 1, 2));
    const bool is_code = text[at] == '%' && code.size() == 2 && made_of(code, "0123456789abcdef");
    plain += is_code ? static_cast<char>(std::stoi(code, nullptr, 16)) : text[at];
    if (is_code) at += 2;
  }
  return plain;
}

}  // namespace

bool resembles_link(std::string_view text, Shape /*shape*/) {
  return contains(text, "://") || (contains(text, "?") && contains(text, "="));
}

Entry read_link(std::string_view text, const ReadOptions& options) {
  if (has_any_of(text, " \t")) throw Error("a link cannot hold spaces");
  ReadOptions rules{options.shape};  // A player in a link is a seat, not a turn.
  std::vector<std::string> values;
  for (const std::string_view part : words_of(text, "?&#")) {
    const std::size_t sign = part.find('=');
    if (sign == std::string_view::npos) continue;
    const std::string_view key = part.substr(0, sign);
    const std::string value = percent_decoded(replaced(part.substr(sign + 1), "+", " "));
    read_field(key, value, rules);
    if (is_one_of(key, " pos position moves fen ")) values.push_back(value);
  }
  if (values.empty()) throw Error("the link carries no moves; it needs a part such as ?pos=4453");
  if (values.size() > 1) throw refusal("the link has {}; keep one", quoted(joined(values, " & ")));
  if (values[0].empty()) return {Game(options.shape)};
  if (resembles_link(values[0], options.shape)) throw Error("the link carries another link");
  return read_carried(values[0], options);
}

bool resembles_moves(std::string_view text, Shape /*shape*/) {
  const std::string items = without_brackets(text);
  return items.empty() || has_any_of(items, digits) || is_lettered(items);
}

Entry read_moves(std::string_view text, const ReadOptions& options) {
  if (made_of(text, digits)) return {play_columns(text, options)};
  const std::string items = without_brackets(text);
  return {is_lettered(items) ? read_letters(items, options.shape) : read_columns(items, options)};
}

}  // namespace notation

using namespace notation;

std::string format_moves(std::span<const Column> moves, Shape shape) {
  if (moves.empty()) return std::string(empty_board);
  std::string text;
  for (const Column column : moves) {
    if (!has_one_digit_columns(shape) && !text.empty()) text += ',';
    if (column.number() >= 10) text += static_cast<char>('0' + column.number() / 10);
    text += static_cast<char>('0' + column.number() % 10);
  }
  return text;
}

Game parse_moves(std::string_view text, Shape shape) {
  return play_columns(trimmed(text) == empty_board ? "" : trimmed(text), {shape});
}

std::string format_position(const Game& game) {
  return game.setup().empty() ? format_moves(game.moves(), game.shape()) : format_fen(game);
}

Game parse_position(std::string_view text, Shape shape, FirstColumn first) {
  return read_entry(text, {shape, first}).game;
}

}  // namespace connectk
