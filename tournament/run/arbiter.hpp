// Plays one game at a time, on one thread. An agent that throws, as an external bot does when it is
// late, or that makes an illegal move forfeits that game, and starts anew for its next.
#pragma once

#include <array>
#include <list>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include <connectk/agent.hpp>
#include <connectk/registry.hpp>

#include "agents/external_agent.hpp"
#include "core/game_record.hpp"
#include "tournament/config/config.hpp"
#include "tournament/formats/schedule.hpp"

namespace connectk {

// For trying an agent before an event. Both throw an Error with its last output if it fails.
std::unique_ptr<Agent> load_agent(const Entrant& entrant, Shape shape,
                                  const AgentRegistry& registry, const std::stop_token& stop);
void try_move(Agent& agent, const Entrant& entrant, const Config& config,
              const std::stop_token& stop);

// All but the record is for people, and mostly empty.
struct PlayedGame {
  GameRecord record;
  std::string forfeit_log;            // What went wrong, and the loser's last output.
  std::string output;                 // What each side printed.
  std::vector<std::string> warnings;  // For the authors of the bots.
};

class Arbiter {
 public:
  // Up to `agents_kept`, at least two, live on between games, since making one may be slow.
  Arbiter(const Config& config, const AgentRegistry& registry, int agents_kept,
          std::stop_token stop);

  // Nothing if it was stopped, since a hurried move would not be the agent's own.
  std::optional<PlayedGame> play(GameIndex index, const Fixture& fixture);

 private:
  struct Seated {
    int entrant;
    std::unique_ptr<Agent> agent;
    ExternalAgent* external = nullptr;  // The same agent, if it is one.
    bool loaded = false;
    bool started = false;  // In the game in hand.
  };
  using Seats = std::array<Seated*, 2>;

  Seated& seat(int entrant);
  void load(Seated& seated) const;
  void play_out(const Seats& seats, std::uint64_t seed, std::array<Thinking, 2>& thinking);
  void record_forfeit(const Seated& loser, const std::exception& error, PlayedGame& played) const;
  void keep_output(const Seats& seats, PlayedGame& played) const;

  const Config& config_;
  const AgentRegistry& registry_;
  int agents_kept_;
  std::stop_token stop_;
  Game empty_;
  Game game_;
  Player acting_ = Player::first;  // Who is to blame for an exception.
  std::list<Seated> recent_;       // The latest first.
};

}  // namespace connectk
