#include "tournament/config/entrants.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "agents/agent_option.hpp"
#include "agents/submission.hpp"
#include "tournament/run/results.hpp"
#include "util/platform.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name = 100;

// An entrant that has no name of its own takes the first of `names` that no other has.
struct Listed {
  Entrant entrant;
  const YamlNode* node;
  std::vector<std::string> names;
};

// Two agents must not look the same, and no name may turn a table's row around.
std::string parse_agent_name(std::string_view text) { return revealed(parse_name(text)); }

std::string fit_for_a_name(std::string_view text) {
  constexpr std::size_t room_for_a_number = 4;
  std::string name = revealed(printable(text));
  // The end of a long name is what tells it from others.
  while (name.size() > longest_name - room_for_a_number || printable(name) != name)
    name.erase(0, 1);
  return trimmed(name).empty() ? "bot" : std::string(trimmed(name));
}

// "mine", then "mine.py", "bots/mine" and so on.
std::vector<std::string> names_for(const fs::path& given, const fs::path& folder) {
  std::error_code unreachable;
  const fs::path path =
      (fs::absolute(folder / given, unreachable) / "").lexically_normal().parent_path();
  std::string name = path.filename().string();
  for (const std::string_view ending : {".py", ".tar.gz", ".tgz"}) {
    if (lower_case(name).ends_with(ending)) name.resize(name.size() - ending.size());
  }
  std::vector names{fit_for_a_name(name), fit_for_a_name(path.filename().string())};
  for (fs::path above = path.parent_path(); above.has_filename(); above = above.parent_path()) {
    name = fmt::format("{}/{}", above.filename().string(), name);
    names.push_back(fit_for_a_name(name));
  }
  return names;
}

void choose_names(std::vector<Listed>& all) {
  std::set<std::string> taken;
  std::map<std::string, int> claims;
  for (const Listed& listed : all) {
    if (listed.names.empty()) taken.insert(appearance(listed.entrant.name));
    for (const std::string& name : std::set(listed.names.begin(), listed.names.end()))
      ++claims[appearance(name)];
  }
  for (auto& [entrant, node, names] : all) {
    if (names.empty()) continue;
    const auto own = std::ranges::find_if(names, [&](const std::string& name) {
      return claims[appearance(name)] == 1 && !taken.contains(appearance(name));
    });
    entrant.name = own == names.end() ? names.front() : *own;
    for (int number = 2; !taken.insert(appearance(entrant.name)).second; ++number) {
      entrant.name = fmt::format("{}-{}", names.front(), number);
    }
  }
}

