#include "agents/search/perceived_board.hpp"

#include <algorithm>

namespace connectk {
namespace {

// By the number of discs that a line lacks; the last serves for any more.
constexpr std::array line_worth{0, 16, 8, 3, 1};
constexpr int timely_threat_worth = 30;

}  // namespace

PerceivedBoard::PerceivedBoard(const Game& game, const std::function<bool(Line)>& overlooks)
    : shape_(game.shape()),
      lines_(game.lines()),
      ply_(game.ply()),
      windows_(lines_.size()),
      threats_(shape_.cells()) {
  for (int column = 0; column < shape_.width(); ++column) {
    heights_[column] = game.height_of(Column(column));
    for (int row = 0; row < shape_.height(); ++row) {
      falls_to_.push_back(player_at(shape_.cells() - shape_.height() + row));
    }
  }
  for (int id = 0; id < lines_.size(); ++id) {
    Window& window = windows_[id];
    window.seen[index_of(opponent(to_move()))] = !overlooks(lines_[id]);
    for (int n = 0; n < shape_.k(); ++n) {
      const Cell cell = lines_[id].cell(n);
      if (const std::optional<Player> disc = game.at(cell)) {
        ++window.discs[index_of(*disc)];
      } else {
        window.holes += shape_.index_of(cell);
      }
    }
    count(window, 1);
  }
}

void PerceivedBoard::play(Column column) {
  change(landing(column), to_move(), 1);
  ++heights_[column.index()];
  ++ply_;
}

void PerceivedBoard::undo(Column column) {
  --ply_;
  --heights_[column.index()];
  change(landing(column), to_move(), -1);
}

void PerceivedBoard::change(Cell cell, Player player, int sign) {
  for (const LineId line : lines_.through(cell)) {
    Window& window = windows_[line];
    count(window, -1);
    window.discs[index_of(player)] += sign;
    window.holes -= sign * shape_.index_of(cell);
    count(window, 1);
  }
}

void PerceivedBoard::count(const Window& window, int sign) {
  if ((window.discs[0] > 0) == (window.discs[1] > 0)) return;
  const Player owner = window.discs[0] > 0 ? Player::first : Player::second;
  if (!window.seen[index_of(owner)]) return;
  const int lacking = shape_.k() - window.discs[index_of(owner)];
  int worth = line_worth[std::min<std::size_t>(lacking, line_worth.size() - 1)];
  if (lacking == 1) {
    int& threats = threats_[window.holes][index_of(owner)];
    // A cell is won once, however many lines it completes.
    const bool alone = threats == (sign > 0 ? 0 : 1);
    if (alone && falls_to_[window.holes] == owner) worth += timely_threat_worth;
    threats += sign;
  }
  balance_ += owner == Player::first ? sign * worth : -sign * worth;
}

}  // namespace connectk
