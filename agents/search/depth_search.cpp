#include "agents/search/depth_search.hpp"

#include <algorithm>
#include <bit>

namespace connectk {
namespace {

constexpr int most_selective_reduction = 3;

Finding finding_of(DepthSearch::Best best, int depth, int alpha, int beta) {
  Finding finding{.value = static_cast<std::int16_t>(best.value),
                  .depth = static_cast<std::int16_t>(depth),
                  .best_column = static_cast<std::uint8_t>(best.column.index())};
  if (best.value <= alpha) finding.bound = Finding::Bound::at_most;
  if (best.value >= beta) finding.bound = Finding::Bound::at_least;
  return finding;
}

int digits_of(int n) { return static_cast<int>(std::bit_width(static_cast<unsigned>(n))); }

}  // namespace

DepthSearch::DepthSearch(const Game& game, Evaluation& evaluation, ValueTable& table,
                         bool selective)
    : board_(game),
      key_(game),
      evaluation_(evaluation),
      table_(table),
      most_reduction_(selective ? most_selective_reduction : 0) {
  evaluation_.windows().set_to(game);
}

DepthSearch::Best DepthSearch::best_of(ColumnSet moves, Column first, int depth,
                                       const Budget& budget) {
  budget_ = budget;
  last_node_ = nodes_ + budget.work();
  return search_moves(moves, first, depth, -value::infinite, value::infinite);
}

// `horizon` is the last move of the game on which the search would have seen any win. One found
// beyond it is real, but is exact only if the winner's turn before lies within it.
std::optional<Score> DepthSearch::proven_by(int found, int depth) const {
  const int horizon = board_.ply() + (depth + most_reduction_) / (1 + most_reduction_) + 2;
  if (!value::is_decisive(found)) {
    return horizon >= board_.shape().cells() ? std::optional(Score(0)) : std::nullopt;
  }
  if (value::last_move(found) - 2 > horizon) return std::nullopt;
  const Score win = Score::win_on_move(value::last_move(found), board_.shape());
  return found > 0 ? win : -win;
}

// A value outside the window is a bound. Once the search has stopped, it means nothing.
int DepthSearch::search(int depth, int alpha, int beta) {
  if (!count_node() || board_.full()) return 0;
  const ColumnSet moves = board_.safe_moves();
  if (moves.none()) return -value::win_on_move(board_.ply() + 2);

  const int quickest_win = value::win_on_move(board_.ply() + 3);
  if (quickest_win <= alpha) return quickest_win;
  if (!moves.several()) {
    const Column forced(moves.lowest());
    const LaneBoard::AllThreats threats = board_.threats();
    play(forced);
    const int found = -search(depth, -beta, -alpha);
    undo(forced, threats);
    return found;
  }
  if (depth == 0) return evaluation_.lead(board_);

  std::optional<Column> first;
  if (const std::optional<Finding> known = table_.find(key_)) {
    if (known->settles(depth, alpha, beta)) return known->value;
    first = Column(known->best_column);
  }
  const Best best = search_moves(moves, first, depth, alpha, beta);
  if (!stopped_) table_.store(key_, finding_of(best, depth, alpha, beta));
  return best.value;
}

DepthSearch::Best DepthSearch::search_moves(ColumnSet moves, std::optional<Column> first, int depth,
                                            int alpha, int beta) {
  const LaneBoard::AllThreats threats = board_.threats();
  Best best{.column = first.value_or(Column())};
  int tried = 0;
  for (const auto& move : evaluation_.ordered(board_, moves, first)) {
    play(move.column);
    const int found = tried == 0 ? -search(depth - 1, -beta, -alpha)
                                 : search_later_move(tried, depth, alpha, beta);
    undo(move.column, threats);
    if (stopped_) break;
    ++tried;
    if (found > best.value) best = {move.column, found};
    alpha = std::max(alpha, found);
    if (alpha >= beta) break;
  }
  return best;
}

// For the player who has just made the move. It is most likely no better than an earlier one, which
// a null window is enough to show; and unless it forces the reply, so is less depth.
int DepthSearch::search_later_move(int tried, int depth, int alpha, int beta) {
  const int reduction =
      board_.their_threats().playable.any()
          ? 0
          : std::min({digits_of(tried) * digits_of(depth) / 3, most_reduction_, depth - 1});
  int found = -search(depth - 1 - reduction, -alpha - 1, -alpha);
  if (found > alpha && reduction > 0) found = -search(depth - 1, -alpha - 1, -alpha);
  if (found > alpha && found < beta) found = -search(depth - 1, -beta, -alpha);
  return found;
}

void DepthSearch::play(Column column) {
  key_.flip(board_.landing(column), board_.to_move());
  evaluation_.windows().place(board_.landing(column), board_.to_move());
  board_.play(column);
}

void DepthSearch::undo(Column column, const LaneBoard::AllThreats& before) {
  board_.undo(column, before);
  evaluation_.windows().lift(board_.landing(column), board_.to_move());
  key_.flip(board_.landing(column), board_.to_move());
}

// False once the budget is spent.
bool DepthSearch::count_node() {
  constexpr int nodes_between_looks = 32;
  stopped_ = stopped_ || nodes_ == last_node_ ||
             (nodes_ % nodes_between_looks == 0 && budget_.interrupted());
  if (!stopped_) ++nodes_;
  return !stopped_;
}

}  // namespace connectk
