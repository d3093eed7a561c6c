#include "solver/classic/classic.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <span>
#include <utility>

#include <connectk/position.hpp>

#include "core/with_geometry.hpp"
#include "solver/classic/table.hpp"

namespace connectk::solver {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int loss = -1;
constexpr int draw = 0;
constexpr int win = 1;

// The scores that the window's outcomes stand for.
Bounds bounds_of(Window window, Shape shape) {
  const Score best = Score::win_on_move(1, shape);
  return {window.lower == loss ? -best : Score(window.lower),
          window.upper == win ? best : Score(window.upper)};
}

template <class G>
class ClassicSearch {
  using Board = typename G::Board;
  using HistoryTable = std::array<std::int64_t, Board::size>;  // For each cell, by its bit.

 public:
  ClassicSearch(const G& geometry, std::uint64_t memory, const SolveOptions& options)
      : geometry_(geometry), options_(options), table_(memory, options.stop) {
    // Until there is some history, a cell is as good as the lines through it are many.
    geometry.all_cells().for_each([&](int bit) {
      const auto lines = std::ssize(geometry.lines().through(geometry.cell_of(bit)));
      for (HistoryTable& history : history_) history[bit] = lines;
    });
  }

  // The game is not over.
  Solution solve(const Game& game) {
    const Position<G> root(geometry_, game);
    if (root.winning_moves().any()) {
      ++nodes_;
      return solution({win, win});
    }
    try {
      const int value = search(root, loss, win);
      return solution({value, value});
    } catch (const Stopped&) {
      return solution({});
    }
  }

 private:
  struct Stopped {};

  static constexpr std::uint64_t nodes_between_polls = 1 << 14;

  // The side to move has no win at once. A result at or below `alpha` is an upper bound, and one at
  // or above `beta` a lower bound.
  //
  // Forced moves are followed in a loop, with the position in registers: a call for each node would
  // halve the speed.
  [[gnu::always_inline]] int search(Position<G> position, int alpha, int beta) {
    for (int sign = 1;; sign = -sign) {
      if (nodes_++ % nodes_between_polls == 0) poll();
      const Board moves = position.safe_moves();
      if (moves.none()) return sign * loss;
      // The opponent cannot win with the reply to a safe move, and after that the board is full.
      if (position.ply() >= geometry_.cells() - 2) return draw;
      if (moves.several()) return sign * recall_or_search(position, moves, alpha, beta);
      position.play(moves);
      alpha = -std::exchange(beta, -alpha);
    }
  }

  int recall_or_search(Position<G> position, Board moves, int alpha, int beta) {
    const Board key = key_of(position);
    auto& bucket = table_.bucket_of(key);
    Window known = bucket.find(key);
    if (known.lower >= beta || known.lower == known.upper) return known.lower;
    if (known.upper <= alpha) return known.upper;
    alpha = std::max(alpha, known.lower);
    beta = std::min(beta, known.upper);

    const std::uint64_t nodes_before = nodes_;
    const int value = best_of(position, moves, alpha, beta);
    if (value > alpha) known.lower = value;
    if (value < beta) known.upper = std::max(value, known.lower);
    bucket.store(key, known, nodes_ - nodes_before);
    return value;
  }

  int best_of(const Position<G>& position, Board moves, int alpha, int beta) {
    HistoryTable& history = history_[index_of(player_at(position.ply()))];
    std::array<int, G::max_width> bits;
    int count = 0;
    moves.for_each([&](int bit) {
      bits[count++] = bit;
      __builtin_prefetch(&table_.bucket_of(after(position, Board::single(bit)).key()));
    });

    int best = loss;
    for (int tried = 0; tried < count; ++tried) {
      const int bit = take_best(std::span(bits).subspan(tried, count - tried), history);
      const Position<G> next = after(position, Board::single(bit));
      best = std::max(best, -search(next, -beta, -std::max(alpha, best)));
      if (best >= beta) {
        // The history heuristic: the move that refutes takes a point from each that failed to.
        for (int i = 0; i < tried; ++i) --history[bits[i]];
        history[bit] += tried;
        break;
      }
    }
    return best;
  }

  // Brings the cell of most merit to the front. Most nodes need only one, so a sort would be waste.
  static int take_best(std::span<int> bits, const HistoryTable& history) {
    std::size_t best = 0;
    std::int64_t most = history[bits[0]];
    for (std::size_t i = 1; i < bits.size(); ++i) {
      best = history[bits[i]] > most ? i : best;
      most = std::max(most, history[bits[i]]);
    }
    std::swap(bits[0], bits[best]);
    return bits[0];
  }

  static Position<G> after(Position<G> position, Board move) {
    position.play(move);
    return position;
  }

  // Mirror images share an entry only early in the game, where a search often meets both.
  Board key_of(const Position<G>& position) const {
    const Board key = position.key();
    return position.ply() < geometry_.cells() / 4 ? std::min(key, geometry_.mirror(key)) : key;
  }

  void poll() {
    const Clock::time_point now = Clock::now();
    const bool late = options_.time_limit && now - started_ >= *options_.time_limit;
    if (late || options_.stop.stop_requested()) throw Stopped();
    if (!options_.on_progress || now - reported_ < std::chrono::milliseconds(200)) return;
    reported_ = now;
    options_.on_progress(solution({}));
  }

  Solution solution(Window window) const {
    return {.bounds = bounds_of(window, geometry_.shape()),
            .nodes = nodes_,
            .time = Clock::now() - started_};
  }

  const G& geometry_;
  const SolveOptions& options_;
  ClassicTable<Board> table_;
  std::array<HistoryTable, 2> history_{};
  std::uint64_t nodes_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point reported_ = started_;
};

}  // namespace

Solution solve_classic(const Game& game, std::uint64_t memory, const SolveOptions& options) {
  if (game.over()) return {.bounds = {final_score(game), final_score(game)}};
  return with_geometry(game.shape(), [&](const auto& geometry) {
    return ClassicSearch(geometry, memory, options).solve(game);
  });
}

}  // namespace connectk::solver
