// The board as one player takes it in. That player knows all of their own lines, but may overlook
// some of the opponent's, which then count for nothing and can never be completed.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include <connectk/game.hpp>

namespace connectk {

class PerceivedBoard {
 public:
  // For the side to move. The game must outlive this.
  PerceivedBoard(const Game& game, const std::function<bool(Line)>& overlooks);

  int ply() const { return ply_; }
  Player to_move() const { return player_at(ply_); }
  bool has_room(Column column) const { return heights_[column.index()] < shape_.height(); }

  // The column must have room.
  bool would_win(Column column, Player player) const {
    return threats_[shape_.index_of(landing(column))][index_of(player)] > 0;
  }

  // The worth of the lines that are still open to the side to move, less the opponent's.
  int lead() const { return to_move() == Player::first ? balance_ : -balance_; }

  void play(Column column);
  void undo(Column column);

 private:
  struct Window {
    std::array<int, 2> discs{};
    std::array<bool, 2> seen{true, true};
    int holes = 0;  // The sum of the empty cells' indexes, which is the last one's own.
  };

  Cell landing(Column column) const { return {column.index(), heights_[column.index()]}; }

  // `sign` is 1 to add, and -1 to take away.
  void change(Cell cell, Player player, int sign);
  void count(const Window& window, int sign);

  Shape shape_;
  LineTable lines_;
  int ply_;
  std::array<int, Shape::max_side> heights_{};
  std::vector<Window> windows_;
  std::vector<std::array<int, 2>> threats_;  // By cell and player: the lines that lack only it.
  std::vector<Player> falls_to_;             // By cell: who gets it if its column is filled last.
  int balance_ = 0;
};

}  // namespace connectk
