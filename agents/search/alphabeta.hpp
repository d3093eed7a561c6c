// Principal variation search over safe moves, deepened one ply at a time. A forced move costs no
// depth, and no move is ever searched less deeply than the rest. So a search of depth d sees every
// win up to d + 2 moves ahead, and that is what lets it tell a proven score from an estimate.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include <connectk/agent.hpp>
#include <connectk/position.hpp>

#include "agents/search/budget.hpp"
#include "agents/search/line_windows.hpp"
#include "agents/search/move_order.hpp"
#include "agents/search/tactics.hpp"
#include "agents/search/threat_parity.hpp"
#include "agents/search/value.hpp"
#include "agents/search/value_table.hpp"

namespace connectk {

struct AlphaBetaOptions {
  int depth = Shape::max_bits;
  Allowance allowance;  // Work is nodes.
};

template <class G>
class AlphaBeta final : public Agent {
 public:
  AlphaBeta(G geometry, const AlphaBetaOptions& options)
      : geometry_(std::move(geometry)),
        options_(options),
        windows_(geometry_.shape(), geometry_.lines()),
        parity_(geometry_),
        table_(table_bits(geometry_.shape(), options.depth)) {}

  // The windows point into the geometry.
  AlphaBeta(const AlphaBeta&) = delete;
  AlphaBeta& operator=(const AlphaBeta&) = delete;

  void start_game(std::uint64_t /*seed*/) override { table_.clear(); }

  Choice choose(const Game& game, const MoveLimits& limits) override {
    budget_ = Budget(options_.allowance, game, limits);
    const Position<G> root(geometry_, game);
    if (const std::optional<Choice> choice = choice_without_search(root)) return *choice;

    windows_.set_to(game);
    nodes_ = 0;
    stopped_ = false;
    Choice choice{.column = Column(ordered(root, root.safe_moves(), {}).begin()->cell.column)};
    for (int depth = 1; depth <= options_.depth && !choice.proven; ++depth) {
      const Best best = search_moves(root, root.safe_moves(), choice.column, depth,
                                     -value::infinite, value::infinite);
      // An unfinished round began with the last round's move, so any other has beaten that one.
      choice.column = best.column;
      if (stopped_) break;
      choice.depth = depth;
      choice.estimate = value::confidence(best.value);
      choice.proven = proven_by(best.value, root.ply() + depth + 2);
    }
    choice.nodes = nodes_;
    return choice;
  }

 private:
  using Board = typename G::Board;

  struct Best {
    Column column;
    int value = -value::infinite;
  };

  // A shallow search gets a table that it can fill, and long keys get fewer slots.
  static int table_bits(Shape shape, int depth) {
    return std::min(8 + depth, words_for(shape.width(), shape.height()) <= 2 ? 18 : 16);
  }

  // `horizon` is the last move of the game on which the search would have seen any win. One found
  // beyond it is real, but is exact only if the winner's turn before lies within it.
  std::optional<Score> proven_by(int found, int horizon) const {
    if (!value::is_decisive(found)) {
      return horizon >= geometry_.cells() ? std::optional(Score(0)) : std::nullopt;
    }
    if (value::last_move(found) - 2 > horizon) return std::nullopt;
    const Score win = Score::win_on_move(value::last_move(found), geometry_.shape());
    return found > 0 ? win : -win;
  }

  // A value outside the window is a bound. Once the search has stopped, it means nothing.
  int search(const Position<G>& position, int depth, int alpha, int beta) {
    if (!count_node() || position.full()) return 0;
    const Board threats = position.their_threats();
    const Board moves = position.safe_moves(threats);
    if (moves.none()) return -value::win_on_move(position.ply() + 2);

    const int quickest_win = value::win_on_move(position.ply() + 3);
    if (quickest_win <= alpha) return quickest_win;
    if (!moves.several()) {
      return search_move(position, geometry_.cell_of(moves.lowest()), depth, alpha, beta);
    }
    if (depth == 0) {
      return value::estimate(windows_.lead_of(player_at(position.ply())) +
                             parity_.lead(position, threats));
    }

    std::optional<Column> first;
    if (const Finding* known = table_.find(position.key())) {
      if (known->settles(depth, alpha, beta)) return known->value;
      first = Column(known->best_column);
    }
    const Best best = search_moves(position, moves, first, depth, alpha, beta);
    if (!stopped_) table_.store(position.key(), finding_of(best, depth, alpha, beta));
    return best.value;
  }

  Best search_moves(const Position<G>& position, Board moves, std::optional<Column> first,
                    int depth, int alpha, int beta) {
    Best best{.column = first.value_or(Column())};
    for (const auto& move : ordered(position, moves, first)) {
      // After the first move, a null window is enough to show that another is no better.
      const int scout = best.value == -value::infinite ? beta : alpha + 1;
      int found = search_move(position, move.cell, depth - 1, alpha, scout);
      if (found >= scout && found < beta) {
        found = search_move(position, move.cell, depth - 1, alpha, beta);
      }
      if (stopped_) break;
      if (found > best.value) best = {Column(move.cell.column), found};
      alpha = std::max(alpha, found);
      if (alpha >= beta) break;
    }
    return best;
  }

  // The value and the window are the mover's.
  int search_move(Position<G> position, Cell cell, int depth, int alpha, int beta) {
    const Player player = player_at(position.ply());
    position.play(Board::single(geometry_.bit_of(cell)));
    windows_.place(cell, player);
    const int found = -search(position, depth, -beta, -alpha);
    windows_.lift(cell, player);
    return found;
  }

  // After `first` come the moves that leave the most threats and do the most for the windows.
  MoveOrder<G::max_width> ordered(const Position<G>& position, Board moves,
                                  std::optional<Column> first) const {
    constexpr int threat_promise = 16;
    MoveOrder<G::max_width> order;
    for (const Column column : columns_of(geometry_, moves)) {
      const Board move = moves & geometry_.cells_in(column);
      const Cell cell{column.index(), move.lowest() - column.index() * geometry_.stride()};
      if (column == first) {
        order.add(cell, value::infinite);
      } else {
        const Board threats = position.threats_of(position.own() | move) & ~move;
        order.add(cell, threats.count() * threat_promise +
                            windows_.gain(cell, player_at(position.ply())));
      }
    }
    return order;
  }

  static Finding finding_of(Best best, int depth, int alpha, int beta) {
    Finding finding{.value = static_cast<std::int16_t>(best.value),
                    .depth = static_cast<std::int16_t>(depth),
                    .best_column = static_cast<std::uint8_t>(best.column.index())};
    if (best.value <= alpha) finding.bound = Finding::Bound::at_most;
    if (best.value >= beta) finding.bound = Finding::Bound::at_least;
    return finding;
  }

  // False once the budget is spent. Nodes take longer on more words, so the clock is read sooner.
  bool count_node() {
    constexpr int nodes_between_looks = std::max(1, 128 / (Board::words * Board::words));
    stopped_ = stopped_ || nodes_ >= budget_.work() ||
               (nodes_ % nodes_between_looks == 0 && budget_.interrupted());
    if (!stopped_) ++nodes_;
    return !stopped_;
  }

  G geometry_;
  AlphaBetaOptions options_;
  LineWindows windows_;
  ThreatParity<G> parity_;
  ValueTable<Board> table_;
  Budget budget_;
  std::uint64_t nodes_ = 0;
  bool stopped_ = false;
};

}  // namespace connectk
