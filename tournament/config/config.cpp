#include "tournament/config/config.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "agents/agent_option.hpp"
#include "core/board_spec.hpp"
#include "tournament/config/identity.hpp"
#include "tournament/config/yaml_reader.hpp"
#include "tournament/formats/schedule.hpp"
#include "util/quantities.hpp"
#include "util/random.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t longest_name = 100;
constexpr int default_plies = 4;
constexpr int default_sprt_games = 20'000;

std::string parse_name(std::string_view text) {
  if (text.empty() || text.size() > longest_name || printable(text) != revealed(text) ||
      trimmed(text) != text) {
    throw Error(
        fmt::format("expected 1 to {} bytes of printable UTF-8 with no space at either end, not {}",
                    longest_name, quoted(text)));
  }
  return std::string(text);
}

// Two agents must not look the same, and no name may turn a table's row around.
std::string parse_agent_name(std::string_view text) { return revealed(parse_name(text)); }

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

std::chrono::nanoseconds parse_duration_or_zero(std::string_view text) {
  return text == "0" || text == "0s" || text == "0ms" ? std::chrono::nanoseconds::zero()
                                                      : parse_duration(text);
}

// Whether long games will do, besides drawn ones.
bool parse_only(std::string_view text) {
  constexpr std::array<std::string_view, 2> kinds{"drawn", "long"};
  return kinds[find_word("kind", text, kinds)] == "long";
}

