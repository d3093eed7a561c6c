#include "tournament/config/config.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "agents/agent_option.hpp"
#include "core/board_spec.hpp"
#include "tournament/config/identity.hpp"
#include "tournament/config/yaml_reader.hpp"
#include "tournament/formats/ladder.hpp"
#include "tournament/formats/schedule.hpp"
#include "util/quantities.hpp"
#include "util/random.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using Kind = YamlNode::Kind;

constexpr int default_plies = 4;
constexpr int default_sprt_games = 20'000;

std::string parse_folder_name(std::string_view text) {
  if (text == "." || text == ".." || text.find('/') != std::string_view::npos) {
    throw Error(fmt::format("{} cannot name a folder of results; use a plain word", quoted(text)));
  }
  return parse_name(text);
}

int parse_games(std::string_view text) {
  const auto games = static_cast<int>(parse_integer(text, 1, max_games));
  if (games % 2 != 0) {
    throw Error(fmt::format("{} is odd, but every opening is played from both sides; write {}",
                            games, games + 1));
  }
  return games;
}

auto integer_from(int least, int most) {
  return [=](std::string_view text) { return static_cast<int>(parse_integer(text, least, most)); };
}

auto real_from(double least, double most) {
  return [=](std::string_view text) { return parse_real(text, least, most); };
}

// Whether long games will do, besides drawn ones.
bool parse_only(std::string_view text) {
  constexpr std::array<std::string_view, 2> kinds{"drawn", "long"};
  return kinds[find_word("kind", text, kinds)] == "long";
}

// Whether they are Kaggle's, which are the only ones with a name.
bool parse_rules(std::string_view text) {
  constexpr std::array<std::string_view, 1> names{"kaggle"};
  return find_word("rules", lower_case(text), names) == 0;
}

std::vector<std::string_view> root_keys() {
  std::vector<std::string_view> keys{"name", "board", "k", "format", "games"};
  for (const Format* format : all_formats) {
    for (const FormatKey& key : format->keys) keys.push_back(key.name);
  }
  keys.insert(keys.end(),
              {"sprt", "seed", "openings", "rules", "limits", "anchor", "keep_going", "agents"});
  return keys;
}

// An agent's own limits are part of its version, so that a change to them makes a new one.
void start_ladder(Config& config) {
  for (std::size_t i = 0; i < config.entrants.size(); ++i) {
    PlayerRecord& player = config.rules.players[i];
    for (const auto& [key, value] : std::exchange(config.entrants[i].own_limits, {})) {
      const std::string setting = fmt::format(" {}={}", key, value);
      player.agent += setting;
      if (!player.signature.empty()) player.signature += setting;
    }
    player.version = 1;
    check_ladder_name(player.name);
  }
  add_ladder_step(config.rules);
}

class ConfigReader : YamlReader {
 public:
  ConfigReader(const std::filesystem::path& file, const AgentRegistry& registry,
               const Preparation& preparation)
      : YamlReader(printable(file.string())),
        file_(file),
        registry_(registry),
        preparation_(preparation) {}

  Config read(const YamlNode& root) const {
    expect_map(root, "agents: [{type: random}, {type: greedy}]", root_keys());
    Config config;
    config.shape = read_shape(root);
    update(root, "seed", parse_seed, config.seed);
    update(root, "keep_going", parse_boolean, config.keep_going);
    config.keep_going |= preparation_.keep_going;
    const bool kaggle = optional(root, "rules", parse_rules).value_or(false);
    config.limits =
        read_limits(*this, root,
                    kaggle ? TimeLimits{.move_time = kaggle_move_time, .overage = kaggle_overage}
                           : TimeLimits());
    read_agents(root, kaggle, config);
    config.name = optional(root, "name", parse_folder_name).value_or(default_name(config.entrants));
    read_format(root, config.rules);
    if (config.rules.format == &ladder_format)
      at(required(root, "agents"), [&] { start_ladder(config); });
    read_anchor(root, config);
    if (const GameIndex games = make_schedule(config.rules)->games(); games > max_games) {
      refuse(root.find("games") ? *root.find("games") : root,
             fmt::format("that makes {} in all, but an event may have at most {}",
                         counted(games, "game"), with_commas(max_games)));
    }
    read_openings(root, kaggle ? 0 : default_plies, config);
    return config;
  }

 private:
  std::string default_name(const std::vector<Entrant>& entrants) const {
    if (file_.empty()) {
      if (entrants.size() > 2) return "match";
      std::string name = entrants[0].name + "-vs-" + entrants[1].name;
      std::ranges::replace_if(name, [](char byte) { return contains("/:,= ", {&byte, 1}); }, '-');
      return name.substr(name.find_first_not_of(".-"));
    }
    const std::string stem = printable(file_.stem().string());
    return stem.empty() || stem.starts_with('.') ? "tournament" : stem;
  }

  Shape read_shape(const YamlNode& root) const {
    constexpr Shape usual;
    const int k = optional(root, "k", integer_from(Shape::min_k, Shape::max_k)).value_or(usual.k());
    const YamlNode* const board = root.find("board");
    if (!board) return {usual.width(), usual.height(), k};
    const BoardSize size =
        board->kind == Kind::scalar ? parsed(*board, parse_board) : read_sides(*board);
    return at(*board, [&] { return Shape(size.width, size.height, k); });
  }

  BoardSize read_sides(const YamlNode& board) const {
    expect(board, Kind::map, "7x6 or {width: 7, height: 6}");
    expect_keys(board, {"width", "height"});
    const auto side = integer_from(1, Shape::max_side);
    return {parsed(required(board, "width"), side), parsed(required(board, "height"), side)};
  }

