#include "tournament/run/lineup.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "tournament/config/identity.hpp"
#include "tournament/formats/ladder.hpp"
#include "tournament/run/arbiter.hpp"
#include "tournament/run/loaded_files.hpp"
#include "tournament/run/log_reader.hpp"
#include "tournament/run/results_folder.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

[[noreturn]] void refuse_agents(const std::vector<Error>& faults, const Config& config) {
  std::string text =
      faults.size() == 1
          ? ""
          : fmt::format("{} of the {} agents cannot play:", faults.size(), config.entrants.size());
  for (const Error& fault : faults)
    text += fmt::format("{}{}", text.empty() ? "" : "\n", fault.what());
  const Error error(text, config.left_out.empty() ? Error::Kind::failure : Error::Kind::bad_input);
  const bool others_can_play = !config.keep_going && !config.left_out.empty() &&
                               config.entrants.size() - config.left_out.size() > 1;
  throw others_can_play ? error.with({Remedy::Setting::keep_going}) : error;
}

void warn(const TournamentOptions& options, const std::string& warning) {
  if (options.warn) options.warn(warning);
}

void pass_on_warnings(Agent& agent, const std::string& name, const TournamentOptions& options) {
  auto* const external = dynamic_cast<ExternalAgent*>(&agent);
  if (!external) return;
  for (const std::string& warning : named_warnings(*external, name)) warn(options, warning);
}

// Fills in the files that each loads at its start, and who is left out.
void try_all(Config& config, const AgentRegistry& registry, bool move,
             const TournamentOptions& options) {
  const std::stop_token& stop = options.stop;
  const auto written = std::make_shared<WrittenFiles>();
  std::vector<Error> faults;
  for (std::size_t number = 0; number < config.entrants.size(); ++number) {
    Entrant& entrant = config.entrants[number];
    std::unique_ptr<Agent> agent;
    try {
      if (entrant.fault) throw Error(*entrant.fault);
      if (entrant.traits.holds_process) {
        entrant.files = std::make_shared<LoadedFiles>(
            BotFolder(entrant.spec, registry.type(entrant.spec.type)), written);
      }
      agent = load_agent(entrant, config.shape, registry, stop);
      if (entrant.files) entrant.files->update(config.rules.players[number]);
      if (!move) continue;
      try_move(*agent, entrant, config, stop);
      pass_on_warnings(*agent, entrant.name, options);
    } catch (const Error& error) {
      const std::string place = "agent " + quoted(entrant.name);
      // A shortage is no fault of the agent's.
      if (stop.stop_requested() || (!agent && error.kind() == Error::Kind::failure))
        throw error.at(place);
      if (agent && config.keep_going) {
        warn(options, fmt::format("{} could not make a move, and may forfeit its games: {}", place,
                                  error.what()));
        continue;
      }
      if (!agent) config.left_out[entrant.name] = error.what();
      faults.push_back(agent ? error.at(place + " could not make a move") : error.at(place));
    }
  }
  const bool can_go_on = config.keep_going && config.entrants.size() - faults.size() > 1;
  if (!faults.empty() && !can_go_on) refuse_agents(faults, config);
}

void drop_left_out(Config& config) {
  Rules& rules = config.rules;
  const auto is_out = [&](const auto& agent) { return config.left_out.contains(agent.name); };
  if (rules.format == &gauntlet_format) {
    const FormatKey& key = rules.format->keys.front();
    const std::span challengers = std::span(rules.players).first(rules.setting(key));
    const auto left =
        static_cast<int>(std::ssize(challengers) - std::ranges::count_if(challengers, is_out));
    if (left == 0 || left == rules.agents() - std::ssize(config.left_out)) {
      const auto& [name, error] = *config.left_out.begin();
      throw Error(fmt::format("one side of the gauntlet has no agent that loads; agent {}: {}",
                              quoted(name), error));
    }
    rules.settings[key.name] = left;
  }
  std::erase_if(config.entrants, is_out);
  std::erase_if(rules.players, is_out);
  for (const FormatKey& key : rules.format->keys) {
    rules.settings[key.name] = std::min(rules.setting(key), key.values(rules.agents()).most);
  }
}

