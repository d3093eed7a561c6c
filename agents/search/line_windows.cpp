#include "agents/search/line_windows.hpp"

#include <algorithm>

namespace connectk {
namespace {

// By the number of discs that the window lacks; the last serves for any more.
constexpr std::array<std::int16_t, 5> window_worth{0, 20, 10, 3, 1};

}  // namespace

LineWindows::LineWindows(Shape shape, LineTable lines) : lines_(lines), contents_(lines.size()) {
  for (int discs = 1; discs < std::min(shape.k(), base); ++discs) {
    const std::int16_t worth =
        window_worth[std::min<std::size_t>(shape.k() - discs, window_worth.size() - 1)];
    const int first_only = discs * disc_of(Player::first);
    const int second_only = discs * disc_of(Player::second);
    worth_[first_only] = worth;
    worth_[second_only] = static_cast<std::int16_t>(-worth);
  }
}

void LineWindows::set_to(const Game& game) {
  balance_ = 0;
  for (int id = 0; id < lines_.size(); ++id) {
    const auto part = [&](Player player) {
      return game.discs_on(static_cast<LineId>(id), player) * disc_of(player);
    };
    contents_[id] = static_cast<std::uint16_t>(part(Player::first) + part(Player::second));
    balance_ += worth_[contents_[id]];
  }
}

}  // namespace connectk