// A submission to Kaggle, or else a program that speaks UGI.
std::string type_for(const std::string& path, const fs::path& folder) {
  std::error_code unreachable;
  const fs::file_status status = fs::status(folder / path, unreachable);
  const bool is_program =
      is_regular_file(status) && (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
  return is_program && !path.ends_with(".py") && !is_archive(path) ? "ugi" : "kaggle";
}

bool is_other_file(const fs::path& path) {
  std::error_code unreachable;
  return fs::is_regular_file(path, unreachable) && lower_case(path.extension().string()) != ".py" &&
         !is_archive(path.string());
}

void point_at(const std::string& path, AgentSpec& spec) {
  if (spec.type != "ugi") {
    spec.options["file"] = {path};
  } else if (std::vector<std::string>& command = spec.options["command"]; command.empty()) {
    command.push_back(contains(path, "/") ? path : "./" + path);
  } else {
    command.push_back(path);
  }
}

class EntrantReader {
 public:
  EntrantReader(const YamlReader& yaml, const AgentRegistry& registry, const EntryRules& rules)
      : yaml_(yaml), registry_(registry), rules_(rules) {}

  std::vector<Entrant> read(const YamlNode& list) && {
    yaml_.expect(list, YamlNode::Kind::list,
                 "a list, with a line such as '- {name: dice, type: random}' for each");
    if (std::ssize(list.children) > max_agents) refuse_count(list, list.children.size());
    for (const YamlNode& node : list.children) {
      if (node.kind == YamlNode::Kind::scalar) {
        read_text(node, node);
      } else {
        yaml_.expect(node, YamlNode::Kind::map, "an agent, as in '{name: dice, type: random}'");
        if (node.find("agent")) {
          read_text_with_keys(node);
        } else {
          node.find("each") ? read_each(node) : read_map(node);
        }
      }
      if (std::ssize(listed_) > max_agents) refuse_count(list, listed_.size());
    }
    if (listed_.size() < 2) refuse_count(list, listed_.size());
    choose_names(listed_);
    return with_distinct_names();
  }

 private:
  [[noreturn]] void refuse_count(const YamlNode& list, std::size_t count) const {
    yaml_.refuse(list, fmt::format("expected 2 to {} agents, not {}{}", max_agents, count,
                                   count == 1 && !listed_.empty() && listed_[0].node->find("each")
                                       ? "; for all the bots in a folder, write 'each: FOLDER/*'"
                                       : ""));
  }

  std::vector<Entrant> with_distinct_names() {
    std::vector<Entrant> entrants;
    std::map<std::string, int> lines;
    for (auto& [entrant, node, names] : listed_) {
      const YamlNode& name = node->find("name") ? *node->find("name") : *node;
      if (const auto [earlier, fresh] = lines.emplace(appearance(entrant.name), name.line);
          !fresh) {
        yaml_.refuse(name,
                     fmt::format("the agent on line {} is called {} too; give each its own name",
                                 earlier->second, quoted(entrant.name)));
      }
      entrants.push_back(std::move(entrant));
    }
    return entrants;
  }

  // An agent as a command line names it.
  void read_text(const YamlNode& node, const YamlNode& text) {
    if (is_bot_path(text.text, rules_.folder, registry_)) {
      if (std::error_code absent;
          contains(text.text, "*") && !fs::exists(rules_.folder / text.text, absent)) {
        yaml_.refuse(text, fmt::format("there is no file {}; in a config, a pattern goes in 'each'",
                                       quoted(text.text)));
      }
      add_bot(node, text.text, {.type = type_for(text.text, rules_.folder)});
      return;
    }
    add(node, yaml_.parsed(text, parse_agent_spec), /*may_fail=*/false).names = {
        fit_for_a_name(text.text)};
  }

  void read_text_with_keys(const YamlNode& node) {
    yaml_.expect_keys(node, {"agent", "name", "limits"});
    const YamlNode& text = *node.find("agent");
    yaml_.expect(text, YamlNode::Kind::scalar, "text such as 'alphabeta:depth=8'");
    read_text(node, text);
    if (auto name = yaml_.optional(node, "name", parse_agent_name)) {
      listed_.back().entrant.name = std::move(*name);
      listed_.back().names.clear();
    }
  }

  void read_each(const YamlNode& node) {
    yaml_.forbid(node, "name", "agents of 'each' are named after their files");
    yaml_.forbid(node, "file", "'each' gives the file");
    const YamlNode& each = *node.find("each");
    const auto match = [&](std::string_view pattern) {
      return matching_paths(std::string(pattern), rules_.folder);
    };
    std::vector<std::string> paths = yaml_.parsed(each, match);
    std::erase_if(paths, is_litter);
    if (paths.empty()) {
      yaml_.refuse(each, fmt::format("nothing matches {}; paths start from the config's folder",
                                     quoted(each.text)));
    }
    if (std::ssize(paths) > max_agents) refuse_count(each, paths.size());
    for (const std::string& path : paths) {
      const AgentType& type =
          node.find("type") ? read_type(node) : registry_.type(type_for(path, rules_.folder));
      add_bot(node, path, read_options(node, type));
    }
  }

  void read_map(const YamlNode& node) {
    if (!node.find("type")) yaml_.expect_keys(node, agent_keys(registry_.types()));
    const AgentType& type = read_type(node);
    AgentSpec spec = read_options(node, type);
    const bool may_fail = rules_.keep_going && spec.options.contains("file");
    add(node, std::move(spec), may_fail).entrant.name =
        yaml_.optional(node, "name", parse_agent_name).value_or(type.name);
  }

  void add_bot(const YamlNode& node, const std::string& path, AgentSpec spec) {
    point_at(path, spec);
    Listed& listed = add(node, std::move(spec), /*may_fail=*/true);
    listed.names = names_for(path, rules_.folder);
    if (node.find("type") == nullptr && listed.entrant.spec.type == "kaggle" &&
        is_other_file(rules_.folder / path)) {
      listed.entrant.fault = Error(fmt::format(
          "{} is no bot: expected a .py file, a folder, a .tar.gz or a program", quoted(path)));
    }
  }

  Listed& add(const YamlNode& node, AgentSpec spec, bool may_fail) {
    spec.folder = rules_.folder;
    if (rules_.kaggle && spec.type == "kaggle") spec.options.try_emplace("strict", 1, "true");
    Entrant entrant{.spec = std::move(spec), .limits = read_limits(yaml_, node, rules_.limits)};
    try {
      entrant.traits = registry_.traits(entrant.spec);
    } catch (const Error& error) {
      if (!may_fail) yaml_.refuse(node, error.what());
      entrant.fault = error;
    }
    TimeLimits& limits = entrant.limits;
    const bool by_default = entrant.traits.needs_clock && !limits.move_time && !limits.clock;
    if (by_default) limits.move_time = default_move_time(entrant.spec);
    // The time allowed for loading does not affect play.
    const YamlNode* const own = node.find("limits");
    if (own && std::ssize(own->children) > (own->find("load_time") ? 1 : 0))
      entrant.own_limits = settings_of(limits);
    if (by_default && !limits.overage) limits.overage = default_overage(entrant.spec);
    return listed_.emplace_back(Listed{std::move(entrant), &node});
  }

  const AgentType& read_type(const YamlNode& node) const {
    return *yaml_.parsed(yaml_.required(node, "type"),
                         [&](std::string_view name) { return &registry_.type(name); });
  }

  static std::vector<std::string_view> agent_keys(std::span<const AgentType> types) {
    std::vector<std::string_view> keys{"name", "type", "limits"};
    for (const AgentType& type : types) {
      for (const AgentOption& option : type.options) {
        if (std::ranges::count(keys, option.name) == 0) keys.emplace_back(option.name);
      }
    }
    keys.emplace_back("each");
    return keys;
  }

  AgentSpec read_options(const YamlNode& node, const AgentType& type) const {
    yaml_.expect_keys(node, agent_keys({&type, 1}));
    AgentSpec spec{.type = type.name};
    for (const AgentOption& option : type.options) {
      if (const YamlNode* value = node.find(option.name))
        spec.options[option.name] = read_option(*value, option);
    }
    return spec;
  }

  std::vector<std::string> read_option(const YamlNode& node, const AgentOption& option) const {
    const bool list = option.kind == AgentOption::Kind::list && node.kind == YamlNode::Kind::list;
    std::vector<std::string> values;
    for (const YamlNode& value : list ? std::span(node.children) : std::span(&node, 1)) {
      yaml_.expect(value, YamlNode::Kind::scalar, "one value");
      values.push_back(value.text);
    }
    if (!rules_.keep_going || option.name != "file") {
      yaml_.at(node, [&] { check_option(option, values, rules_.folder); });
    }
    return values;
  }

  const YamlReader& yaml_;
  const AgentRegistry& registry_;
  const EntryRules& rules_;
  std::vector<Listed> listed_;
};

}  // namespace

std::string parse_name(std::string_view text) {
  if (text.empty() || text.size() > longest_name || printable(text) != revealed(text) ||
      trimmed(text) != text) {
    throw Error(
        fmt::format("expected 1 to {} bytes of printable UTF-8 with no space at either end, not {}",
                    longest_name, quoted(text)));
  }
  return std::string(text);
}

bool is_bot_path(const std::string& text, const fs::path& folder, const AgentRegistry& registry) {
  const std::string type = text.substr(0, text.find(':'));
  if (std::ranges::count(registry.types(), type, &AgentType::name) > 0) return false;
  std::error_code unreachable;
  return !text.empty() && (has_any_of(type, "/.") || fs::exists(folder / text, unreachable));
}

bool is_litter(const std::string& path) {
  const fs::path name = (fs::path(path) / "").parent_path().filename();
  return name == "__pycache__" || name == "__MACOSX";
}

std::vector<Entrant> read_entrants(const YamlReader& reader, const YamlNode& list,
                                   const AgentRegistry& registry, const EntryRules& rules) {
  return EntrantReader(reader, registry, rules).read(list);
}

}  // namespace connectk