// Why the agent is not the one that played. If it is, its record gains the files of the earlier
// one.
std::optional<std::string> find_edit(const PlayerRecord& earlier, const Entrant& entrant,
                                     PlayerRecord& player) {
  PlayerRecord now = player;
  for (const auto& [file, hash] : earlier.files) {
    if (hash == written_file) {
      now.files[file] = player.files[file] = hash;
    } else if (entrant.files && !now.files.contains(file)) {
      now.files[file] = hash_of_file(entrant.files->folder().path_of(file)).value_or("");
    }
  }
  if (auto difference = find_difference(earlier, now)) return difference;
  for (const auto& [file, hash] : now.files) {
    if (!entrant.files || earlier.signature.empty() || hash.empty() || hash == written_file ||
        earlier.files.contains(file))
      continue;
    return fmt::format("agent {} now starts by loading {}, which it never did", quoted(now.name),
                       quoted(file));
  }
  player = std::move(now);
  return std::nullopt;
}

void resume_agents(Config& config, const GamesHeader& earlier,
                   const std::filesystem::path& folder) {
  for (std::size_t number = 0; number < config.entrants.size(); ++number) {
    PlayerRecord& player = config.rules.players[number];
    const auto was = std::ranges::find(earlier.players, player.name, &PlayerRecord::name);
    if (was == earlier.players.end()) continue;
    if (const auto edit = find_edit(*was, config.entrants[number], player)) {
      throw another_event(*edit)
          .at(printable((folder / games_file_name).string()))
          .with({Remedy::Setting::folder});
    }
  }
}

void extend_ladder(Config& config, const Rules& earlier) {
  std::vector<PlayerRecord> players = earlier.players;
  std::vector<Entrant> entrants(players.size());
  for (PlayerRecord& player : players) player.retired = true;
  for (std::size_t number = 0; number < config.entrants.size(); ++number) {
    PlayerRecord& player = config.rules.players[number];
    const auto was = std::ranges::find(players, player.name, &PlayerRecord::name);
    if (was != players.end() && !find_edit(*was, config.entrants[number], player)) {
      player.version = was->version;
      *was = player;
      entrants[was - players.begin()] = std::move(config.entrants[number]);
      continue;
    }
    if (was != players.end()) {
      player.version = was->version + 1;
      supersede(*was);
    }
    players.push_back(player);
    entrants.push_back(std::move(config.entrants[number]));
  }
  for (std::size_t number = 0; number < players.size(); ++number)
    entrants[number].name = players[number].name;
  config.entrants = std::move(entrants);
  config.rules.players = std::move(players);
  config.rules.steps = earlier.steps;
  add_ladder_step(config.rules);
}

// A ladder's agent answers to NAME@VERSION even while that version has the plain name.
void find_anchor(Config& config, const TournamentOptions& options) {
  Rules& rules = config.rules;
  rules.anchor.reset();
  if (!config.anchor) return;
  std::string name = *config.anchor;
  for (const PlayerRecord& player : rules.players) {
    if (player.version > 1 && *config.anchor == player.name && plain_name(player) == player.name) {
      warn(options, fmt::format("the anchor {} was edited, so the zero has moved; 'anchor: {}@1' "
                                "keeps it in one place",
                                quoted(name), name));
    }
    if (*config.anchor == fmt::format("{}@{}", player.name, player.version)) name = player.name;
  }
  if (std::ranges::count(rules.players, name, &PlayerRecord::name) == 0 &&
      config.left_out.contains(name)) {
    warn(options,
         fmt::format("the anchor {} is left out, so the average is rated 0", quoted(name)));
    return;
  }
  try {
    rules.anchor = rules.number_of(name);
  } catch (const Error& error) {
    throw error.at("anchor");
  }
}

}  // namespace

Config settle_lineup(Config config, const AgentRegistry& registry, const TournamentOptions& options,
                     bool move) {
  const int openings = make_schedule(config.rules)->openings();
  try_all(config, registry, move, options);
  if (!config.left_out.empty()) drop_left_out(config);

  const std::optional<GamesHeader> earlier = last_header(options.folder);
  if (earlier) config.rules.shared_openings = !earlier->event.contains(own_openings_key);
  if (config.rules.format == &ladder_format) {
    extend_ladder(config, earlier && earlier->event.contains(ladder_steps_key)
                              ? read_rules(*earlier)
                              : Rules());
  } else if (earlier) {
    resume_agents(config, *earlier, options.folder);
  }
  find_anchor(config, options);
  const std::unique_ptr<Schedule> schedule = make_schedule(config.rules);
  if (schedule->games() > max_games) {
    throw Error(fmt::format("the ladder would pass {}; begin another in a new folder",
                            counted(max_games, "game")))
        .with({Remedy::Setting::folder});
  }
  if (schedule->openings() != openings) config.openings = draw_openings(config, {options.stop});
  return config;
}

}  // namespace connectk
