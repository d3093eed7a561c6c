#include "analysis/history.hpp"

#include <algorithm>
#include <string>
#include <unordered_set>
#include <vector>

namespace connectk::analysis {
namespace {

// More than the ways to fill the columns of most 7x6 positions, of which a search meets very few.
constexpr std::size_t most_dead_ends = 200'000;

// Lifts discs off the board, by turns. The board has no line, so neither has any part of it.
class MoveOrderSearch {
 public:
  explicit MoveOrderSearch(const Game& game) : game_(game) {
    for (int column = 0; column < game.shape().width(); ++column) {
      heights_ += static_cast<char>(game.height_of(Column(column)));
    }
  }

  // Fills moves[0..discs) unless it fails.
  bool unwind(int discs, std::vector<Column>& moves) {
    if (discs == 0) return true;
    if (dead_ends_.size() >= most_dead_ends || dead_ends_.contains(heights_)) return false;
    for (const int column : topped_by(player_at(discs - 1))) {
      moves[discs - 1] = Column(column);
      --heights_[column];
      if (unwind(discs - 1, moves)) return true;
      ++heights_[column];
    }
    dead_ends_.insert(heights_);
    return false;
  }

 private:
  // The tallest first, since a tall column that is left until last leaves no choice.
  std::vector<int> topped_by(Player player) const {
    std::vector<int> columns;
    for (int column = 0; column < std::ssize(heights_); ++column) {
      const int top = heights_[column] - 1;
      if (top >= 0 && game_.at({column, top}) == player) columns.push_back(column);
    }
    std::ranges::sort(columns, {},
                      [&](int column) { return std::pair(-heights_[column], column); });
    return columns;
  }

  const Game& game_;
  std::string heights_;  // A byte a column.
  std::unordered_set<std::string> dead_ends_;
};

}  // namespace

Game with_history(const Game& game) {
  std::vector<Column> moves(game.ply());
  if (game.setup().empty() || !MoveOrderSearch(game).unwind(game.ply(), moves)) return game;
  Game replay(game.shape());
  for (const Column column : moves) replay.play(column);
  return replay;
}

}  // namespace connectk::analysis
