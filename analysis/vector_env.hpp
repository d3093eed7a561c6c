// Many games that are stepped at once, for reinforcement learning. A board is shown to the side to
// move, an illegal move loses, and a finished game starts again in the same step. What happens
// depends on the seed and the moves alone, and not on the number of threads.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "analysis/board_batch.hpp"
#include "analysis/bot.hpp"
#include "util/random.hpp"

namespace connectk::analysis {

struct EnvOptions {
  // Against an opponent: whether the learner makes the first move of a game.
  enum class Side : std::uint8_t { first, second, random };

  BoardArray board;
  std::size_t count = 1;
  std::optional<BotEntry> opponent{};  // Its reply is part of a step. Without one, it is self-play.
  Side side = Side::first;
  std::vector<Game> starts{};  // Each game draws one; without any, it is the empty board.
  int threads = 1;
};

// Each has a row for each game.
struct StepArrays {
  std::int8_t* boards;
  bool* legal;
  float* rewards = nullptr;  // For the side that made the step's move.
  bool* ended = nullptr;
  std::int8_t* last_boards = nullptr;  // If wanted: the rows of the games that ended are written.
};

class VectorEnv {
 public:
  // With the same options, all that it takes to go on.
  struct State {
    std::vector<Game> games;
    std::uint64_t seed = 0;
    std::uint64_t steps = 0;
  };

  // Throws an Error if a start is over or on another board.
  explicit VectorEnv(EnvOptions options);

  const EnvOptions& options() const { return options_; }

  // Both throw an Error if the opponent fails. After that or a stop, only reset() goes on.
  void reset(std::optional<std::uint64_t> seed, const StepArrays& out, const std::stop_token& stop);
  void step(std::span<const std::int64_t> columns, const StepArrays& out,
            const std::stop_token& stop);

  // Nothing unless it is ready for a step.
  std::optional<State> state() const;
  void restore(const State& state);

 private:
  template <class Work>
  void for_each_game(const StepArrays& out, const std::stop_token& stop, Work work);
  void load_opponents();
  Random random_for(std::size_t game) const;
  void restart(std::size_t game, int worker);
  Column reply_in(std::size_t game, int worker, std::uint64_t seed);
  void step_game(std::size_t game, int worker, std::int64_t column, const StepArrays& out);

  EnvOptions options_;
  BoardBatch boards_;
  BoardBatch starts_;
  std::uint64_t seed_ = 0;
  std::uint64_t steps_ = 0;  // With the resets.
  bool ready_ = false;

  // Only against an opponent, which is shown whole games.
  AgentRegistry registry_;
  std::stop_source halt_;
  std::vector<Bot> opponents_;  // One for each thread.
  std::vector<Game> games_;
};

}  // namespace connectk::analysis
