#include "agents/study/bot.hpp"

#include <new>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "agents/study/history.hpp"
#include "agents/usual_limits.hpp"
#include "core/text.hpp"

namespace connectk::study {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t lines_of_output = 6;
constexpr std::size_t longest_line = 200;

}  // namespace

Bot::Bot(BotEntry entry, Shape shape, const AgentRegistry& registry, const std::stop_token& stop)
    : entry_(std::move(entry)),
      shape_(shape),
      registry_(registry),
      traits_(registry.traits(entry_.spec)),
      limits_{.move_time = entry_.move_time, .stop = stop, .margin = 100ms} {
  if (!limits_.move_time && traits_.holds_process && traits_.needs_clock) {
    limits_.move_time = usual_move_time(entry_.spec);
  }
}

void Bot::load() {
  if (agent_) return;
  try {
    agent_ = registry_.make(entry_.spec, shape_);
    agent_->load({.stop = limits_.stop});
  } catch (const Error& error) {
    throw Error(
        fmt::format("agent {}: {}{}", quoted(entry_.name), printable(error.what()), last_output()),
        error.kind());
  }
}

void Bot::start_game(std::uint64_t seed) {
  load();
  try {
    agent_->start_game(seed);
  } catch (const std::exception&) {
    blame_for_current_exception();
  }
}

Choice Bot::choose(const Game& game) {
  // Many engines read no FEN, and would answer for another position without a word.
  const Game shown = traits_.holds_process ? with_history(game) : game;
  try {
    const auto started = std::chrono::steady_clock::now();
    Choice choice = agent_->choose(shown, limits_);
    if (!choice.time) choice.time = std::chrono::steady_clock::now() - started;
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
    throw Forfeit(forfeit.cause(), printable(forfeit.what()) + (crashed ? last_output() : ""));
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    // An outside bot's own faults come as a Forfeit. The rest are ours, such as a lack of
    // processes.
    if (traits_.holds_process) throw;
    agent_.reset();
    throw Forfeit(Forfeit::Cause::crash, printable(error.what()));
  }
}

std::string Bot::last_output() const {
  const std::string log = agent_ ? agent_->log() : "";
  const std::vector<std::string_view> lines = words_of(log, "\r\n");
  std::string text;
  for (const std::string_view line :
       std::span(lines).last(std::min(lines.size(), lines_of_output))) {
    text += fmt::format("\n  {}", printable(line.substr(0, longest_line)));
  }
  return text;
}

}  // namespace connectk::study
