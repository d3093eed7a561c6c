#include "analysis/dataset.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/parallel.hpp"
#include "util/text.hpp"

namespace connectk::analysis {
namespace {

// How many positions the plies hold, if that is fewer than `wanted` and quick to find out.
std::optional<std::int64_t> small_supply(Sampling sampling, std::int64_t wanted,
                                         const std::stop_token& stop) {
  constexpr std::int64_t most_tried = 10'000;
  sampling.players.reset();
  const AgentRegistry registry;
  Sampler sampler(sampling, registry, 1, stop);
  std::int64_t supply = 0;
  while (supply < std::min(wanted, most_tried) && sampler.next()) ++supply;
  return sampler.gave_all() && supply < wanted && !sampler.next() ? std::optional(supply)
                                                                  : std::nullopt;
}

// `supply` is all that the plies hold, if that is known to be too few.
std::string shortage_text(const Sampling& sampling, std::int64_t found, std::int64_t wanted,
                          std::optional<std::int64_t> supply) {
  const auto too_few = [&](std::int64_t count) {
    if (count == 0) return fmt::format("no position of {}", plies_text(sampling.plies));
    return fmt::format("only {} of {}, not the {} asked for", counted(count, "distinct position"),
                       plies_text(sampling.plies), with_commas(wanted));
  };
  if (!supply) return "play found " + too_few(found);
  return fmt::format("{} has {} (mirror images count once, and finished games not at all){}",
                     describe(sampling.shape), too_few(*supply),
                     found < *supply ? "; play found " + with_commas(found) : "");
}

}  // namespace

SampleReport score_sample(const Sampling& sampling, std::int64_t wanted, Scorer& scorer) {
  const AgentRegistry registry;
  const std::stop_token stop = scorer.token();
  std::optional<Sampler> sampler;
  std::int64_t found = 0;
  const auto sample = [&] {
    sampler.emplace(sampling, registry, scorer.threads(), stop);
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
  if (!sampler || stop.stop_requested()) return {};

  SampleReport report{.enough = true};
  if (sampler->forfeits() > 0) {
    report.forfeits = fmt::format("{} had to be given up; in the first, {}",
                                  counted(sampler->forfeits(), "game"), sampler->first_forfeit());
  }
  if (found == wanted) return report;
  std::optional<std::int64_t> supply;
  if (sampler->gave_all()) supply = found;
  if (sampling.players) supply = small_supply(sampling, wanted, stop);
  report.enough = found == supply;
  report.shortage = shortage_text(sampling, found, wanted, supply);
  report.more_exist = supply > found;
  return report;
}

Range open_plies(Range plies, Shape shape) {
  if (plies.first >= shape.cells()) {
    throw Error(fmt::format("an open game on {} has at most {}", describe(shape),
                            counted(shape.cells() - 1, "disc")));
  }
  return {plies.first, std::min(plies.last, shape.cells() - 1)};
}

std::string plies_text(Range plies) {
  return plies.size() == 1 ? counted(plies.first, "disc")
                           : fmt::format("{} to {} discs", plies.first, plies.last);
}

}  // namespace connectk::analysis
