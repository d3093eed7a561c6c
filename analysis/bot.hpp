// An agent outside a tournament. Whatever it does wrong comes back as a Forfeit, and it starts anew
// for its next game.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include <connectk/registry.hpp>

namespace connectk::analysis {

struct BotEntry {
  std::string name;
  AgentSpec spec;
  // Without one, a built-in agent has no clock, and an external bot has what a tournament gives it.
  std::optional<std::chrono::nanoseconds> move_time;
};

// An agent as the user wrote it. `perfect` would never finish on most boards, so there it has
// `patience` for a move, unless it is given a time.
BotEntry bot_entry(std::string_view text, Shape shape,
                   std::optional<std::chrono::nanoseconds> move_time,
                   std::chrono::nanoseconds patience);

class Bot {
 public:
  // Checks the entry, but starts nothing. The registry must outlive the bot.
  Bot(BotEntry entry, Shape shape, const AgentRegistry& registry, const std::stop_token& stop);

  std::optional<std::chrono::nanoseconds> move_time() const { return limits_.move_time; }

  // Throws an Error, with the bot's last output, if it cannot be started. start_game() calls it
  // when it has to.
  void load();

  // Both throw a Forfeit, which after a crash has the bot's last output. A move is always legal,
  // and has its time.
  void start_game(std::uint64_t seed);
  Choice choose(const Game& game);

  // What its author should know, though it cost no game. Each is given once.
  std::vector<std::string> take_warnings();

 private:
  [[noreturn]] void blame_for_current_exception();

  BotEntry entry_;
  Shape shape_;
  const AgentRegistry& registry_;
  AgentTraits traits_;
  MoveLimits limits_;
  MoveLimits left_;  // In this game, once the overruns are paid for.
  std::unique_ptr<Agent> agent_;
};

// So many copies of one bot, all loaded unless it is stopped.
std::vector<Bot> load_bots(const BotEntry& entry, Shape shape, int count,
                           const AgentRegistry& registry, const std::stop_token& stop);

// Of all copies, without repeats.
std::vector<std::string> take_warnings(std::span<Bot> bots);

}  // namespace connectk::analysis
