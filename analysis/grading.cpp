#include "analysis/grading.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "util/confidence.hpp"
#include "util/parallel.hpp"
#include "util/random.hpp"

namespace connectk::analysis {
namespace {

Reply ask(Bot& bot, const Game& game, std::uint64_t seed) {
  try {
    bot.start_game(seed);
    const Choice choice = bot.choose(game);
    return {.move = choice.column, .time = choice.time.value_or(Reply().time)};
  } catch (const Forfeit& forfeit) {
    return {.forfeit = forfeit};
  }
}

GradeCounts counts_for(const ScoredPosition& position, std::optional<Column> move) {
  const std::vector<Column> legal = position.game.legal_moves();
  const auto chance_of = [&](auto is_right) {
    return static_cast<double>(std::ranges::count_if(legal, is_right)) /
           static_cast<double>(legal.size());
  };
  return {.positions = 1,
          .good = move && position.is_good(*move) ? 1 : 0,
          .perfect = move && position.is_perfect(*move) ? 1 : 0,
          .random_good = chance_of([&](Column column) { return position.is_good(column); }),
          .random_perfect = chance_of([&](Column column) { return position.is_perfect(column); })};
}

void operator+=(GradeCounts& sum, const GradeCounts& more) {
  sum.positions += more.positions;
  sum.good += more.good;
  sum.perfect += more.perfect;
  sum.random_good += more.random_good;
  sum.random_perfect += more.random_perfect;
}

void add(GradeSection& section, const GradeCounts& of_one) {
  section.all += of_one;
  if (of_one.random_good < 1) section.critical += of_one;
}

std::pair<int, int> harm_of(Column move, const ScoredPosition& position) {
  const Score best = position.score();
  const Score played = position.score_of(move);
  return {static_cast<int>(best.outcome()) - static_cast<int>(played.outcome()),
          best.value() - played.value()};
}

}  // namespace

std::vector<Reply> ask_bots(std::span<Bot> bots, std::span<const ScoredPosition> positions,
                            std::uint64_t seed, const std::stop_token& stop,
                            const std::function<void(std::int64_t)>& progress) {
  std::vector<Reply> replies(positions.size());
  std::atomic<std::int64_t> done = 0;
  // Apart from the sampler's seeds, or a bot's chance would follow that which made its position.
  const std::uint64_t grading_seed = Random(~seed).next();
  const auto job = [&](int worker, std::int64_t index) {
    try {
      Reply reply = ask(bots[worker], positions[index].game, Random::derive(grading_seed, index));
      // A hurried move is not the bot's own.
      if (!stop.stop_requested()) replies[index] = std::move(reply);
    } catch (const Error&) {
      if (!stop.stop_requested()) throw;
    }
    ++done;
  };
  const auto ask_all = [&] {
    run_jobs(std::ssize(positions), static_cast<int>(bots.size()), stop, job);
  };
  std::stop_source unheeded;
  run_workers(1, unheeded, ask_all, [&] { progress(done); });
  return replies;
}

std::optional<Share> share_of(std::int64_t hits, std::int64_t trials) {
  if (trials == 0) return std::nullopt;
  constexpr double z = z_95;
  const auto n = static_cast<double>(trials);
  const double share = static_cast<double>(hits) / n;
  const double centre = (n * share + z * z / 2) / (n + z * z);
  const double margin = z * std::sqrt(n * share * (1 - share) + z * z / 4) / (n + z * z);
  // Rounding must not move an end off 0 or 1.
  return Share{share, hits == 0 ? 0 : centre - margin, hits == trials ? 1 : centre + margin};
}

std::optional<Share> difference_of(std::int64_t only_one, std::int64_t only_other,
                                   std::int64_t trials) {
  if (trials == 0) return std::nullopt;
  // Wald's interval, after one more trial that goes each way.
  const auto n = static_cast<double>(trials + 2);
  const double centre = static_cast<double>(only_one - only_other) / n;
  const double differing = static_cast<double>(only_one + only_other + 2) / n;
  const double margin = z_95 * std::sqrt((differing - centre * centre) / n);
  return Share{static_cast<double>(only_one - only_other) / static_cast<double>(trials),
               std::max(centre - margin, -1.0), std::min(centre + margin, 1.0)};
}

GradeDifference compare_replies(std::span<const ScoredPosition> positions,
                                std::span<const Reply> one, std::span<const Reply> other) {
  const auto was_asked = [](const Reply& reply) { return reply.move || reply.forfeit; };
  std::int64_t shared = 0;
  const auto difference_in = [&](auto is_hit) {
    std::array<std::int64_t, 2> only{};
    shared = 0;
    for (std::size_t index = 0; index < positions.size(); ++index) {
      if (!was_asked(one[index]) || !was_asked(other[index])) continue;
      ++shared;
      const auto hits = [&](const Reply& reply) {
        return reply.move && std::invoke(is_hit, positions[index], *reply.move);
      };
      if (hits(one[index]) != hits(other[index])) ++only[hits(one[index]) ? 0 : 1];
    }
    return difference_of(only[0], only[1], shared);
  };
  const std::optional<Share> good = difference_in(&ScoredPosition::is_good);
  const std::optional<Share> perfect = difference_in(&ScoredPosition::is_perfect);
  return {shared, good, perfect};
}

Grade grade_of(std::span<const ScoredPosition> positions, std::span<const Reply> replies,
               const std::array<std::int64_t, stages>& unknown) {
  Grade grade;
  for (int stage = 0; stage < stages; ++stage) {
    grade.by_stage[stage].unknown = unknown[stage];
    grade.whole.unknown += unknown[stage];
  }
  std::vector<std::pair<std::pair<int, int>, std::size_t>> harms;
  std::chrono::duration<double> time{};
  int moves = 0;
  for (std::size_t index = 0; index < positions.size(); ++index) {
    const ScoredPosition& position = positions[index];
    const auto& [move, forfeit, move_time] = replies[index];
    if (!move && !forfeit) continue;
    const GradeCounts counts = counts_for(position, move);
    add(grade.whole, counts);
    add(grade.by_stage[stage_of(position.game.ply(), position.game.shape())], counts);
    if (forfeit) grade.forfeits[static_cast<int>(forfeit->cause())].push_back(index);
    if (!move) continue;
    time += move_time;
    ++moves;
    if (counts.good == 0) harms.emplace_back(harm_of(*move, position), index);
  }
  if (moves > 0) grade.time_a_move = time / moves;
  std::ranges::sort(harms, [](const auto& one, const auto& other) {
    return std::tie(other.first, one.second) < std::tie(one.first, other.second);
  });
  for (const auto& [harm, index] : harms) grade.mistakes.push_back(index);
  return grade;
}

Reply reply_of(const Game& game, Column column) {
  if (game.can_play(column)) return {column};
  return {.forfeit = Forfeit(Forfeit::Cause::illegal, "the column cannot be played")};
}

Reply reply_of(const Game& game, std::span<const double> preferences) {
  const std::vector<Column> legal = game.legal_moves();
  const auto preference = [&](Column column) { return preferences[column.index()]; };
  if (std::ranges::any_of(legal, [&](Column column) { return std::isnan(preference(column)); })) {
    throw Error("a preference is not a number");
  }
  return {std::ranges::max(legal, {}, preference)};
}

ValueGrade grade_values(std::span<const ScoredPosition> positions,
                        std::span<const double> guesses) {
  const auto count = static_cast<double>(positions.size());
  ValueGrade sum;
  double outcomes = 0;
  for (std::size_t n = 0; n < positions.size(); ++n) {
    if (!std::isfinite(guesses[n]))
      throw Error(fmt::format("row {}: the value is {}", n, guesses[n]));
    const double outcome = static_cast<int>(positions[n].score().outcome());
    sum.mean_squared_error += (guesses[n] - outcome) * (guesses[n] - outcome);
    sum.mean_absolute_error += std::abs(guesses[n] - outcome);
    sum.right_outcome += std::round(std::clamp(guesses[n], -1.0, 1.0)) == outcome ? 1 : 0;
    sum.baseline += outcome * outcome;
    outcomes += outcome;
  }
  return {sum.mean_squared_error / count, sum.mean_absolute_error / count,
          sum.right_outcome / count,
          sum.baseline / count - (outcomes / count) * (outcomes / count)};
}

}  // namespace connectk::analysis