std::vector<std::string_view> root_keys() {
  std::vector<std::string_view> keys{"name", "board", "k", "format", "games"};
  for (const Format* format : all_formats) {
    for (const FormatKey& key : format->keys) keys.push_back(key.name);
  }
  keys.insert(keys.end(), {"sprt", "seed", "openings", "limits", "agents"});
  return keys;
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
    config.name = optional(root, "name", parse_folder_name).value_or(default_name());
    config.shape = read_shape(root);
    update(root, "seed", parse_seed, config.seed);
    config.limits = read_limits(root, {});
    read_entrants(required(root, "agents"), config);
    read_format(root, config.rules);
    if (const GameIndex games = make_schedule(config.rules)->games(); games > max_games) {
      refuse(root.find("games") ? *root.find("games") : root,
             fmt::format("that makes {} in all, but an event may have at most {}",
                         counted(games, "game"), with_commas(max_games)));
    }
    read_openings(root, config);
    return config;
  }

 private:
  std::string default_name() const {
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
      if (rules.agents() != 2 || rules.format->pairs_by_results) {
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

  // A move time or a clock replaces both of those that were inherited.
  TimeLimits read_limits(const YamlNode& parent, TimeLimits limits) const {
    const YamlNode* const node = parent.find("limits");
    if (!node) return limits;
    expect_map(*node, "{move_time: 100ms}",
               {"move_time", "clock", "increment", "margin", "load_time"});
    if (node->find("move_time") || node->find("clock")) {
      limits.move_time = optional(*node, "move_time", parse_duration);
      limits.clock.reset();
      if (const auto time = optional(*node, "clock", parse_duration)) limits.clock = {*time};
    }
    if (limits.clock) {
      update(*node, "increment", parse_duration_or_zero, limits.clock->increment);
    } else {
      forbid(*node, "increment", "it needs a clock, as in '{clock: 10s, increment: 100ms}'");
    }
    update(*node, "margin", parse_duration_or_zero, limits.margin);
    update(*node, "load_time", parse_duration, limits.load_time);
    return limits;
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

  void read_openings(const YamlNode& root, Config& config) const {
    const Shape shape = config.shape;
    // Nobody can win within 2k - 2 moves.
    int plies = std::min({default_plies, 2 * shape.k() - 2, shape.cells() - 1});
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
    const int wanted = make_schedule(config.rules)->openings();
    const OpeningFilter filter = opening_filter(shape, config.proven_length, wanted, preparation_);
    config.openings = at(node ? *node : root, [&] {
      // Games take the parts of the seed from 1 on.
      return file ? Openings::read(*file, shape, wanted, filter, preparation_.stop)
                  : Openings::random(shape, plies, wanted, Random::derive(config.seed, 0), filter);
    });
  }

  void read_entrants(const YamlNode& list, Config& config) const {
    expect(list, Kind::list, "a list, with a line such as '- {name: dice, type: random}' for each");
    if (list.children.size() < 2 || std::ssize(list.children) > max_agents) {
      refuse(list,
             fmt::format("expected 2 to {} agents, not {}", max_agents, list.children.size()));
    }
    std::map<std::string, int> name_lines;
    for (const YamlNode& node : list.children) {
      Entrant entrant = read_entrant(node);
      const YamlNode& name = node.find("name") ? *node.find("name") : node;
      if (const auto [earlier, fresh] = name_lines.emplace(appearance(entrant.name), name.line);
          !fresh) {
        refuse(name, fmt::format("the agent on line {} is called {} too; give each its own name",
                                 earlier->second, quoted(entrant.name)));
      }
      // The time allowed for loading does not affect play.
      const YamlNode* const own = node.find("limits");
      entrant.has_own_limits =
          own != nullptr && std::ssize(own->children) > (own->find("load_time") ? 1 : 0);
      entrant.limits = read_limits(node, config.limits);
      if (entrant.traits.needs_clock && !entrant.limits.move_time && !entrant.limits.clock) {
        entrant.limits.move_time = default_move_time(entrant.spec);
      }
      config.rules.players.push_back(
          {entrant.name, identity_of(entrant.spec), entrant.traits.random});
      config.entrants.push_back(std::move(entrant));
    }
  }

  Entrant read_entrant(const YamlNode& node) const {
    expect(node, Kind::map, "an agent, as in '{name: dice, type: random}'");
    if (!node.find("type")) expect_keys(node, agent_keys(registry_.types()));
    const AgentType& type = *parsed(required(node, "type"),
                                    [&](std::string_view name) { return &registry_.type(name); });
    expect_keys(node, agent_keys({&type, 1}));
    AgentSpec spec{.type = type.name, .folder = file_.parent_path()};
    for (const AgentOption& option : type.options) {
      if (const YamlNode* value = node.find(option.name)) {
        spec.options[option.name] = read_option(*value, option);
      }
    }
    return {optional(node, "name", parse_agent_name).value_or(type.name), spec,
            at(node, [&] { return registry_.traits(spec); })};
  }

  static std::vector<std::string_view> agent_keys(std::span<const AgentType> types) {
    std::vector<std::string_view> keys{"name", "type", "limits"};
    for (const AgentType& type : types) {
      for (const AgentOption& option : type.options) {
        if (std::ranges::count(keys, option.name) == 0) keys.emplace_back(option.name);
      }
    }
    return keys;
  }

  std::vector<std::string> read_option(const YamlNode& node, const AgentOption& option) const {
    const bool list = option.kind == AgentOption::Kind::list && node.kind == Kind::list;
    std::vector<std::string> values;
    for (const YamlNode& value : list ? std::span(node.children) : std::span(&node, 1)) {
      expect(value, Kind::scalar, "one value");
      values.push_back(value.text);
    }
    at(node, [&] { check_option(option, values, file_.parent_path()); });
    return values;
  }

  const std::filesystem::path& file_;
  const AgentRegistry& registry_;
  const Preparation& preparation_;
};

}  // namespace

Config parse_config(std::string_view text, const std::filesystem::path& file,
                    const AgentRegistry& registry, const Preparation& preparation) {
  if (text.size() > max_yaml_bytes) {
    throw Error(fmt::format("{}: a config may be at most {} long", printable(file.string()),
                            format_size(max_yaml_bytes)));
  }
  return ConfigReader(file, registry, preparation).read(parse_yaml(text, printable(file.string())));
}

}  // namespace connectk
