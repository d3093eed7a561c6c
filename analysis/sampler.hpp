// A seeded stream of positions that are not over. No two are the same board, or each other's mirror
// image. Each comes from a game of its own, which depends only on the seed and its number, so the
// stream is the same on any number of threads.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <stop_token>
#include <string>
#include <unordered_set>
#include <vector>

#include <connectk/game.hpp>
#include <connectk/registry.hpp>

#include "analysis/bot.hpp"
#include "core/board_spec.hpp"
#include "solver/book/book.hpp"
#include "util/random.hpp"

namespace connectk::analysis {

struct Sampling {
  Shape shape;
  Range plies{0, shape.cells() - 1};
  std::uint64_t seed = 1;
  // Who plays the games, each going first in half of them. Without them the moves are random, but
  // never win, so that games reach late plies even on a large board.
  std::optional<std::array<BotEntry, 2>> players;
  double noise = 0.1;  // The chance that a player's move is left to chance.

  void set_players(const BotEntry& one, const BotEntry& other) {
    if (one.spec.type != "random" || other.spec.type != "random") players = {one, other};
  }
};

class Sampler {
 public:
  // Throws an Error if a player cannot be started. The registry must outlive the sampler.
  Sampler(const Sampling& sampling, const AgentRegistry& registry, int threads,
          std::stop_token stop);

  // Nothing once it is stopped, or play finds no more. Throws an Error if the players keep failing.
  std::optional<Game> next();

  // After the end: whether the positions were all that those plies have.
  bool gave_all() const { return gave_all_; }

  // The games that were given up because a player failed, and what went wrong in the first.
  std::int64_t forfeits() const { return forfeits_; }
  const std::string& first_forfeit() const { return first_forfeit_; }

 private:
  struct Candidate {
    std::optional<Game> game;  // Nothing if it ended before the first of the plies.
    std::string forfeit;
  };

  Candidate next_candidate();
  Candidate play(int worker, std::int64_t number);
  void play_bots(Game& game, int plies, int worker, Random& random);
  std::optional<Game> next_from_play();
  void find_the_rest();

  Sampling sampling_;
  int threads_;
  std::stop_token stop_;
  Game empty_;
  std::vector<std::vector<Bot>> bots_;  // Two for each worker.

  std::int64_t games_ = 0;
  std::deque<Candidate> candidates_;
  std::unordered_set<solver::BookKey> seen_;
  bool played_out_ = false;
  std::vector<std::vector<Column>> rest_;  // What play did not find.
  bool gave_all_ = false;
  std::int64_t forfeits_ = 0;
  std::string first_forfeit_;
};

}  // namespace connectk::analysis
