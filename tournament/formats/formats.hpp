// The list of formats, in the order that users see them. An entry names the one Format that a file
// in this folder exports for it; the config, the header of games.jsonl and sharding all follow from
// that. docs/tournaments.md states their rules.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>

#define CONNECTK_FORMATS(ENTRY) \
  ENTRY(round_robin_format)     \
  ENTRY(gauntlet_format)        \
  ENTRY(swiss_format)           \
  ENTRY(knockout_format)        \
  ENTRY(ladder_format)

namespace connectk {

class Schedule;
struct Rules;

// A whole number in the config that only one format takes.
struct FormatKey {
  struct Values {
    int least;
    int most;
    int usual;
  };

  std::string_view name;
  Values (*values)(int agents);
  bool may_grow = false;  // Raising it only adds games, so that a finished event can go on.
};

struct Format {
  std::string_view name;
  std::span<const FormatKey> keys;
  // If so, the event cannot be sharded, and longer matches would change who meets whom.
  bool pairs_by_results = false;
  std::unique_ptr<Schedule> (*make)(const Rules&);
};

#define CONNECTK_DECLARE(format) extern const Format format;
CONNECTK_FORMATS(CONNECTK_DECLARE)
#undef CONNECTK_DECLARE

#define CONNECTK_ADDRESS(format) &(format),
inline constexpr std::array all_formats{CONNECTK_FORMATS(CONNECTK_ADDRESS)};
#undef CONNECTK_ADDRESS

}  // namespace connectk
