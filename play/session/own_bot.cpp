#include "play/session/own_bot.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "agents/default_limits.hpp"
#include "agents/levels.hpp"
#include "play/session/name.hpp"

namespace connectk::play {
namespace {

std::string seat_name(std::string_view agent, const AgentSpec& spec) {
  const auto file = spec.options.find("file");
  if (file == spec.options.end()) return clean_name(agent);
  const std::filesystem::path path = std::filesystem::absolute(file->second.front()) / "";
  return name_or(path.lexically_normal().parent_path().filename().string(), "Bot");
}

bool is_one_move_on(const Game& game, const Game& earlier) {
  const auto before = earlier.moves();
  return !before.empty() && game.moves().size() == before.size() + 1 &&
         game.setup() == earlier.setup() &&
         std::ranges::equal(before, game.moves().first(before.size()));
}

}  // namespace

OwnBot::OwnBot(std::string_view agent, std::optional<std::chrono::nanoseconds> move_time) {
  const AgentSpec spec = parse_agent_spec(agent);
  registry_.check(spec);
  const bool has_own_clock = default_overage(spec).has_value();
  if (!move_time && registry_.traits(spec).needs_clock && !has_own_clock) move_time = thinking_time;
  entry_ = {seat_name(agent, spec), spec, move_time};
}

template <class Call>
void OwnBot::with_bot(Shape shape, const std::stop_token& stop, Call call) {
  if (!bot_ || stop_.stop_requested() || shape != last_.shape()) {
    stop_ = {};
    last_ = Game(shape);
    bot_.emplace(entry_, shape, registry_, stop_.get_token());
  }
  const std::stop_callback pass_on(stop, [this] { stop_.request_stop(); });
  try {
    call(*bot_);
  } catch (const Error&) {
    bot_.reset();
    throw;
  }
  for (std::string& warning : bot_->take_warnings()) warnings_.insert(std::move(warning));
}

void OwnBot::load(Shape shape, const std::stop_token& stop) {
  with_bot(shape, stop, [](analysis::Bot& bot) { bot.load(); });
}

Choice OwnBot::choose(const Game& game, std::uint64_t seed, const std::stop_token& stop) {
  Choice choice;
  with_bot(game.shape(), stop, [&](analysis::Bot& bot) {
    if (!is_one_move_on(game, last_)) bot.start_game(seed);
    choice = bot.choose(game);
  });
  last_ = game;
  last_.play(choice.column);
  return choice;
}

}  // namespace connectk::play
