#include "solver/journal/frontier.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "solver/bounds.hpp"
#include "solver/root_search.hpp"
#include "solver/search/engine.hpp"

namespace connectk::solver {
namespace {

constexpr double most_sequences = 2e7;

Game after(Game game, Column column) {
  game.play(column);
  return game;
}

class Frontier {
 public:
  Frontier(const Journal& journal, const Game& root, int plies)
      : journal_(journal),
        engine_(make_engine(root.shape(), {.memory = 1 << 16})),
        last_ply_(root.ply() + plies) {}

  // Minimax over the journal's records.
  Bounds bounds(const Game& game) {
    const std::string key = Journal::key_of(game);
    if (const auto found = bounds_.find(key); found != bounds_.end()) return found->second;
    Bounds known = journal_.bounds(game);
    if (!known.score() && game.ply() < last_ply_) {
      Bounds best{known.lower, known.lower};
      for (const Column column : game.legal_moves()) {
        best = better_of(best, -bounds(after(game, column)));
      }
      known = both(known, best);
    }
    return bounds_[key] = known;
  }

  // The positions that would show that the mover reaches the target, or else that it does not.
  std::vector<Game> needed(const Game& game, Score target, bool reaches) {
    listed_.clear();
    seen_.clear();
    list(game, target, reaches);
    return listed_;
  }

 private:
  bool is_open(const Game& game, Score target) {
    const auto [lower, upper] = bounds(game);
    return lower < target && target <= upper;
  }

  void list(const Game& game, Score target, bool reaches) {
    if (!seen_.insert(Journal::key_of(game)).second) return;
    if (game.ply() == last_ply_) {
      listed_.push_back(game);
      return;
    }
    const Score refutation(1 - target.value());
    for (const Column column : engine_->safe_moves_in_order(game, target)) {
      const Game child = after(game, column);
      if (!is_open(child, refutation)) continue;
      list(child, refutation, !reaches);
      if (reaches) return;
    }
  }

  const Journal& journal_;
  std::unique_ptr<Engine> engine_;
  int last_ply_;
  std::unordered_map<std::string, Bounds> bounds_;
  std::set<std::string> seen_;
  std::vector<Game> listed_;
};

}  // namespace

int most_plies_to_split(Shape shape) {
  return static_cast<int>(std::log(most_sequences) / std::log(std::max(2, shape.width())));
}

std::vector<Game> open_positions(Journal& journal, const Game& game, int plies, bool weak) {
  Frontier frontier(journal, game, plies);
  RootSearch root(game, weak);
  root.narrow(frontier.bounds(game));
  journal.add(game, root.bounds());
  if (root.done()) return {};

  // Nothing says which answer is right, so it goes for the one that needs less.
  std::vector<Game> to_reach = frontier.needed(game, nearest_to_a_draw(root.bounds()), true);
  std::vector<Game> to_refute = frontier.needed(game, nearest_to_a_draw(root.bounds()), false);
  return to_reach.size() < to_refute.size() ? to_reach : to_refute;
}

}  // namespace connectk::solver
