// An agent that a person brings to play against. It is started anew after any fault, so its author
// can mend it in mid-game. It takes one call at a time.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>

#include "analysis/bot.hpp"

namespace connectk::play {

class OwnBot {
 public:
  // Throws an Error unless `agent` names one. Without a move time, an agent that needs a clock has
  // that of the levels, and a Kaggle bot has Kaggle's.
  OwnBot(std::string_view agent, std::optional<std::chrono::nanoseconds> move_time);

  // Short enough for a seat.
  const std::string& name() const { return entry_.name; }

  // Shows early whether the bot starts, by an Error that says why not.
  void load(Shape shape, const std::stop_token& stop);

  // Throws an Error with the bot's last output if it crashes, is late or plays no legal move. A
  // game that does not follow from its last move is a new one to the bot, with this seed.
  Choice choose(const Game& game, std::uint64_t seed, const std::stop_token& stop);

  // What its author should know, though it cost no game.
  const std::set<std::string>& warnings() const { return warnings_; }

 private:
  template <class Call>
  void with_bot(Shape shape, const std::stop_token& stop, Call call);

  AgentRegistry registry_;
  analysis::BotEntry entry_;
  std::stop_source stop_;  // A bot keeps one token for life, and so ends with the first stop.
  std::optional<analysis::Bot> bot_;
  Game last_;  // After its last move.
  std::set<std::string> warnings_;
};

}  // namespace connectk::play
