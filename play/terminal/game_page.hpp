// Where things stand on the screen during a game. From the top: the players, the pointer, the
// board at the largest scale that fits, the message and the buttons. Each part is drawn alone.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "play/session/session.hpp"
#include "play/terminal/front_end.hpp"
#include "play/terminal/picture.hpp"
#include "play/terminal/screen.hpp"

namespace connectk::play {

// Made anew for each use, since the window may change its size at any time.
class GamePage {
 public:
  static Point least_size(Shape shape, int window_width);

  // The screen must have the least size.
  GamePage(Screen& screen, const Session& session);

  void draw_players();
  void draw_board();
  void draw_cell(Cell cell, Square square);
  void draw_pointer(Column column);
  // Values take the row right under the columns' numbers.
  void draw_message(std::string_view message, const std::vector<ColumnValue>& values);
  void draw_buttons();

  // Anywhere in or above the column.
  std::optional<Column> column_at(Point point) const;
  std::optional<char> button_at(Point point) const;

 private:
  void draw_values(const std::vector<ColumnValue>& values);
  Point corner_of(Cell cell) const;
  int message_top() const;
  int buttons_row() const;
  Row buttons_as_row() const;

  Screen& screen_;
  const Session& session_;
  Shape shape_;
  Scale scale_;
  Point origin_;  // The board's top left.
};

}  // namespace connectk::play
