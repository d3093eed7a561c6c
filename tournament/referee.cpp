#include "tournament/referee.hpp"

#include <algorithm>
#include <array>
#include <new>

#include <connectk/error.hpp>

#include "core/random.hpp"
#include "core/text.hpp"

namespace connectk {
namespace {

// Agents are kept between games because making one may be slow, but only a few, because each may
// hold a large table or a process.
constexpr std::size_t agents_kept = 8;
constexpr std::size_t longest_detail = 1000;

}  // namespace

std::unique_ptr<Agent> make_agent(const Entrant& entrant, Shape shape,
                                  const AgentRegistry& registry) {
  try {
    return registry.make(entrant.spec, shape);
  } catch (const Error& error) {
    throw error.at("agent " + quoted(entrant.name));
  }
}

Referee::Referee(const Config& config, const AgentRegistry& registry)
    : config_(config), registry_(registry), empty_(config.shape), game_(empty_) {}

Agent& Referee::agent_of(int entrant) {
  const auto found = std::ranges::find(recent_, entrant, &Seated::entrant);
  if (found != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, found);
  } else {
    if (recent_.size() == agents_kept) recent_.pop_back();
    recent_.push_front({entrant, make_agent(config_.entrants[entrant], config_.shape, registry_)});
  }
  return *recent_.front().agent;
}

std::optional<GameRecord> Referee::play(GameIndex index, const Fixture& fixture,
                                        const std::stop_token& stop) {
  const std::array entrants{fixture.first, fixture.second};
  const std::array agents{&agent_of(fixture.first), &agent_of(fixture.second)};
  const std::array limits{MoveLimits{config_.entrants[fixture.first].move_time, stop},
                          MoveLimits{config_.entrants[fixture.second].move_time, stop}};
  game_ = empty_;
  for (const Column column : config_.openings[fixture.opening]) game_.play(column);
  GameRecord record{.id = index + 1,
                    .first = config_.entrants[fixture.first].name,
                    .second = config_.entrants[fixture.second].name,
                    .opening_plies = game_.ply()};

  Player acting = Player::first;
  Reason forfeit = Reason::crash;  // If an exception comes now.
  try {
    const std::uint64_t seed = Random::derive(config_.seed, record.id);
    for (const Player player : {Player::first, Player::second}) {
      acting = player;
      agents[index_of(player)]->start_game(Random::derive(seed, index_of(player)));
    }
    while (!game_.over() && !stop.stop_requested()) {
      acting = game_.to_move();
      const Column column =
          agents[index_of(acting)]->choose(game_, limits[index_of(acting)]).column;
      if (!game_.can_play(column)) forfeit = Reason::illegal;
      game_.play(column);
    }
    record.result = game_.result();
    record.reason = reason_of(game_);
  } catch (const std::bad_alloc&) {
    throw;  // The machine's fault as much as the agent's.
  } catch (const std::exception& error) {
    record.result = win_for(opponent(acting));
    record.reason = forfeit;
    record.detail = std::string_view(error.what()).substr(0, longest_detail);
    recent_.remove_if(
        [&](const Seated& kept) { return kept.entrant == entrants[index_of(acting)]; });
  }
  if (stop.stop_requested()) return std::nullopt;
  record.moves.assign(game_.moves().begin(), game_.moves().end());
  return record;
}

}  // namespace connectk
