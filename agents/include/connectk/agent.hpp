// What a bot is. It is shown the whole game on every move, so undo, openings and resuming need no
// protocol of their own. An agent plays one shape, and is used by one thread at a time.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include <connectk/error.hpp>
#include <connectk/game.hpp>
#include <connectk/score.hpp>

namespace connectk {

// A player's time for the rest of the game. The increment is added after each of its moves.
struct GameClock {
  std::chrono::nanoseconds left{};
  std::chrono::nanoseconds increment{};
};

// An agent keeps to these itself: nothing interrupts it, and no runner forfeits it for being late.
struct MoveLimits {
  std::optional<std::chrono::nanoseconds> move_time{};
  std::stop_token stop{};  // When it fires, the agent answers at once with its best move so far.
  std::array<std::optional<GameClock>, 2> clocks{};  // By index_of(Player).
  std::chrono::nanoseconds margin{};                 // How late an answer may be and still count.
  // What is left of the mover's bank for this game, from which time over `move_time` is taken.
  std::optional<std::chrono::nanoseconds> overage{};

  // The most that the player to move may take, not counting the margin. Nothing means no limit.
  std::optional<std::chrono::nanoseconds> time_allowed(const Game& game) const;

  // What it is wise to take: the move time, or a share of the clock if that is less. The share may
  // change between releases, but is never more than time_allowed().
  std::optional<std::chrono::nanoseconds> time_to_think(const Game& game) const;
};

// How a bot opens a file. `unknown` comes with no path, and says that its files cannot be seen.
enum class FileAccess : std::uint8_t { read, read_write, write, unknown };
using FileListener = std::function<void(const std::filesystem::path&, FileAccess)>;

// For starting a bot, and for getting it ready for each game.
struct LoadLimits {
  std::chrono::nanoseconds time = std::chrono::seconds(30);
  std::stop_token stop{};  // When it fires, loading is given up with an Error.
  // Hears of each file that the bot opens from now on, by its absolute path and on any thread.
  FileListener on_open{};
};

// A move, with what the agent knows of it. Values are for the player who makes it.
struct Choice {
  Column column{};
  std::optional<Score> proven{};     // The position's exact score, which the move keeps.
  std::optional<double> estimate{};  // From -1, a sure loss, to 1, a sure win.
  int depth = 0;                     // In plies; 0 if it does not say.
  std::uint64_t nodes = 0;           // Its work on this move, in a unit of its own.
  // The time to charge, from an agent that enforces the limits on a bot outside it. It leaves out
  // the caller's own delays, and a move that comes with it was in time.
  std::optional<std::chrono::nanoseconds> time{};
};

// How an agent says that it loses the game. Any other std::exception from it counts as a crash.
class Forfeit : public Error {
 public:
  enum class Cause : std::uint8_t { time, illegal, crash };

  Forfeit(Cause cause, const std::string& message) : Error(message, Kind::failure), cause_(cause) {}

  Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

// The calls come in this order: load() once, and for each game start_game(), then choose() on each
// of its turns.
class Agent {
 public:
  virtual ~Agent() = default;

  // Starts the bot and shakes hands, or throws an Error that says why not. The limits also hold for
  // each later start_game(), which loads the bot itself if it is not running, as after a Forfeit.
  virtual void load(const LoadLimits& /*limits*/) {}

  // Forgets earlier games, so that a game without a clock depends on nothing but this seed.
  virtual void start_game(std::uint64_t seed) = 0;

  // The game has the agent's shape and is not over. The column must be playable.
  virtual Choice choose(const Game& game, const MoveLimits& limits) = 0;

  // The last few kilobytes that the bot wrote since it was started, raw. It outlasts a failure.
  virtual std::string log() const { return {}; }
};

}  // namespace connectk
