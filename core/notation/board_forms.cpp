// The forms that give a board on one line: FEN, and a row of the UCI data set.
#include <algorithm>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/notation/forms.hpp"
#include "util/text.hpp"

namespace connectk::notation {
namespace {

std::optional<Player> fen_player(std::string_view letter) {
  if (letter == "r" || letter == "x") return Player::first;
  if (letter == "y" || letter == "o") return Player::second;
  return std::nullopt;
}

bool resembles_fen(std::string_view text, Shape shape) {
  const std::string_view board = text.substr(0, text.find(' '));
  return contains(board, "/") ||
         (shape.height() == 1 && made_of(board, "0123456789ryxo") && has_any_of(board, "rx"));
}

Discs fen_row(std::string_view text) {
  Discs cells;
  while (!text.empty()) {
    const std::string_view gap = text.substr(0, text.find_first_not_of(digits)).substr(0, 2);
    const std::string_view part = gap.empty() ? first_character(text) : gap;
    if (!gap.empty()) {
      cells.resize(cells.size() + std::stoi(std::string(gap)));
    } else if (fen_player(part)) {
      cells.push_back(fen_player(part));
    } else {
      throw Error(
          fmt::format("stray character {}; a FEN has r and y, or x and o, and numbers of "
                      "empty cells",
                      quoted(part)));
    }
    text.remove_prefix(part.size());
  }
  return cells;
}

// The board, then maybe the side to move and a move number, which adds nothing.
Entry read_fen(std::string_view text, const Dialect& dialect) {
  const Shape shape = dialect.shape;
  const std::vector<std::string_view> fields = words_of(text, " ");
  if (fields.size() > 3 || (fields.size() > 1 && !fen_player(fields[1])) ||
      (fields.size() > 2 && !made_of(fields[2], digits))) {
    throw Error("a FEN's board may be followed by the side to move and a move number, as in r 3");
  }
  const std::vector<std::string_view> rows = split(fields[0], '/');
  Discs cells;
  for (int index = 0; index < std::ssize(rows); ++index) {
    const Discs row = fen_row(rows[index]);
    if (std::ssize(row) != shape.width() || std::ssize(rows) != shape.height()) {
      throw Error(fmt::format("the FEN has {}, with {} in row {} from the top, but the game is {}",
                              counted(std::ssize(rows), "row"), counted(std::ssize(row), "cell"),
                              index + 1, describe(shape)));
    }
    cells.insert(cells.end(), row.begin(), row.end());
  }
  Game game = game_from_rows(cells, shape);
  if (fields.size() > 1 && fen_player(fields[1]) != game.to_move()) {
    throw Error(
        fmt::format("the FEN gives the move to {}, but after {} it is the other side's, "
                    "since r or x moves first",
                    fields[1], counted(game.ply(), "disc")));
  }
  return {std::move(game)};
}

bool is_uci_cell(std::string_view word) { return word == "x" || word == "o" || word == "b"; }

bool resembles_uci(std::string_view text, Shape shape) {
  if (!has_any_of(text, "xob") || contains(text, "\n")) return false;
  return std::ranges::count_if(words_of(text, separators), is_uci_cell) > shape.cells() / 2;
}

// The label is for the first player.
Entry read_uci(std::string_view text, const Dialect& dialect) {
  const Shape shape = dialect.shape;
  std::vector<std::string_view> words = words_of(text, separators);
  Claim claim;
  if (words.back().size() > 2 && made_of(words.back(), letters)) {
    claim = read_claim(words.back(), shape);
    words.pop_back();
  }
  Discs discs;
  for (const std::string_view word : words) {
    if (!is_uci_cell(word)) {
      throw Error(fmt::format("cell {} is {}, not x, o or b", discs.size() + 1, quoted(word)));
    }
    discs.push_back(fen_player(word));
  }
  Game game(shape, discs);
  if (claim.outcome && game.to_move() == Player::second) {
    claim.outcome = static_cast<Outcome>(-static_cast<int>(*claim.outcome));
  }
  return {std::move(game), claim};
}

}  // namespace

std::string format_fen(const Game& game) {
  std::string text;
  for (int row = game.shape().height() - 1; row >= 0; --row) {
    int gap = 0;
    for (int column = 0; column < game.shape().width(); ++column) {
      const std::optional<Player> disc = game.at({column, row});
      if (disc && gap > 0) text += std::to_string(gap);
      if (disc) text += disc == Player::first ? 'r' : 'y';
      gap = disc ? 0 : gap + 1;
    }
    if (gap > 0) text += std::to_string(gap);
    if (row > 0) text += '/';
  }
  return text;
}

constinit const Form fen_form{"a FEN", resembles_fen, read_fen};
constinit const Form uci_form{"a UCI row", resembles_uci, read_uci};

}  // namespace connectk::notation
