#include "cli/sampling_flags.hpp"

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "core/quantities.hpp"
#include "core/text.hpp"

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

std::string shortage_text(const study::Sampling& sampling, std::int64_t found, std::int64_t wanted,
                          bool gave_all) {
  const std::string shortage =
      found == 0
          ? fmt::format("no position of {}", plies_text(sampling.plies))
          : fmt::format("only {} of {}, not the {} asked for", counted(found, "distinct position"),
                        plies_text(sampling.plies), with_commas(wanted));
  if (gave_all) {
    return fmt::format("{} has {} (mirror images count once, and finished games not at all)",
                       describe(sampling.shape), shortage);
  }
  return fmt::format(
      "play found {}; {}", shortage,
      sampling.players ? "raise --noise, or use --from random" : "let --plies begin earlier");
}

}  // namespace

std::string plies_text(Range plies) {
  return plies.size() == 1 ? counted(plies.first, "disc")
                           : fmt::format("{} to {} discs", plies.first, plies.last);
}

std::optional<std::int64_t> positions_wanted(const Arguments& arguments) {
  return arguments.parsed(
      "positions", [](std::string_view text) { return parse_integer(text, 1, most_positions); });
}

study::Sampling sampling_of(const Arguments& arguments, std::string_view usual_source,
                            std::optional<std::chrono::nanoseconds> move_time) {
  study::Sampling sampling{.shape = arguments.shape()};
  const auto plies = [&](std::string_view text) { return parse_plies(text, sampling.shape); };
  const auto chance = [](std::string_view text) { return parse_real(text, 0, 1); };
  sampling.plies = arguments.parsed(plies_option.name, plies).value_or(sampling.plies);
  sampling.seed = arguments.parsed(seed_option.name, parse_seed).value_or(sampling.seed);
  sampling.noise = arguments.parsed(noise_option.name, chance).value_or(sampling.noise);

  const auto entry = [&](std::string_view text) {
    study::BotEntry bot{printable(text), parse_agent_spec(text), move_time};
    AgentRegistry().check(bot.spec);
    return bot;
  };
  const study::BotEntry one = arguments.parsed("from", entry).value_or(entry(usual_source));
  const study::BotEntry other = arguments.parsed(against_option.name, entry).value_or(one);
  if (one.spec.type != "random" || other.spec.type != "random") sampling.players = {one, other};
  return sampling;
}

bool score_sample(const study::Sampling& sampling, std::int64_t wanted, int threads, Scorer& scorer,
                  const std::function<void(const std::string&)>& say) {
  const AgentRegistry registry;
  const std::stop_token stop = scorer.token();
  std::optional<study::Sampler> sampler;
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
  if (found < wanted) say(shortage_text(sampling, found, wanted, sampler->gave_all()));
  return found == wanted || sampler->gave_all();
}

}  // namespace connectk::cli
