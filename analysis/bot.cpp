#include "analysis/bot.hpp"

#include <algorithm>
#include <new>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "agents/default_limits.hpp"
#include "agents/external_agent.hpp"
#include "agents/last_output.hpp"
#include "agents/overage.hpp"
#include "analysis/history.hpp"
#include "util/parallel.hpp"
#include "util/text.hpp"

namespace connectk::analysis {
namespace {

constexpr Excerpt brief{.lines = 6, .bytes_a_line = 200};

// The other built-in types stop of themselves.
bool solves_without_end(const AgentSpec& spec, Shape shape) {
  const bool solves = spec.type == "perfect" || spec.type == "casual";
  // On Connect Four, the book makes every position quick.
  return solves && shape != Shape() && AgentRegistry().traits(spec).needs_clock;
}

}  // namespace

BotEntry bot_entry(std::string_view text, Shape shape,
                   std::optional<std::chrono::nanoseconds> move_time,
                   std::chrono::nanoseconds patience) {
  const AgentSpec spec = parse_agent_spec(text);
  AgentRegistry().check(spec);
  if (!move_time && solves_without_end(spec, shape)) move_time = patience;
  return {printable(text), spec, move_time};
}

Bot::Bot(BotEntry entry, Shape shape, const AgentRegistry& registry, const std::stop_token& stop)
    : entry_(std::move(entry)),
      shape_(shape),
      registry_(registry),
      traits_(registry.traits(entry_.spec)),
      limits_{.move_time = entry_.move_time, .stop = stop, .margin = default_margin} {
  if (!limits_.move_time && traits_.holds_process && traits_.needs_clock) {
    limits_.move_time = default_move_time(entry_.spec);
    limits_.overage = default_overage(entry_.spec);
  }
  left_ = limits_;
}

std::vector<std::string> Bot::take_warnings() {
  auto* const external = dynamic_cast<ExternalAgent*>(agent_.get());
  return external ? named_warnings(*external, entry_.name) : std::vector<std::string>();
}

void Bot::load() {
  if (agent_) return;
  try {
    agent_ = registry_.make(entry_.spec, shape_);
    agent_->load({time_to_load(LoadLimits().time, limits_), limits_.stop});
  } catch (const Error& error) {
    throw Error(fmt::format("agent {}: {}{}", quoted(entry_.name), printable(error.what()),
                            agent_ ? last_output(*agent_, brief) : ""),
                error.kind());
  }
}

void Bot::start_game(std::uint64_t seed) {
  load();
  left_.overage = limits_.overage;
  left_.margin = limits_.margin;
  try {
    agent_->start_game(seed);
  } catch (const std::exception&) {
    blame_for_current_exception();
  }
}

Choice Bot::choose(const Game& game) {
  // Many engines read no FEN, and would answer for another position without a word.
  const std::optional<Game> replayed =
      traits_.holds_process ? std::optional(with_history(game)) : std::nullopt;
  try {
    const auto started = std::chrono::steady_clock::now();
    Choice choice = agent_->choose(replayed ? *replayed : game, left_);
    const std::chrono::nanoseconds passed = std::chrono::steady_clock::now() - started;
    const std::chrono::nanoseconds charged = choice.time.value_or(passed);
    draw_overage(left_, charged);
    // The bank pays for loading too, but that is not the time of a move.
    choice.time = std::min(charged, passed);
    if (game.can_play(choice.column)) return choice;
    throw Forfeit(Forfeit::Cause::illegal,
                  fmt::format("column {} cannot be played", choice.column.number()));
  } catch (const std::exception&) {
    blame_for_current_exception();
  }
}

void Bot::blame_for_current_exception() {
  try {
    throw;
  } catch (const Forfeit& forfeit) {
    const bool crashed = forfeit.cause() == Forfeit::Cause::crash;
    throw Forfeit(forfeit.cause(),
                  printable(forfeit.what()) + (crashed ? last_output(*agent_, brief) : ""));
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    // An external bot's own faults come as a Forfeit. Others, as a lack of processes, are ours.
    if (traits_.holds_process) throw;
    agent_.reset();
    throw Forfeit(Forfeit::Cause::crash, printable(error.what()));
  }
}

std::vector<Bot> load_bots(const BotEntry& entry, Shape shape, int count,
                           const AgentRegistry& registry, const std::stop_token& stop) {
  std::vector<Bot> bots;
  bots.reserve(count);
  for (int index = 0; index < count; ++index) bots.emplace_back(entry, shape, registry, stop);
  try {
    bots.front().load();
    run_jobs(count, count, stop, [&](int /*worker*/, std::int64_t index) {
      try {
        bots[index].load();
      } catch (const Error& error) {
        throw error.at("only one copy of the bot would start")
            .with({Remedy::Setting::threads, "1"});
      }
    });
  } catch (const Error&) {
    if (!stop.stop_requested()) throw;
  }
  return bots;
}

std::vector<std::string> take_warnings(std::span<Bot> bots) {
  std::set<std::string> all;
  for (Bot& bot : bots) {
    for (std::string& warning : bot.take_warnings()) all.insert(std::move(warning));
  }
  return {all.begin(), all.end()};
}

}  // namespace connectk::analysis
