// Plays one game at a time, on one thread. An agent that throws or makes an illegal move forfeits
// that game, and is made anew for its next.
#pragma once

#include <list>
#include <memory>
#include <optional>
#include <stop_token>

#include <connectk/agent.hpp>
#include <connectk/registry.hpp>

#include "core/game_record.hpp"
#include "tournament/config.hpp"

namespace connectk {

// An Error from the agent's factory gains the agent's name.
std::unique_ptr<Agent> make_agent(const Entrant& entrant, Shape shape,
                                  const AgentRegistry& registry);

class Referee {
 public:
  Referee(const Config& config, const AgentRegistry& registry);

  // Nothing if it was stopped, since a hurried move would not be the agent's own.
  std::optional<GameRecord> play(GameIndex index, const Fixture& fixture,
                                 const std::stop_token& stop);

 private:
  struct Seated {
    int entrant;
    std::unique_ptr<Agent> agent;
  };

  Agent& agent_of(int entrant);

  const Config& config_;
  const AgentRegistry& registry_;
  Game empty_;
  Game game_;
  std::list<Seated> recent_;  // The latest first.
};

}  // namespace connectk
