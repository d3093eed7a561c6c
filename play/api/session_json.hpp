// A session as JSON: what the page shows of it, and what is kept of it between runs.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "play/session/session.hpp"
#include "util/json_fields.hpp"
#include "util/json_writer.hpp"

namespace connectk::play {

// The largest whole number that JavaScript holds exactly.
inline constexpr std::int64_t last_revision = (std::int64_t{1} << 53) - 1;

struct State {
  std::int64_t revision = 0;       // Grows by one with every change.
  std::optional<Session> session;  // Nothing until a name is given.

  // The session, once it has a game.
  const Session* playing() const {
    return session && session->games_started() > 0 ? &*session : nullptr;
  }

  // Of the game in hand.
  Shape shape_or(Shape otherwise) const {
    return playing() != nullptr ? playing()->game().shape() : otherwise;
  }
};

// `shape` is offered for the first game.
JsonObject state_json(const State& state, Shape shape);
JsonObject farewell_json(const std::vector<Tally>& tallies);

JsonObject saved_state_json(const State& state);
State read_saved_state(const Fields& fields, std::uint64_t seed);

}  // namespace connectk::play
