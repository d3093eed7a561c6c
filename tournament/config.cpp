#include "tournament/config.hpp"

#include <algorithm>
#include <initializer_list>
#include <map>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/board_spec.hpp"
#include "core/quantities.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "tournament/file.hpp"
#include "tournament/yaml_tree.hpp"

namespace connectk {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t longest_name = 100;
// For an agent that would otherwise think for ever.
constexpr std::chrono::milliseconds usual_move_time{100};

std::string describe(const YamlNode& node) {
  if (node.kind == Kind::scalar) return quoted(node.text);
  if (node.kind == Kind::nothing) return "nothing";
  return node.kind == Kind::list ? "a list" : "a map";
}

std::string parse_name(std::string_view text) {
  if (text.empty() || text.size() > longest_name || printable(text) != text ||
      trimmed(text) != text) {
    throw Error(
        fmt::format("expected 1 to {} bytes of printable UTF-8 with no space at either end, not {}",
                    longest_name, quoted(text)));
  }
  return std::string(text);
}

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

class ConfigReader {
 public:
  ConfigReader(const std::filesystem::path& file, const AgentRegistry& registry)
      : file_(file), registry_(registry) {}

  Config read(const YamlNode& root) const {
    expect_map(root, "agents: [{type: random}, {type: greedy}]",
               {"name", "board", "k", "format", "games", "seed", "openings", "limits", "agents"});
    Config config;
    config.name = optional(root, "name", parse_folder_name).value_or(default_name());
    config.shape = read_shape(root);
    config.format = optional(root, "format", find_format).value_or(find_format("round-robin"));
    config.games = optional(root, "games", parse_games).value_or(config.games);
    config.seed = optional(root, "seed", parse_seed).value_or(config.seed);
    if (const YamlNode* limits = root.find("limits")) {
      expect_map(*limits, "{move_time: 100ms}", {"move_time"});
      config.move_time = optional(*limits, "move_time", parse_duration);
    }
    read_entrants(required(root, "agents"), config);
    if (const GameIndex games = config.make_schedule()->games(); games > max_games) {
      refuse(root.find("games") ? *root.find("games") : root,
             fmt::format("that makes {} in all, but an event may have at most {}",
                         counted(games, "game"), with_commas(max_games)));
    }
    read_openings(root, config);
    return config;
  }

 private:
  std::string line_of(const YamlNode& node) const {
    return fmt::format("{}:{}", printable(file_.string()), node.line);
  }

  std::string place_of(const YamlNode& node) const {
    return node.key.empty() ? line_of(node) : line_of(node) + ": " + printable(node.key);
  }

  [[noreturn]] void refuse(const YamlNode& node, const std::string& cause) const {
    throw Error(cause).at(place_of(node));
  }

  void expect(const YamlNode& node, Kind kind, std::string_view what) const {
    if (node.kind != kind) refuse(node, fmt::format("expected {}, not {}", what, describe(node)));
  }

  void expect_map(const YamlNode& node, std::string_view example,
                  std::initializer_list<std::string_view> keys) const {
    expect(node, Kind::map, fmt::format("keys and values, as in '{}'", example));
    expect_keys(node, keys);
  }

  void expect_keys(const YamlNode& map, std::span<const std::string_view> keys) const {
    for (const YamlNode& entry : map.children) {
      if (std::ranges::find(keys, entry.key) != keys.end()) continue;
      // In braces, "depth:8" is one word.
      const bool cramped = entry.key.find_first_of(":=") != std::string::npos;
      throw Error(cramped ? fmt::format("write {} as 'key: value', with a space after the colon",
                                        quoted(entry.key))
                          : unknown_word("key", entry.key, keys))
          .at(line_of(entry));
    }
  }

  const YamlNode& required(const YamlNode& map, std::string_view key) const {
    const YamlNode* const node = map.find(key);
    if (!node) refuse(map, fmt::format("the key '{}' is missing", key));
    return *node;
  }

  // Returns work(). An Error from it gains the node's place.
  template <class Work>
  std::invoke_result_t<Work> at(const YamlNode& node, Work work) const {
    try {
      return work();
    } catch (const Error& error) {
      throw error.at(place_of(node));
    }
  }

  template <class Parse>
  std::invoke_result_t<Parse, std::string_view> parsed(const YamlNode& node, Parse parse) const {
    expect(node, Kind::scalar, "one value");
    return at(node, [&] { return parse(node.text); });
  }

  template <class Parse>
  std::optional<std::invoke_result_t<Parse, std::string_view>> optional(const YamlNode& map,
                                                                        std::string_view key,
                                                                        Parse parse) const {
    const YamlNode* const node = map.find(key);
    return node ? std::optional(parsed(*node, parse)) : std::nullopt;
  }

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
    expect_map(board, "", {"width", "height"});
    const auto side = integer_from(1, Shape::max_side);
    return {parsed(required(board, "width"), side), parsed(required(board, "height"), side)};
  }

  void read_openings(const YamlNode& root, Config& config) const {
    const Shape shape = config.shape;
    // Nobody can win within 2k - 2 moves.
    config.opening_plies = std::min({config.opening_plies, 2 * shape.k() - 2, shape.cells() - 1});
    const YamlNode* const node = root.find("openings");
    if (node && node->text == "0") {
      config.opening_plies = 0;
    } else if (node) {
      expect_map(*node, "{plies: 4}", {"plies"});
      config.opening_plies = optional(*node, "plies", integer_from(0, shape.cells() - 1))
                                 .value_or(config.opening_plies);
    }
    config.openings = at(node ? *node : root, [&] {
      // Games take the parts of the seed from 1 on.
      return Openings::random(shape, config.opening_plies, config.games / 2,
                              Random::derive(config.seed, 0));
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
      if (const auto [earlier, fresh] = name_lines.emplace(entrant.name, name.line); !fresh) {
        refuse(name, fmt::format("the agent on line {} is called {} too; give each its own name",
                                 earlier->second, quoted(entrant.name)));
      }
      entrant.move_time = config.move_time;
      if (!entrant.move_time && entrant.traits.needs_clock) entrant.move_time = usual_move_time;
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
    return {optional(node, "name", parse_name).value_or(type.name), spec,
            at(node, [&] { return registry_.traits(spec); })};
  }

  static std::vector<std::string_view> agent_keys(std::span<const AgentType> types) {
    std::vector<std::string_view> keys{"name", "type"};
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
    try {
      option.check(values, file_.parent_path());
    } catch (const Error& error) {
      throw error.at(place_of(node));
    }
    return values;
  }

  const std::filesystem::path& file_;
  const AgentRegistry& registry_;
};

}  // namespace

Config parse_config(std::string_view text, const std::filesystem::path& file,
                    const AgentRegistry& registry) {
  return ConfigReader(file, registry).read(parse_yaml(text, printable(file.string())));
}

Config read_config(const std::filesystem::path& file, const AgentRegistry& registry) {
  File input(file, File::Mode::read);
  std::string text;
  while (input.read_more(text)) {
    if (text.size() <= max_yaml_bytes) continue;
    throw Error(fmt::format("{}: a config may be at most {} long", input.name(),
                            format_size(max_yaml_bytes)));
  }
  return parse_config(text, file, registry);
}

}  // namespace connectk
