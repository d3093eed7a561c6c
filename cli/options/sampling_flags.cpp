#include "cli/options/sampling_flags.hpp"

#include "agents/default_limits.hpp"
#include "cli/options/solver_flags.hpp"
#include "cli/output/console.hpp"
#include "util/quantities.hpp"

namespace connectk::cli {
namespace {

constexpr std::int64_t most_positions = 1'000'000'000'000;
constexpr Option scoring_time_option{
    "time-limit", "T",
    "the solver's time for a position (default 8s, less while many are unknown)"};

}  // namespace

std::vector<Option> with_sampling_options(std::vector<Option> own, std::string_view from_help) {
  own.insert(own.end(), {board_option,
                         k_option,
                         {"plies", "A..B", "discs on the board (default: any number)"},
                         {"seed", "N", "for the positions and the agents (default 1)"},
                         {"from", "AGENT", from_help},
                         {"against", "AGENT", "the opponent of --from (default: itself)"},
                         {"noise", "P", "chance of a random move in agents' games (default 0.1)"},
                         scoring_time_option,
                         threads_option,
                         memory_option,
                         book_option,
                         no_book_option,
                         json_option});
  return own;
}

std::optional<std::int64_t> positions_wanted(const Arguments& arguments) {
  return arguments.parsed(
      "positions", [](std::string_view text) { return parse_integer(text, 1, most_positions); });
}

analysis::Sampling sampling_of(const Arguments& arguments, std::string_view default_source,
                               std::optional<std::chrono::nanoseconds> move_time) {
  analysis::Sampling sampling{.shape = arguments.shape()};
  const auto plies = [&](std::string_view text) {
    return analysis::open_plies(parse_range(text, 0, Shape::max_bits), sampling.shape);
  };
  const auto chance = [](std::string_view text) { return parse_real(text, 0, 1); };
  sampling.plies = arguments.parsed("plies", plies).value_or(sampling.plies);
  sampling.seed = arguments.parsed("seed", parse_seed).value_or(sampling.seed);
  sampling.noise = arguments.parsed("noise", chance).value_or(sampling.noise);

  const auto entry = [&](std::string_view text) {
    return analysis::bot_entry(text, sampling.shape, move_time,
                               default_move_time(parse_agent_spec(text)));
  };
  const analysis::BotEntry one = arguments.parsed("from", entry).value_or(entry(default_source));
  const analysis::BotEntry other = arguments.parsed("against", entry).value_or(one);
  sampling.set_players(one, other);
  return sampling;
}

analysis::ScoringOptions scoring_of(const Arguments& arguments, std::stop_token stop) {
  return {solver_options(arguments), arguments.parsed(scoring_time_option.name, parse_duration),
          std::move(stop)};
}

void report_sample(const analysis::SampleReport& sample, const analysis::Sampling& sampling) {
  if (!sample.forfeits.empty()) report(sample.forfeits);
  if (sample.shortage.empty()) return;
  std::string_view way_out =
      sampling.players ? "; raise --noise, or use --from random" : "; let --plies begin earlier";
  if (sample.more_exist) way_out = ", and --from random gives them all";
  if (sample.enough) way_out = "";
  report(sample.shortage + std::string(way_out));
}

}  // namespace connectk::cli
