// What a session says to its players. Every message names the person whom it is for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <connectk/agent.hpp>

#include "play/session/diagram.hpp"
#include "play/session/session.hpp"

namespace connectk::play {

struct Rules {
  std::string greeting;
  std::vector<std::string> points;
  std::vector<Diagram> diagrams;
};

Rules rules_for(Shape shape, std::string_view name);

// The person to move in an open game between two people, and otherwise the host.
const std::string& addressee(const Session& session);

// For a person to move, after what the other side has just played.
std::string turn_message(const Session& session);

// The game must be over.
std::string result_message(const Session& session);

// Whose turn it is, that the computer is thinking, or how the game ended.
std::string status_message(const Session& session);

// To the host, whose bot is to move and has failed to.
std::string bot_fault_message(const Session& session);

// To the host, who gave the other player their own name.
std::string name_taken_message(std::string_view host);

// It promises an outcome only if the choice is proven.
std::string hint_message(const Session& session, const Choice& choice);
std::string hint_message(std::string_view name, const Game& game, const Choice& choice);

// "Ada, you won 2 out of 3 games (1 tie)."
std::string tally_message(const Tally& tally);

std::string farewell_message(std::string_view name);

}  // namespace connectk::play
