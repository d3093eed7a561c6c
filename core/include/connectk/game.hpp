// A game and its referee. It takes only legal moves, and finds every win in the table of lines
// through the last disc. It starts from the empty board, or from one that was set up without its
// moves. Copies are independent and share the table.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <connectk/lines.hpp>
#include <connectk/shape.hpp>

namespace connectk {

enum class Result : std::uint8_t { open, first_wins, second_wins, draw };

constexpr Result win_for(Player player) {
  return player == Player::first ? Result::first_wins : Result::second_wins;
}

// What stands in each cell of a board, in the order of Shape::index_of().
using Discs = std::vector<std::optional<Player>>;

class Game {
 public:
  explicit Game(Shape shape = {});

  // Starts from these discs. Throws an Error if the cells are not the shape's, if a disc floats, if
  // the players cannot have taken turns to drop so many, or if play went on after a win. It does
  // not ask whether any order of moves leads there.
  Game(Shape shape, const Discs& setup);

  Shape shape() const { return shape_; }
  const LineTable& lines() const { return lines_; }

  // The number of discs on the board.
  int ply() const { return ply_; }
  Player to_move() const { return player_at(ply()); }

  // The board that the game started from, or no cells if that was empty; and the moves since then,
  // as a view that lasts until the game changes.
  const Discs& setup() const { return setup_; }
  std::span<const Column> moves() const { return moves_; }

  // The cell, the column and the line must be on the board.
  std::optional<Player> at(Cell cell) const { return discs_[shape_.index_of(cell)]; }
  int height_of(Column column) const { return heights_[column.index()]; }
  int discs_on(LineId line, Player player) const { return on_line_[line][index_of(player)]; }

  Result result() const { return result_; }
  bool over() const { return result_ != Result::open; }
  std::optional<Player> winner() const;

  // Every cell of every completed line, sorted; none unless the game is won.
  std::vector<Cell> winning_cells() const;
  std::optional<Cell> last_cell() const;  // Nothing before the first of moves().

  bool can_play(Column column) const {
    return !over() && column.index() >= 0 && column.index() < shape_.width() &&
           height_of(column) < shape_.height();
  }
  std::vector<Column> legal_moves() const;  // From the left; none once the game is over.

  // Whether a disc of `player` in this playable column would complete a line.
  bool would_win(Column column, Player player) const;

  // Returns where the disc landed. An illegal move throws an Error and changes nothing.
  Cell play(Column column);

  // Takes back the last move. Throws an Error if there is none.
  void undo();

 private:
  void put(Cell cell, Player player);
  void check_win(Player player) const;
  [[noreturn]] void refuse(Column column) const;

  Shape shape_;
  std::shared_ptr<const detail::LineStorage<>> line_storage_;  // Null for Connect Four.
  LineTable lines_;
  Discs discs_;
  std::vector<std::array<std::uint8_t, 2>> on_line_;
  std::array<std::uint8_t, Shape::max_side> heights_{};
  Discs setup_;
  std::vector<Column> moves_;
  int ply_ = 0;
  Result result_ = Result::open;
};

}  // namespace connectk
