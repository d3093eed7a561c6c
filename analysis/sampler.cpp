#include "analysis/sampler.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>

#include "agents/column_list.hpp"
#include "util/parallel.hpp"

namespace connectk::analysis {
namespace {

// How many games of each kind may come between two new positions, before play has run dry.
struct RetryLimits {
  int repeats;
  int short_games;
};
constexpr RetryLimits random_retries{1000, 20'000};
constexpr RetryLimits bot_retries{300, 1000};
constexpr int most_forfeits_in_a_row = 20;

// Left to chance whenever there is noise, so that even bots that always agree begin differently.
constexpr int opening_plies = 2;
constexpr int most_games_a_worker = 32;

// Nothing if every move wins.
std::optional<Column> random_quiet_move(const Game& game, Random& random) {
  const auto is_quiet = [&](Column column) {
    return game.can_play(column) && !game.would_win(column, game.to_move());
  };
  // One try mostly does, and costs far less than a look at every column.
  const Column guess(random.below(game.shape().width()));
  if (is_quiet(guess)) return guess;
  const ColumnList quiet(game.shape(), is_quiet);
  return quiet.empty() ? std::nullopt : std::optional(random.pick(quiet));
}

void play_at_random(Game& game, int plies, Random& random) {
  while (game.ply() < plies) {
    const std::optional<Column> column = random_quiet_move(game, random);
    if (!column) return;
    game.play(*column);
  }
}

// Calls `visit` on each open position of up to so many plies, until it has had enough.
template <class Visit>
bool walk(Game& game, int plies, std::unordered_set<solver::BookKey>& visited, const Visit& visit) {
  if (game.over()) return true;
  const auto [key, is_new] = visited.insert(solver::book_key(game));
  if (!is_new) return true;
  if (!visit(game, *key)) return false;
  if (game.ply() == plies) return true;
  for (const Column column : game.legal_moves()) {
    game.play(column);
    if (!walk(game, plies, visited, visit)) return false;
    game.undo();
  }
  return true;
}

}  // namespace

Sampler::Sampler(const Sampling& sampling, const AgentRegistry& registry, int threads,
                 std::stop_token stop)
    : sampling_(sampling), threads_(threads), stop_(std::move(stop)), empty_(sampling.shape) {
  if (!sampling.players) return;
  bots_.resize(threads);
  for (std::vector<Bot>& pair : bots_) {
    for (const BotEntry& entry : *sampling.players) {
      pair.emplace_back(entry, sampling.shape, registry, stop_);
    }
  }
  for (Bot& bot : bots_.front()) bot.load();
}

std::optional<Game> Sampler::next() {
  if (!played_out_) {
    if (std::optional<Game> game = next_from_play()) return game;
    played_out_ = true;
    if (!sampling_.players) find_the_rest();
  }
  if (rest_.empty() || stop_.stop_requested()) return std::nullopt;
  Game game = empty_;
  for (const Column column : rest_.back()) game.play(column);
  rest_.pop_back();
  return game;
}

std::optional<Game> Sampler::next_from_play() {
  RetryLimits left = sampling_.players ? bot_retries : random_retries;
  int forfeits_in_a_row = 0;
  while (left.repeats > 0 && left.short_games > 0) {
    Candidate candidate = next_candidate();
    if (stop_.stop_requested()) break;
    if (!candidate.forfeit.empty()) {
      if (forfeits_++ == 0) first_forfeit_ = candidate.forfeit;
      if (++forfeits_in_a_row < most_forfeits_in_a_row) continue;
      throw Error(fmt::format("{} games in a row were forfeited; in the last, {}",
                              forfeits_in_a_row, candidate.forfeit),
                  Error::Kind::failure);
    }
    if (candidate.game && seen_.insert(solver::book_key(*candidate.game)).second) {
      return std::move(candidate.game);
    }
    --(candidate.game ? left.repeats : left.short_games);
  }
  return std::nullopt;
}

Sampler::Candidate Sampler::next_candidate() {
  // A random game takes less time than handing it to a thread would.
  if (!sampling_.players) return play(0, games_++);
  if (candidates_.empty()) {
    // Small batches give the first positions soon, and large ones keep the threads busy.
    candidates_.resize(std::clamp<std::int64_t>(games_ / 8, threads_,
                                                std::int64_t{most_games_a_worker} * threads_));
    run_jobs(std::ssize(candidates_), threads_, stop_, [&](int worker, std::int64_t index) {
      candidates_[index] = play(worker, games_ + index);
    });
    games_ += std::ssize(candidates_);
  }
  Candidate candidate = std::move(candidates_.front());
  candidates_.pop_front();
  return candidate;
}

Sampler::Candidate Sampler::play(int worker, std::int64_t number) {
  Random random(Random::derive(sampling_.seed, number));
  const auto ply_up_to = [&, first = sampling_.plies.first](int last) {
    return first + random.below(last - first + 1);
  };
  const int target = ply_up_to(sampling_.plies.last);
  Game game = empty_;
  try {
    sampling_.players ? play_bots(game, target, worker, random)
                      : play_at_random(game, target, random);
  } catch (const Forfeit& forfeit) {
    return {.forfeit = forfeit.what()};
  }
  if (game.over()) game.undo();
  if (game.ply() < sampling_.plies.first) return {};
  // A game that ends too soon still has positions to give, and its last is no fairer than another.
  const int ply = game.ply() < target ? ply_up_to(game.ply()) : target;
  while (game.ply() > ply) game.undo();
  return {std::move(game)};
}

void Sampler::play_bots(Game& game, int plies, int worker, Random& random) {
  const int first = random.below(2);
  std::array<bool, 2> started{};
  while (game.ply() < plies && !game.over() && !stop_.stop_requested()) {
    const bool opening = sampling_.noise > 0 && game.ply() < opening_plies;
    if (opening || random.unit() < sampling_.noise) {
      game.play(random.pick(game.legal_moves()));
      continue;
    }
    const int side = (first + game.ply()) % 2;
    Bot& bot = bots_[worker][side];
    try {
      if (!std::exchange(started[side], true)) bot.start_game(random.next());
      game.play(bot.choose(game).column);
    } catch (const Forfeit& forfeit) {
      throw Forfeit(forfeit.cause(),
                    fmt::format("{} failed after {}: {}", (*sampling_.players)[side].name,
                                format_position(game), forfeit.what()));
    }
  }
}

// Chance is slow to find the rarest positions of a small board, but a walk can list them.
void Sampler::find_the_rest() {
  const std::size_t most_visits = 300'000 + 8 * seen_.size();
  std::unordered_set<solver::BookKey> visited;
  const auto visit = [&](const Game& game, const solver::BookKey& key) {
    if (game.ply() >= sampling_.plies.first && !seen_.contains(key)) {
      rest_.emplace_back(game.moves().begin(), game.moves().end());
    }
    return visited.size() < most_visits && !stop_.stop_requested();
  };
  Game game = empty_;
  gave_all_ = walk(game, sampling_.plies.last, visited, visit);
  // Part of a walk is all from one corner of the game, and no sample of it.
  if (!gave_all_) rest_.clear();
  Random(sampling_.seed).shuffle(rest_);
}

}  // namespace connectk::analysis