  void read_format(const YamlNode& root, Rules& rules) const {
    update(root, "format", parse_format, rules.format);
    for (const Format* other : all_formats) {
      for (const FormatKey& key : other->keys) {
        if (std::ranges::count(rules.format->keys, key.name, &FormatKey::name) > 0) continue;
        forbid(root, key.name, fmt::format("this key needs 'format: {}'", other->name));
      }
    }
    for (const FormatKey& key : rules.format->keys) {
      if (const YamlNode* node = root.find(key.name)) {
        parsed(*node, [&](std::string_view text) { rules.set(key, text); });
      }
    }
    if (const YamlNode* node = root.find("sprt")) {
      if (rules.agents() != 2 || rules.format->pairs_by_results || rules.format == &ladder_format) {
        refuse(*node, "a test needs exactly two agents, in a round robin or a gauntlet");
      }
      rules.sprt = read_sprt(*node);
      rules.games = default_sprt_games;
    }
    update(root, "games", parse_games, rules.games);
  }

  Sprt read_sprt(const YamlNode& node) const {
    expect_map(node, "{elo0: 0, elo1: 10}", {"elo0", "elo1", "alpha", "beta", "model"});
    Sprt sprt;
    update(node, "elo0", real_from(-max_sprt_elo, max_sprt_elo), sprt.elo0);
    update(node, "elo1", real_from(-max_sprt_elo, max_sprt_elo), sprt.elo1);
    update(node, "alpha", real_from(least_sprt_risk, most_sprt_risk), sprt.alpha);
    update(node, "beta", real_from(least_sprt_risk, most_sprt_risk), sprt.beta);
    update(node, "model", parse_elo_model, sprt.model);
    if (sprt.elo0 >= sprt.elo1) {
      refuse(node, fmt::format("elo0 ({}) must be less than elo1 ({})", sprt.elo0, sprt.elo1));
    }
    return sprt;
  }

  std::optional<int> read_proven_length(const YamlNode& node, Shape shape) const {
    const int cells = shape.cells();
    const std::optional<bool> long_games = optional(node, "only", parse_only);
    if (long_games.value_or(false)) {
      return optional(node, "length", integer_from(1, cells)).value_or(cells - cells / 6);
    }
    forbid(node, "length", "this key needs 'only: long'");
    return long_games ? std::optional(cells + 1) : std::nullopt;
  }

  void read_openings(const YamlNode& root, int usual_plies, Config& config) const {
    const Shape shape = config.shape;
    // Nobody can win within 2k - 2 moves.
    int plies = std::min({usual_plies, 2 * shape.k() - 2, shape.cells() - 1});
    std::optional<std::filesystem::path> file;
    const YamlNode* const node = root.find("openings");
    if (node && node->text == "0") {
      plies = 0;
    } else if (node) {
      expect_map(*node, "{plies: 4}", {"plies", "file", "only", "length"});
      update(*node, "plies", integer_from(0, shape.cells() - 1), plies);
      update(
          *node, "file", [&](std::string_view name) { return file_.parent_path() / name; }, file);
      if (file) forbid(*node, "plies", "openings come from 'plies' or from 'file', not from both");
      config.proven_length = read_proven_length(*node, shape);
    }
    if (!file) config.opening_plies = plies;
    config.opening_file = file.value_or("");
    config.openings = at(node ? *node : root, [&] { return draw_openings(config, preparation_); });
  }

  void read_agents(const YamlNode& root, bool kaggle, Config& config) const {
    config.entrants =
        read_entrants(*this, required(root, "agents"), registry_,
                      {file_.parent_path(), config.limits, kaggle, config.keep_going});
    for (const Entrant& entrant : config.entrants) {
      PlayerRecord player{entrant.name};
      if (!entrant.fault)
        player = identify(entrant.name, entrant.spec, registry_.type(entrant.spec.type));
      player.random = entrant.traits.random;
      config.rules.players.push_back(std::move(player));
    }
  }

  // A ladder's may be an agent that only its folder knows.
  void read_anchor(const YamlNode& root, Config& config) const {
    const auto parse = [&](std::string_view text) {
      std::string name = revealed(text);
      if (config.rules.format != &ladder_format) config.rules.anchor = config.rules.number_of(name);
      return name;
    };
    config.anchor = optional(root, "anchor", parse);
  }

  const std::filesystem::path& file_;
  const AgentRegistry& registry_;
  const Preparation& preparation_;
};

}  // namespace

Openings draw_openings(const Config& config, const Preparation& preparation) {
  const Shape shape = config.shape;
  const int wanted = make_schedule(config.rules)->openings();
  const OpeningFilter filter =
      opening_filter(shape, config.proven_length, wanted, preparation, config.rules.agents());
  if (!config.opening_plies)
    return Openings::read(config.opening_file, shape, wanted, filter, preparation.stop);
  // Games take the parts of the seed from 1 on.
  return Openings::random(shape, *config.opening_plies, wanted, Random::derive(config.seed, 0),
                          filter);
}

Config parse_config(std::string_view text, const std::filesystem::path& file,
                    const AgentRegistry& registry, const Preparation& preparation) {
  if (text.size() > max_yaml_bytes) {
    throw Error(fmt::format("{}: a config may be at most {} long", printable(file.string()),
                            format_size(max_yaml_bytes)));
  }
  return ConfigReader(file, registry, preparation).read(parse_yaml(text, printable(file.string())));
}

}  // namespace connectk
