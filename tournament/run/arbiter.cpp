#include "tournament/run/arbiter.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <new>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>

#include "agents/last_output.hpp"
#include "agents/overage.hpp"
#include "tournament/run/loaded_files.hpp"
#include "util/random.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::nanoseconds;

constexpr std::size_t longest_detail = 1000;
constexpr std::size_t longest_recorded_output = 2000;

std::unique_ptr<Agent> make_agent(const Entrant& entrant, Shape shape,
                                  const AgentRegistry& registry) {
  try {
    return registry.make(entrant.spec, shape);
  } catch (const Error& error) {
    throw error.at("agent " + quoted(entrant.name));
  }
}

void make_move(Game& game, Column column) {
  try {
    game.play(column);
  } catch (const Error& error) {
    throw Forfeit(Forfeit::Cause::illegal, error.what());
  }
}

Reason reason_for(const std::exception& error) {
  const auto* const forfeit = dynamic_cast<const Forfeit*>(&error);
  if (!forfeit || forfeit->cause() == Forfeit::Cause::crash) return Reason::crash;
  return forfeit->cause() == Forfeit::Cause::time ? Reason::time : Reason::illegal;
}

// An overrun within the margin empties the clock, and no more.
void charge(GameClock& clock, nanoseconds time) {
  clock.left = std::max(clock.left - time, nanoseconds::zero()) + clock.increment;
}

// At the start of a game, and without the clocks.
MoveLimits move_limits(const TimeLimits& limits) {
  return {.move_time = limits.move_time, .margin = limits.margin, .overage = limits.overage};
}

LoadLimits load_limits(const Entrant& entrant, const std::stop_token& stop) {
  return {time_to_load(entrant.limits.load_time, move_limits(entrant.limits)), stop,
          entrant.files ? entrant.files->listener() : nullptr};
}

}  // namespace

std::unique_ptr<Agent> load_agent(const Entrant& entrant, Shape shape,
                                  const AgentRegistry& registry, const std::stop_token& stop) {
  std::unique_ptr<Agent> agent = registry.make(entrant.spec, shape);
  try {
    agent->load(load_limits(entrant, stop));
  } catch (const Error& error) {
    throw Error(printable(error.what()) + last_output(*agent), error.kind());
  }
  return agent;
}

void try_move(Agent& agent, const Entrant& entrant, const Config& config,
              const std::stop_token& stop) {
  const TimeLimits& limits = entrant.limits;
  try {
    Game game(config.shape);
    for (const Column column : config.openings[0]) game.play(column);
    agent.start_game(config.seed);
    MoveLimits allowed = move_limits(limits);
    allowed.stop = stop;
    allowed.clocks = {limits.clock, limits.clock};
    game.play(agent.choose(game, allowed).column);
  } catch (const std::exception& error) {
    throw Error(printable(error.what()) + last_output(agent), Error::Kind::failure);
  }
}

Arbiter::Arbiter(const Config& config, const AgentRegistry& registry, int agents_kept,
                 std::stop_token stop)
    : config_(config),
      registry_(registry),
      agents_kept_(agents_kept),
      stop_(std::move(stop)),
      empty_(config.shape),
      game_(empty_) {}

Arbiter::Seated& Arbiter::seat(int entrant) {
  const auto found = std::ranges::find(recent_, entrant, &Seated::entrant);
  if (found != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, found);
  } else {
    if (std::ssize(recent_) == agents_kept_) recent_.pop_back();
    recent_.push_front({entrant, make_agent(config_.entrants[entrant], config_.shape, registry_)});
    recent_.front().external = dynamic_cast<ExternalAgent*>(recent_.front().agent.get());
  }
  return recent_.front();
}

void Arbiter::load(Seated& seated) const {
  const Entrant& entrant = config_.entrants[seated.entrant];
  seated.loaded = true;
  try {
    seated.agent->load(load_limits(entrant, stop_));
  } catch (const Error&) {
    // It did load before the first game. start_game() tries again, and tells whose fault it is.
    if (!entrant.traits.holds_process) throw;
  }
}

