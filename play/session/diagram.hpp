// Boards to be drawn, as plain data: a game's, and the small ones that explain the rules.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <connectk/game.hpp>

namespace connectk::play {

struct Square {
  std::optional<Player> checker;
  bool marked = false;  // A checker in a winning line, or an empty cell that one falls through.
};

class Diagram {
 public:
  Diagram(int width, int height, std::string_view caption = "");

  // With the winning cells marked.
  explicit Diagram(const Game& game);

  int width() const { return width_; }
  int height() const { return height_; }
  std::string_view caption() const { return caption_; }

  Square& operator[](Cell cell) { return squares_[cell.column * height_ + cell.row]; }
  Square operator[](Cell cell) const { return squares_[cell.column * height_ + cell.row]; }

 private:
  int width_;
  int height_;
  std::string_view caption_;
  std::vector<Square> squares_;
};

// A drop, then a line of k in each direction that has room for one. None is larger than the board.
std::vector<Diagram> rule_diagrams(Shape shape);

}  // namespace connectk::play
