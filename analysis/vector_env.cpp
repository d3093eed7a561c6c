#include "analysis/vector_env.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>

#include "util/parallel.hpp"

namespace connectk::analysis {
namespace {

EnvOptions checked(EnvOptions options) {
  const Shape shape = options.board.shape();
  for (std::size_t row = 0; const Game& start : options.starts) {
    if (start.shape() != shape || start.over()) {
      throw Error(fmt::format("row {}: a start must be an open game on {}", row, describe(shape)));
    }
    ++row;
  }
  if (options.starts.empty()) options.starts.emplace_back(shape);
  options.threads =
      static_cast<int>(std::min<std::size_t>(threads_or_all(options.threads), options.count));
  return options;
}

}  // namespace

VectorEnv::VectorEnv(EnvOptions options)
    : options_(checked(std::move(options))),
      boards_(options_.board, options_.count),
      starts_(options_.board, options_.starts.size()) {
  for (std::size_t n = 0; n < options_.starts.size(); ++n) starts_.assign(n, options_.starts[n]);
  if (options_.opponent) games_.assign(options_.count, options_.starts.front());
}

// A bot keeps its token, so those that were stopped are replaced.
void VectorEnv::load_opponents() {
  if (!options_.opponent || !opponents_.empty()) return;
  opponents_ = load_bots(*options_.opponent, options_.board.shape(), options_.threads, registry_,
                         halt_.get_token());
}

// Calls work(game, worker) on each, and shows its board.
template <class Work>
void VectorEnv::for_each_game(const StepArrays& out, const std::stop_token& stop, Work work) {
  ready_ = false;
  ++steps_;
  if (halt_.stop_requested()) {
    halt_ = {};
    opponents_.clear();
  }
  const std::stop_callback relay(stop, [this] { halt_.request_stop(); });
  load_opponents();

  const std::size_t size = options_.board.size();
  const std::size_t width = options_.board.shape().width();
  // An opponent's moves differ in cost, so its threads take them a few at a time.
  const std::size_t run = options_.opponent
                              ? std::max<std::size_t>(1, options_.count / 64 / options_.threads)
                              : (options_.count + options_.threads - 1) / options_.threads;
  const auto runs = static_cast<std::int64_t>((options_.count + run - 1) / run);
  run_jobs(runs, options_.threads, stop, [&](int worker, std::int64_t index) {
    const std::size_t end = std::min(options_.count, (index + 1) * run);
    for (std::size_t game = index * run; game < end; ++game) {
      work(game, worker);
      boards_.show(game, out.boards + game * size, out.legal + game * width,
                   (end - 1 - game) * width >= 32);
    }
  });
  ready_ = !stop.stop_requested();
}

void VectorEnv::reset(std::optional<std::uint64_t> seed, const StepArrays& out,
                      const std::stop_token& stop) {
  if (seed) {
    seed_ = *seed;
    steps_ = 0;
  }
  for_each_game(out, stop, [this](std::size_t game, int worker) { restart(game, worker); });
}

void VectorEnv::step(std::span<const std::int64_t> columns, const StepArrays& out,
                     const std::stop_token& stop) {
  if (!ready_) throw Error("the games must be reset before a step, and after one that failed");
  for_each_game(out, stop,
                [&](std::size_t game, int worker) { step_game(game, worker, columns[game], out); });
}

inline void VectorEnv::step_game(std::size_t game, int worker, std::int64_t column,
                                 const StepArrays& out) {
  const int cells = options_.board.shape().cells();
  const Player mover = player_at(boards_.ply(game));
  int reward = -1;
  if (boards_.has_room(game, column)) reward = boards_.drop(game, static_cast<int>(column)) ? 1 : 0;
  if (options_.opponent && reward == 0 && boards_.ply(game) < cells) {
    games_[game].play(Column(static_cast<int>(column)));
    const Column reply = reply_in(game, worker, ~random_for(game).next());
    games_[game].play(reply);
    reward = boards_.drop(game, reply.index()) ? -1 : 0;
  }
  out.rewards[game] = static_cast<float>(reward);
  out.ended[game] = reward != 0 || boards_.ply(game) == cells;
  if (!out.ended[game]) return;
  if (out.last_boards) {
    const Player viewer = options_.opponent ? mover : player_at(boards_.ply(game));
    std::ranges::copy(boards_.view(game, viewer), out.last_boards + game * options_.board.size());
  }
  restart(game, worker);
}

Random VectorEnv::random_for(std::size_t game) const {
  return Random(Random::derive(Random::derive(seed_, steps_), game));
}

void VectorEnv::restart(std::size_t game, int worker) {
  Random random = random_for(game);
  const std::size_t start = random.below(static_cast<int>(options_.starts.size()));
  boards_.assign(game, starts_, start);
  if (!options_.opponent) return;
  games_[game] = options_.starts[start];
  using Side = EnvOptions::Side;
  if (options_.side == Side::first || (options_.side == Side::random && random.below(2) == 0))
    return;
  const Column opening = reply_in(game, worker, random.next());
  games_[game].play(opening);
  // If that would leave the learner nothing to play, the learner has the start itself.
  if (games_[game].over()) {
    games_[game].undo();
  } else {
    boards_.drop(game, opening.index());
  }
}

// One agent serves many games by turns, so to it each move is a new game.
Column VectorEnv::reply_in(std::size_t game, int worker, std::uint64_t seed) {
  try {
    opponents_[worker].start_game(seed);
    return opponents_[worker].choose(games_[game]).column;
  } catch (const Forfeit& forfeit) {
    throw forfeit.at(
        fmt::format("row {}: the opponent failed after {}", game, format_position(games_[game])));
  }
}

std::optional<VectorEnv::State> VectorEnv::state() const {
  if (!ready_) return std::nullopt;
  State state{games_, seed_, steps_};
  for (std::size_t game = state.games.size(); game < options_.count; ++game) {
    state.games.push_back(options_.board.read(boards_.view(game, player_at(boards_.ply(game)))));
  }
  return state;
}

void VectorEnv::restore(const State& state) {
  const auto fits = [&](const Game& game) {
    return game.shape() == options_.board.shape() && !game.over();
  };
  if (state.games.size() != options_.count || !std::ranges::all_of(state.games, fits)) {
    throw Error("these are not the games of this environment");
  }
  for (std::size_t game = 0; game < options_.count; ++game) boards_.assign(game, state.games[game]);
  if (options_.opponent) games_ = state.games;
  seed_ = state.seed;
  steps_ = state.steps;
  ready_ = true;
}

}  // namespace connectk::analysis
