// Proven values, on Pascal Pons's scale: 0 is a draw, and a win on move n of the game is worth
// (cells + 2 - n) / 2 to the winner and the negative to the loser. An estimate is never a Score.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include <connectk/game.hpp>
#include <connectk/shape.hpp>

namespace connectk {

enum class Outcome : std::int8_t { loss = -1, draw = 0, win = 1 };

class Score {
 public:
  constexpr Score() = default;  // A draw.
  constexpr explicit Score(int value) : value_(value) {}

  // The winner's score, when move `n` of the game (from 1 to the number of cells) wins it.
  static constexpr Score win_on_move(int n, Shape shape) {
    return Score((shape.cells() + 2 - n) / 2);
  }

  constexpr int value() const { return value_; }
  constexpr Outcome outcome() const {
    if (value_ == 0) return Outcome::draw;
    return value_ > 0 ? Outcome::win : Outcome::loss;
  }

  // The number of the game's last move under perfect play, if this is `player`'s score.
  constexpr int last_move(Player player, Shape shape) const {
    if (value_ == 0) return shape.cells();
    const Player winner = value_ > 0 ? player : opponent(player);
    const int latest = shape.cells() + 2 - 2 * (value_ > 0 ? value_ : -value_);
    return player_at(latest - 1) == winner ? latest : latest - 1;
  }

  friend constexpr Score operator-(Score score) { return Score(-score.value_); }
  friend constexpr auto operator<=>(Score, Score) = default;

 private:
  int value_ = 0;
};

// The score of a finished game, for the side that would move next.
Score final_score(const Game& game);

// "win", "draw" or "loss".
std::string_view name_of(Outcome outcome);

// "win in 5", "draw" or "loss in 3" for the side to move, counting the winner's own moves; just
// the outcome if the game is over.
std::string describe(Score score, const Game& game);

}  // namespace connectk
