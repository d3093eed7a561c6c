#include "analysis/threat_search.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "agents/search/lane_board.hpp"
#include "agents/search/tactics.hpp"

namespace connectk::analysis {
namespace {

// Both sides play only safe moves, so the side to move never has a win at once.
class ThreatSearch {
 public:
  ThreatSearch(const Game& game, Attack most, Budget budget)
      : board_(game), most_(most), budget_(std::move(budget)) {}

  std::optional<std::vector<Column>> run(std::span<const Column> first_moves) {
    std::vector<Column> line;
    std::optional<Found> next = shortest(first_moves, most_);
    while (next) {
      line.push_back(next->column);
      const std::optional<Attack> rest = left_after(next->column, next->attack);
      board_.play(next->column);
      if (!rest || board_.safe_moves().none()) return line;
      const auto [defence, answer] = best_defence(*rest);
      line.push_back(defence);
      board_.play(defence);
      next = answer;
    }
    return std::nullopt;
  }

 private:
  struct Found {
    Column column;
    Attack attack;
  };

  ColumnList safe_moves() const { return list_of(board_.safe_moves(), board_.shape()); }
  bool is_threatened() const { return board_.their_threats().playable.any(); }

  template <class Look>
  auto after(Column column, Look look) {
    const LaneBoard::AllThreats threats = board_.threats();
    board_.play(column);
    const auto found = look();
    board_.undo(column, threats);
    return found;
  }

  // Nothing if the attack has no room for such a move.
  std::optional<Attack> left_after(Column column, Attack attack) {
    const bool is_free = is_threatened() && attack.quiet < most_.quiet;
    if (!is_free && !after(column, [&] { return is_threatened(); })) --attack.quiet;
    --attack.moves;
    return attack.quiet < 0 ? std::nullopt : std::optional(attack);
  }

  bool wins_with(Column column, Attack attack) {
    const std::optional<Attack> rest = left_after(column, attack);
    return rest && after(column, [&] {
             if (board_.safe_moves().none()) return is_threatened();
             if (rest->moves == 0 || spent()) return false;
             return std::ranges::all_of(safe_moves(), [&](Column defence) {
               return after(defence, [&] { return wins(*rest); });
             });
           });
  }

  bool wins(Attack attack) {
    return std::ranges::any_of(safe_moves(),
                               [&](Column column) { return wins_with(column, attack); });
  }

  template <class Columns>
  std::optional<Found> shortest(const Columns& columns, Attack most) {
    for (Attack attack{1, most.quiet}; attack.moves <= most.moves; ++attack.moves) {
      for (const Column column : columns) {
        if (board_.safe_moves().test(column.index()) && wins_with(column, attack)) {
          return Found{column, attack};
        }
      }
    }
    return std::nullopt;
  }

  // The one that holds out longest, with its answer. A threat in return would only put that off.
  std::pair<Column, std::optional<Found>> best_defence(Attack attack) {
    std::pair<Column, std::optional<Found>> best;
    std::pair<bool, int> most;
    for (const Column defence : safe_moves()) {
      const auto answer = after(defence, [&] { return shortest(safe_moves(), attack); });
      if (!answer) return {defence, std::nullopt};
      const std::pair merit(!after(defence, [&] { return is_threatened(); }), answer->attack.moves);
      if (merit > most) {
        most = merit;
        best = {defence, answer};
      }
    }
    return best;
  }

  bool spent() {
    const bool is_due = nodes_++ % 256 == 0;
    if (is_due && (nodes_ > budget_.work() || budget_.interrupted())) spent_ = true;
    return spent_;
  }

  LaneBoard board_;
  Attack most_;
  Budget budget_;
  std::uint64_t nodes_ = 0;
  bool spent_ = false;
};

}  // namespace

std::optional<std::vector<Column>> find_attack(const Game& game,
                                               std::span<const Column> first_moves, Attack most,
                                               const Budget& budget) {
  return ThreatSearch(game, most, budget).run(first_moves);
}

}  // namespace connectk::analysis
