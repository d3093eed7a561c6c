// Makes agents from a type's name and its options as text. Configs, flags and protocols all come
// through here, so they accept the same values and refuse the rest in the same words. Every refusal
// is an Error, to which the caller adds the place.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <connectk/agent.hpp>
#include <connectk/shape.hpp>

namespace connectk {

// An agent as a user wrote it, not yet checked.
struct AgentSpec {
  std::string type{};
  // One value for each option, unless it is a list.
  std::map<std::string, std::vector<std::string>, std::less<>> options{};
  // What paths are relative to; empty for the working folder.
  std::filesystem::path folder{};
};

// Reads "TYPE", "TYPE:key=value,...", "level:NAME" or the path of a Kaggle agent: a ".py" file, or
// a folder or a ".tar.gz" with a main.py. A list is written by repeating its key.
AgentSpec parse_agent_spec(std::string_view text);

struct AgentOption {
  // Durations are written as "250ms" and sizes as "64M". A file must exist. Only a list, which is
  // of texts, takes several values.
  enum class Kind : std::uint8_t { integer, real, duration, size, boolean, word, text, file, list };

  std::string name{};  // Not "name", "type" or "limits", which a config keeps for itself.
  Kind kind = Kind::text;
  std::string summary{};
  double least = 0;  // An integer, a real or a size in bytes must have a range; both ends count.
  double most = 0;
  std::vector<std::string> words{};            // The choices of a word.
  std::optional<std::string> default_value{};  // As a user would write it.
  bool required = false;
  bool may_be_folder = false;  // For a file.
};

struct AgentType;

// A spec that has been checked against its type, with the defaults filled in.
class AgentSettings {
 public:
  // Whether the option was given, or has a default.
  bool has(std::string_view name) const { return spec_.options.contains(name); }
  // What paths are relative to.
  const std::filesystem::path& folder() const { return spec_.folder; }

  // One for each kind of option, with text() for a word too. Each throws unless has(name).
  std::int64_t integer(std::string_view name) const;
  double real(std::string_view name) const;
  std::chrono::nanoseconds duration(std::string_view name) const;
  std::uint64_t size(std::string_view name) const;
  bool boolean(std::string_view name) const;
  const std::string& text(std::string_view name) const { return list(name).front(); }
  std::filesystem::path file(std::string_view name) const { return folder() / text(name); }
  const std::vector<std::string>& list(std::string_view name) const;

 private:
  friend class AgentRegistry;
  AgentSettings(const AgentType& type, AgentSpec spec);

  AgentSpec spec_;
};

// What a runner needs to know of an agent before it plays.
struct AgentTraits {
  bool random = false;       // Its moves depend on the seed, so a repeated game is a fresh sample.
  bool needs_clock = false;  // None of its options ends its thinking, so give it a move time.
  // It runs a bot in a child process, which takes four open files. It reports that bot's faults as
  // a Forfeit, and restarts it in start_game(); any other exception from it stops the event.
  bool holds_process = false;
};

struct AgentType {
  std::string name{};
  std::string summary{};
  std::vector<AgentOption> options{};
  // Both may be called from several threads at once, and may refuse with an Error. The settings do
  // not outlive the call. Without `traits`, every trait is false.
  std::function<std::unique_ptr<Agent>(const AgentSettings&, Shape)> make{};
  std::function<AgentTraits(const AgentSettings&)> traits{};
};

// Several threads may use one at once, as long as none adds to it.
class AgentRegistry {
 public:
  // Starts with the built-in types.
  AgentRegistry();

  // Throws if the name is taken, or if it has no name or no `make`. Ends the life of references to
  // the other types.
  void add(AgentType type);

  // In the order in which they were added.
  std::span<const AgentType> types() const { return types_; }

  // Throws, naming the nearest type, if there is no such one.
  const AgentType& type(std::string_view name) const;

  // Each throws unless the whole spec is sound. An agent may outlive the registry that made it.
  void check(const AgentSpec& spec) const;
  AgentTraits traits(const AgentSpec& spec) const;
  std::unique_ptr<Agent> make(const AgentSpec& spec, Shape shape) const;

 private:
  std::vector<AgentType> types_;
};

}  // namespace connectk
