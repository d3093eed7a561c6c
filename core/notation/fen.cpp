// The forms that spell a board in letters of their own: FEN, and a row of the UCI data set.
#include "core/notation/forms.hpp"

namespace connectk::notation {

bool resembles_fen(std::string_view text, Shape shape) {
  const std::string_view board = text.substr(0, text.find(' '));
  return contains(board, "/") ||
         (shape.height() == 1 && made_of(board, "0123456789ryxo") && has_any_of(board, "rx"));
}

// The board, then maybe the side to move and a move number, which adds nothing.
Entry read_fen(std::string_view text, const ReadOptions& options) {
  const std::string plain = replaced(replaced(text, "x", "r"), "o", "y");
  const std::vector<std::string_view> fields = words_of(plain, " ");
  if (!made_of(fields[0], "0123456789/ry") || fields.size() > 3 ||
      (fields.size() > 1 && !is_one_of(fields[1], " r y ")) ||
      (fields.size() > 2 && !made_of(fields[2], digits))) {
    throw Error("write a FEN in r and y, or x and o, as in 7/7/7/7/3y3/2yrr2 r 3");
  }
  std::string cells;
  for (std::string_view rest = fields[0]; !rest.empty();) {
    const std::string_view gap = rest.substr(0, rest.find_first_not_of(digits)).substr(0, 2);
    cells += gap.empty() ? std::string(1, rest[0]) : std::string(std::stoi(std::string(gap)), '.');
    rest.remove_prefix(std::max<std::size_t>(gap.size(), 1));
  }
  ReadOptions stated{.shape = options.shape, .turns = {{Turn::Role::moved_first, "r"}}};
  if (fields.size() > 1) stated.turns.push_back({Turn::Role::to_move, std::string(fields[1])});
  return read_board(cells, stated);
}

std::string format_fen(const Game& game) {
  return format_fen(game.shape(), [&](Cell cell) { return fen_letter(game.at(cell)); });
}

std::string format_fen(Shape shape, const std::function<char(Cell)>& letter_at) {
  std::string text;
  for (int row = shape.height() - 1; row >= 0; --row) {
    int gap = 0;
    for (int column = 0; column < shape.width(); ++column) {
      const char letter = letter_at({column, row});
      const bool disc = letter != fen_letter(std::nullopt);
      if (disc && gap > 0) text += std::to_string(gap);
      if (disc) text += letter;
      gap = disc ? 0 : gap + 1;
    }
    if (gap > 0) text += std::to_string(gap);
    if (row > 0) text += '/';
  }
  return text;
}

constexpr auto is_uci_cell = [](std::string_view word) { return is_one_of(word, " x o b "); };

bool resembles_uci(std::string_view text, Shape shape) {
  if (made_of(text, "012,")) return std::ranges::count(text, ',') == shape.cells();
  if (!has_any_of(text, "xob") || has_any_of(text, "\n.[|")) return false;
  return std::ranges::count_if(words_of(text, separators), is_uci_cell) > shape.cells() / 2;
}

// Maybe the row's number, then the cells, then maybe a label, which is for the first player.
Entry read_uci(std::string_view text, const ReadOptions& options) {
  std::vector<std::string_view> words = words_of(text, separators);
  if (std::ranges::none_of(words, is_uci_cell)) {
    throw Error("exports of UCI rows differ in their numeric coding; use x, o and b");
  }
  if (made_of(words.front(), digits)) words.erase(words.begin());
  Claim claim;
  if (std::ssize(words) > options.shape.cells() && !is_uci_cell(words.back())) {
    claim = read_claim(words.back(), options.shape);
    if (claim.score) throw Error("exports differ in their numeric coding; use win, draw and loss");
    words.pop_back();
  }
  Discs discs;
  for (const std::string_view word : words) {
    if (!is_uci_cell(word)) throw refusal("the cell {} is not x, o or b", quoted(word));
    discs.emplace_back();
    if (word != "b") discs.back() = word == "x" ? Player::first : Player::second;
  }
  Game game(options.shape, discs);
  const int sign = game.to_move() == Player::first ? 1 : -1;
  if (claim.outcome) claim.outcome = Score(sign * static_cast<int>(*claim.outcome)).outcome();
  return {std::move(game), claim};
}

}  // namespace connectk::notation