void Arbiter::play_out(const Seats& seats, std::uint64_t seed, std::array<Thinking, 2>& thinking) {
  const auto limits_of = [&](int side) -> const TimeLimits& {
    return config_.entrants[seats[side]->entrant].limits;
  };
  for (const Player player : {Player::first, Player::second}) {
    acting_ = player;
    const int side = index_of(player);
    if (!seats[side]->loaded) load(*seats[side]);
    seats[side]->started = true;
    seats[side]->agent->start_game(Random::derive(seed, side));
  }
  MoveLimits limits{.stop = stop_, .clocks = {limits_of(0).clock, limits_of(1).clock}};
  std::array own{move_limits(limits_of(0)), move_limits(limits_of(1))};
  // One reading of the clock ends a move and begins the next.
  auto lap = [last = Clock::now()]() mutable -> nanoseconds {
    const Clock::time_point now = Clock::now();
    return now - std::exchange(last, now);
  };
  while (!game_.over() && !stop_.stop_requested()) {
    acting_ = game_.to_move();
    const int side = index_of(acting_);
    limits.move_time = own[side].move_time;
    limits.margin = own[side].margin;
    limits.overage = own[side].overage;
    Choice choice;
    try {
      choice = seats[side]->agent->choose(game_, limits);
    } catch (...) {
      thinking[side].add(lap());
      throw;
    }
    const nanoseconds time = choice.time.value_or(lap());
    thinking[side].add(time);
    if (std::optional<GameClock>& clock = limits.clocks[side]) charge(*clock, time);
    draw_overage(own[side], time);
    make_move(game_, choice.column);
  }
}

void Arbiter::record_forfeit(const Seated& loser, const std::exception& error,
                             PlayedGame& played) const {
  GameRecord& record = played.record;
  record.result = win_for(opponent(acting_));
  record.reason = reason_for(error);
  record.detail = std::string_view(error.what()).substr(0, longest_detail);
  played.forfeit_log =
      fmt::format("{} forfeited game {} after {}: {}{}\n", config_.entrants[loser.entrant].name,
                  record.id, format_moves(game_.moves(), config_.shape), printable(record.detail),
                  last_output(*loser.agent));
  if (!loser.external) record.output = readable_output(loser.agent->log(), longest_recorded_output);
}

void Arbiter::keep_output(const Seats& seats, PlayedGame& played) const {
  GameRecord& record = played.record;
  for (const Player player : {Player::first, Player::second}) {
    Seated& seated = *seats[index_of(player)];
    if (seated.external == nullptr || !std::exchange(seated.started, false)) continue;
    const std::string& name = config_.entrants[seated.entrant].name;
    std::ranges::move(named_warnings(*seated.external, name), std::back_inserter(played.warnings));
    const std::string raw = seated.external->take_output();
    if (raw.empty()) continue;
    if (is_forfeit(record.reason) && player == acting_) {
      record.output = readable_output(raw, longest_recorded_output);
    }
    played.output +=
        fmt::format("\n== {}, who moved {} ==\n{}", name,
                    player == Player::first ? "first" : "second", readable_output(raw));
  }
  if (played.output.empty()) return;
  played.output.insert(0, fmt::format("game {}: {} against {}: {}\n", record.id, record.first,
                                      record.second, format_moves(game_.moves(), config_.shape)));
}

std::optional<PlayedGame> Arbiter::play(GameIndex index, const Fixture& fixture) {
  const Seats seats{&seat(fixture.first), &seat(fixture.second)};
  game_ = empty_;
  for (const Column column : config_.openings[fixture.opening]) game_.play(column);
  PlayedGame played{{.id = index + 1,
                     .first = config_.entrants[fixture.first].name,
                     .second = config_.entrants[fixture.second].name,
                     .opening_plies = game_.ply()}};
  GameRecord& record = played.record;
  std::optional<int> broken;
  try {
    play_out(seats, Random::derive(config_.seed, record.id), record.thinking.emplace());
    record.result = game_.result();
    record.reason = reason_of(game_);
  } catch (const std::bad_alloc&) {
    throw;  // The machine's fault as much as the agent's.
  } catch (const std::exception& error) {
    if (stop_.stop_requested()) return std::nullopt;
    const Seated& loser = *seats[index_of(acting_)];
    const bool external = config_.entrants[loser.entrant].traits.holds_process;
    // A bot's own faults come as a Forfeit. Anything else is ours, such as a lack of processes.
    if (external && !dynamic_cast<const Forfeit*>(&error)) throw;
    record_forfeit(loser, error, played);
    // An external bot restarts itself.
    if (!external) broken = loser.entrant;
  }
  if (stop_.stop_requested()) return std::nullopt;
  keep_output(seats, played);
  if (broken) recent_.erase(std::ranges::find(recent_, *broken, &Seated::entrant));
  record.moves.assign(game_.moves().begin(), game_.moves().end());
  return played;
}

}  // namespace connectk
