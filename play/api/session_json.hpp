// A session as JSON: what the page shows of it, and what is kept of it between runs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "play/session/offer.hpp"
#include "play/session/session.hpp"
#include "util/json_fields.hpp"
#include "util/json_writer.hpp"

namespace connectk::play {

// The largest whole number that JavaScript holds exactly.
inline constexpr std::int64_t last_revision = (std::int64_t{1} << 53) - 1;

struct State {
  std::int64_t revision = 0;       // Grows by one with every change.
  std::optional<Session> session;  // Nothing until a name is given.
  std::optional<Session> left;     // The one that was left last, until the next begins.
  std::string fault;               // Why the bot to move did not. It lasts for one revision.
  bool offering = false;           // What the command line asked for is still to be played.

  // The session, once it has a game.
  const Session* playing() const {
    return session && session->games_started() > 0 ? &*session : nullptr;
  }

  // For the next game, unless the player chooses another.
  Shape next_shape(const Offer& offer) const {
    return playing() != nullptr && !offering ? playing()->game().shape() : offer.start.shape();
  }
};

JsonObject state_json(const State& state, const Offer& offer);

JsonObject saved_state_json(const State& state);
State read_saved_state(const Fields& fields, std::uint64_t seed);

}  // namespace connectk::play
