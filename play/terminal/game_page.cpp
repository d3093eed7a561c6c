#include "play/terminal/game_page.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

namespace connectk::play {
namespace {

constexpr int rows_above = 2;  // The players and the pointer.
constexpr int default_width = 80;

// A key that can also be clicked.
struct Button {
  char key;
  std::string_view label;
};

// A narrow window breaks a message into more lines.
int message_rows(int width) { return width < default_width ? 3 : 2; }

Point size_at(Shape shape, Scale scale, int window_width) {
  return {board_width(shape.width(), scale),
          rows_above + board_height(shape.height(), scale) + message_rows(window_width) + 1};
}

Scale largest_scale(Shape shape, const Screen& screen) {
  const auto fits = [&](Scale scale) {
    const Point needed = size_at(shape, scale, screen.size().x);
    return needed.x <= screen.size().x && needed.y <= screen.size().y;
  };
  if (screen.capabilities().colour && screen.capabilities().unicode && fits(large_scale))
    return large_scale;
  return fits(medium_scale) ? medium_scale : small_scale;
}

std::vector<Button> buttons_for(const Game& game, int window_width) {
  if (game.over()) return {{'y', "play again"}, {'n', "stop"}, {'v', "review"}, {'u', "undo"}};
  std::vector<Button> buttons{{'u', "undo"},   {'r', "redo"},  {'h', "hint"},
                              {'v', "values"}, {'?', "rules"}, {'q', "quit"}};
  if (window_width < 44) buttons.erase(buttons.end() - 2);
  return buttons;
}

}  // namespace

Point GamePage::least_size(Shape shape, int window_width) {
  return size_at(shape, small_scale, window_width);
}

GamePage::GamePage(Screen& screen, const Session& session)
    : screen_(screen),
      session_(session),
      shape_(session.game().shape()),
      scale_(largest_scale(shape_, screen)) {
  const Point used = size_at(shape_, scale_, screen.size().x);
  origin_ = {(screen.size().x - used.x) / 2, (screen.size().y - used.y) / 2 + rows_above};
}

void GamePage::draw_players() {
  Row row;
  for (const Player player : {Player::first, Player::second}) {
    const Seat& seat = session_.seat(player);
    if (player == Player::second) row.push_back({"  vs  ", Style::dim});
    row.push_back(checker_badge(player, screen_.capabilities()));
    row.push_back({" " + seat.name, Style::bold});
    if (seat.level) row.push_back({fmt::format(" ({})", seat.level->name)});
  }
  screen_.put_centred(origin_.y - rows_above, row);
}

void GamePage::draw_board() {
  screen_.put(origin_, play::draw_board(Diagram(session_.game()), screen_.capabilities(), scale_));
}

void GamePage::draw_cell(Cell cell, Square square) {
  screen_.put(corner_of(cell), play::draw_cell(square, screen_.capabilities(), scale_));
}

void GamePage::draw_pointer(Column column) {
  screen_.erase_row(origin_.y - 1);
  if (session_.game().over()) return;
  Span pointer = checker_badge(session_.game().to_move(), screen_.capabilities());
  pointer.text = screen_.capabilities().unicode ? " ▼ " : " v ";
  if (session_.computer_to_move()) pointer.style = Style::dim;
  screen_.put({corner_of({column.index(), 0}).x + (scale_.width - 3) / 2, origin_.y - 1},
              Row{pointer});
}

void GamePage::draw_message(std::string_view message, const std::vector<ColumnValue>& values) {
  std::vector<std::string> lines = screen_.wrap(message, screen_.size().x);
  const int rows = message_rows(screen_.size().x);
  if (std::ssize(lines) > rows) {  // Long names leave no room for the message's own line ends.
    std::string flowing(message);
    std::ranges::replace(flowing, '\n', ' ');
    lines = screen_.wrap(flowing, screen_.size().x);
  }
  if (std::ssize(lines) < rows) lines.emplace(lines.begin());
  lines.resize(rows);
  const Style style = session_.game().over() ? Style::bold : Style::plain;
  for (int y = message_top(); const std::string& line : lines)
    screen_.put_centred(y++, {{line, style}});
  if (!values.empty()) draw_values(values);
}

void GamePage::draw_values(const std::vector<ColumnValue>& values) {
  screen_.erase_row(message_top());
  for (const ColumnValue& value : values) {
    const Span sign{fmt::format("{:^3}", value.sign), value.best ? Style::selected : Style::plain};
    screen_.put({corner_of({value.column.index(), 0}).x + (scale_.width - 3) / 2, message_top()},
                Row{sign});
  }
}

void GamePage::draw_buttons() { screen_.put_centred(buttons_row(), buttons_as_row()); }

std::optional<Column> GamePage::column_at(Point point) const {
  const int x = point.x - corner_of({0, 0}).x;
  if (x < 0 || x >= shape_.width() * scale_.width || point.y >= message_top()) return std::nullopt;
  return Column(x / scale_.width);
}

std::optional<char> GamePage::button_at(Point point) const {
  if (point.y != buttons_row()) return std::nullopt;
  const Row row = buttons_as_row();
  int x = (screen_.size().x - screen_.width_of(row)) / 2;
  if (point.x < x) return std::nullopt;
  for (auto span = row.begin();
       const Button& button : buttons_for(session_.game(), screen_.size().x)) {
    x += screen_.width_of(Row(span, span + 2));
    span += 2;
    if (point.x < x) return button.key;
  }
  return std::nullopt;
}

Point GamePage::corner_of(Cell cell) const {
  return {origin_.x + 1 + cell.column * scale_.width,
          origin_.y + (shape_.height() - 1 - cell.row) * scale_.height};
}

int GamePage::message_top() const { return origin_.y + board_height(shape_.height(), scale_); }
int GamePage::buttons_row() const { return message_top() + message_rows(screen_.size().x); }

// Two spans a button: its key and its label.
Row GamePage::buttons_as_row() const {
  const std::string_view gap = screen_.size().x < 56 ? " " : "   ";
  Row row;
  for (const Button& button : buttons_for(session_.game(), screen_.size().x)) {
    if (!row.empty()) row.back().text += gap;
    row.push_back({std::string(1, button.key), Style::bold});
    row.push_back({fmt::format(" {}", button.label), Style::dim});
  }
  return row;
}

}  // namespace connectk::play
