// Plays the event that a YAML config describes. To enter an agent of your own, add its type to the
// registry. Where no clock is involved, the games depend on the config alone: neither on the
// concurrency, nor on how often the event was stopped and resumed. Text that is "for people" may be
// worded otherwise in a later release.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <connectk/registry.hpp>
#include <connectk/shape.hpp>
#include <connectk/standings.hpp>

namespace connectk {

// What a config comes to, before any game is played.
struct TournamentPlan {
  std::string name;    // Fit to name a folder.
  std::string format;  // For people.
  Shape shape;
  int agents = 0;
  std::int64_t games = 0;      // Of the whole event.
  bool may_end_early = false;  // If so, `games` is the most that it can need.
  int openings = 0;            // Distinct ones.
  std::string limits;          // For people; empty if no agent has any.
  // The games at a time that the limit on open files allows, if any agent needs a process.
  std::optional<int> most_concurrency;
  std::vector<std::string> warnings;  // For people.
};

// For the wait while the solver proves openings, if the config asks for that.
struct Preparation {
  std::stop_token stop{};  // When it fires, the constructor throws an Error.
  // Called on the caller's thread.
  std::function<void(std::int64_t found, std::int64_t wanted)> progress{};
  bool keep_going = false;  // As if the config had that key.
};

// One of `count` disjoint parts of an event, which take its pairs of games in turn. An event whose
// course depends on its results has only one.
struct Shard {
  int number = 1;  // From 1 to `count`.
  int count = 1;

  // Its share of an event of so many games, which may be none.
  std::int64_t games_among(std::int64_t games) const {
    return 2 * ((games / 2 + count - number) / count);
  }
};

struct TournamentOptions {
  std::filesystem::path folder{};    // For games.jsonl and all that is derived from it.
  std::optional<int> concurrency{};  // Games at a time; by default one for each core.
  std::stop_token stop{};            // When it fires, the games in hand are dropped.
  // Called on the caller's thread: before the first game, then several times a second. Both
  // numbers are of the shard.
  std::function<void(std::int64_t played, std::int64_t games)> progress{};
  Shard shard{};
  // For people, on the caller's thread: what comes to light while the agents are tried and play.
  std::function<void(const std::string&)> warn{};
};

struct TournamentRun {
  Standings standings;                      // Of all games in the folder.
  std::int64_t earlier_games = 0;           // Those that were there before this run.
  bool finished = false;                    // False if it was stopped.
  std::vector<std::filesystem::path> logs;  // Of the agents that forfeited a game.
  // As it is in this folder: without the agents that were left out, and with a ladder's past.
  TournamentPlan plan;
};

// Copies are cheap, and share the config.
class Tournament {
 public:
  // Checks the whole config. Throws an Error that names the file, the line and the key.
  explicit Tournament(const std::filesystem::path& config, AgentRegistry registry = {},
                      const Preparation& preparation = {});

  // The same for a config that is in no file. JSON is YAML too. The path stands for the file: it
  // names the event and the place of an error, and the config's own paths start from its folder.
  // With an empty path, the event is named after its agents.
  static Tournament from_text(std::string_view config, const std::filesystem::path& path = "config",
                              AgentRegistry registry = {}, const Preparation& preparation = {});

  const TournamentPlan& plan() const;

  // Checks all that run() would, has each agent make a move, and writes nothing. Returns the number
  // of the shard's games that the folder already holds.
  std::int64_t dry_run(const TournamentOptions& options) const;

  // The same, with all that is known before play: the plan, the earlier games and who is left out.
  TournamentRun preview(const TournamentOptions& options) const;

  // Plays the games that the folder lacks. Throws an Error, and leaves the folder as it is, if it
  // holds another event or another runner is using it, if an agent does not load and the config
  // has no `keep_going`, or if a stop comes before play begins.
  TournamentRun run(const TournamentOptions& options) const;

 private:
  struct Parts;
  explicit Tournament(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

  std::shared_ptr<const Parts> parts_;
};

}  // namespace connectk
