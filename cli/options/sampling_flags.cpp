#include "cli/options/sampling_flags.hpp"

#include <fmt/core.h>

#include "agents/default_limits.hpp"
#include "cli/options/solver_flags.hpp"
#include "util/parallel.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

constexpr std::int64_t most_positions = 1'000'000'000'000;

// The last ply of a board is a finished game, but it is a natural end to write for a range.
Range parse_plies(std::string_view text, Shape shape) {
  const auto [first, last] = parse_range(text, 0, Shape::max_bits);
  if (first >= shape.cells()) {
    throw Error(fmt::format("an open game on {} has at most {}", describe(shape),
                            counted(shape.cells() - 1, "disc")));
  }
  return {first, std::min(last, shape.cells() - 1)};
}

// How many positions the plies hold, if that is fewer than `wanted` and quick to find out.
std::optional<std::int64_t> small_supply(analysis::Sampling sampling, std::int64_t wanted,
                                         const std::stop_token& stop) {
  constexpr std::int64_t most_tried = 10'000;
  sampling.players.reset();
  const AgentRegistry registry;
  analysis::Sampler sampler(sampling, registry, 1, stop);
  std::int64_t supply = 0;
  while (supply < std::min(wanted, most_tried) && sampler.next()) ++supply;
  return sampler.gave_all() && supply < wanted && !sampler.next() ? std::optional(supply)
                                                                  : std::nullopt;
}

// `supply` is all that the plies hold, if that is known to be too few.
std::string shortage_text(const analysis::Sampling& sampling, std::int64_t found,
                          std::int64_t wanted, std::optional<std::int64_t> supply) {
  const auto too_few = [&](std::int64_t count) {
    if (count == 0) return fmt::format("no position of {}", plies_text(sampling.plies));
    return fmt::format("only {} of {}, not the {} asked for", counted(count, "distinct position"),
                       plies_text(sampling.plies), with_commas(wanted));
  };
  if (!supply) {
    return fmt::format(
        "play found {}; {}", too_few(found),
        sampling.players ? "raise --noise, or use --from random" : "let --plies begin earlier");
  }
  return fmt::format(
      "{} has {} (mirror images count once, and finished games not at all){}",
      describe(sampling.shape), too_few(*supply),
      found < *supply
          ? fmt::format("; play found {}, and --from random gives them all", with_commas(found))
          : "");
}

// The other built-in types stop of themselves.
bool solves_without_end(const AgentSpec& spec, Shape shape) {
  const bool solves = spec.type == "perfect" || spec.type == "casual";
  // On Connect Four, the book makes every position quick.
  return solves && shape != Shape() && AgentRegistry().traits(spec).needs_clock;
}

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

analysis::BotEntry bot_entry(std::string_view text, Shape shape,
                             std::optional<std::chrono::nanoseconds> move_time,
                             std::chrono::nanoseconds patience) {
  const AgentSpec spec = parse_agent_spec(text);
  AgentRegistry().check(spec);
  if (!move_time && solves_without_end(spec, shape)) move_time = patience;
  return {printable(text), spec, move_time};
}

std::string plies_text(Range plies) {
  return plies.size() == 1 ? counted(plies.first, "disc")
                           : fmt::format("{} to {} discs", plies.first, plies.last);
}

std::optional<std::int64_t> positions_wanted(const Arguments& arguments) {
  return arguments.parsed(
      "positions", [](std::string_view text) { return parse_integer(text, 1, most_positions); });
}

analysis::Sampling sampling_of(const Arguments& arguments, std::string_view default_source,
                               std::optional<std::chrono::nanoseconds> move_time) {
  analysis::Sampling sampling{.shape = arguments.shape()};
  const auto plies = [&](std::string_view text) { return parse_plies(text, sampling.shape); };
  const auto chance = [](std::string_view text) { return parse_real(text, 0, 1); };
  sampling.plies = arguments.parsed("plies", plies).value_or(sampling.plies);
  sampling.seed = arguments.parsed("seed", parse_seed).value_or(sampling.seed);
  sampling.noise = arguments.parsed("noise", chance).value_or(sampling.noise);

  const auto entry = [&](std::string_view text) {
    return bot_entry(text, sampling.shape, move_time, default_move_time(parse_agent_spec(text)));
  };
  const analysis::BotEntry one = arguments.parsed("from", entry).value_or(entry(default_source));
  const analysis::BotEntry other = arguments.parsed("against", entry).value_or(one);
  if (one.spec.type != "random" || other.spec.type != "random") sampling.players = {one, other};
  return sampling;
}

bool score_sample(const analysis::Sampling& sampling, std::int64_t wanted, int threads,
                  Scorer& scorer, const std::function<void(const std::string&)>& say) {
  const AgentRegistry registry;
  const std::stop_token stop = scorer.token();
  std::optional<analysis::Sampler> sampler;
  std::int64_t found = 0;
  const auto sample = [&] {
    sampler.emplace(sampling, registry, threads, stop);
    for (; found < wanted; ++found) {
      const std::optional<Game> game = sampler->next();
      if (!game) break;
      scorer.add(*game);
    }
  };
  try {
    std::stop_source unheeded;
    run_workers(1, unheeded, sample, [&] { scorer.tick(); });
  } catch (const Error&) {
    // A bot that was stopped as it loaded has not failed, and what was found is worth its scores.
    scorer.finish();
    if (!stop.stop_requested()) throw;
  }
  scorer.finish();
  if (!sampler || stop.stop_requested()) return false;
  if (sampler->forfeits() > 0) {
    say(fmt::format("{} had to be given up; in the first, {}", counted(sampler->forfeits(), "game"),
                    sampler->first_forfeit()));
  }
  if (found == wanted) return true;
  std::optional<std::int64_t> supply;
  if (sampler->gave_all()) supply = found;
  if (sampling.players) supply = small_supply(sampling, wanted, stop);
  say(shortage_text(sampling, found, wanted, supply));
  return found == supply;
}

}  // namespace connectk::cli
