// Each rule that makes a proof is held against a plain search: in the position that it was made
// for, and in others with the same heights that meet its need.
#include <future>

#include <connectk/notation.hpp>
#include <connectk/solver.hpp>

#include "core/with_geometry.hpp"
#include "solver/classic/classic.hpp"
#include "solver/search/search.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::test {
namespace {

using SearchTraits = solver::SearchTraits<AnyGeometry<2>, 8>;
using Node = solver::Node<SearchTraits>;

const std::vector<Shape>& shapes() {
  static const std::vector<Shape> all{{7, 6, 4}, {6, 7, 4}, {5, 5, 4}, {7, 5, 4}, {4, 9, 4},
                                      {9, 7, 4}, {4, 4, 3}, {5, 3, 3}, {3, 6, 3}, {9, 1, 3},
                                      {6, 6, 5}, {7, 5, 5}, {7, 7, 6}, {8, 6, 6}, {2, 3, 2},
                                      {7, 1, 2}, {1, 8, 2}, {10, 2, 4}};
  return all;
}

Node node_of(const SearchTraits& traits, const Game& game) {
  return Node::of(traits, {traits.geometry, game});
}

solver::Answer<SearchTraits> search_afresh(const SearchTraits& traits, const Node& node,
                                           int target) {
  solver::ProofTables<SearchTraits> memory(traits, 1 << 16);
  const solver::Ordering<SearchTraits> ordering(traits);
  solver::Search<SearchTraits> search(traits, memory, ordering, nullptr, nullptr,
                                      [](auto) { return false; });
  return search.probe(node, target).value_or(solver::Answer<SearchTraits>{});
}

// The same moves with a few of them swapped, unless that ends the game.
std::optional<Game> recoloured(const Game& game, Random& random) {
  std::vector<Column> moves(game.moves().begin(), game.moves().end());
  for (int swaps = 1 + random.below(3); swaps > 0 && !moves.empty(); --swaps) {
    std::swap(moves[random.below(game.ply())], moves[random.below(game.ply())]);
  }
  Game other(game.shape());
  for (const Column move : moves) {
    other.play(move);
    if (other.over()) return std::nullopt;
  }
  return other;
}

// Counts the proofs that it checks, and the further positions that they turn out to cover.
struct Judge {
  Random random{7};
  int proofs = 0;
  int others = 0;

  void check(const SearchTraits& traits, const Game& game, bool by_mover,
             const SearchTraits::Proof& proof) {
    const auto covers = [&](const Game& some) {
      const Node node = node_of(traits, some);
      return (by_mover ? node.own_facts : node.their_facts).contains(proof.need);
    };
    const auto holds = [&](const Game& some) {
      INFO(describe(game.shape()) << ": " << format_moves(game.moves(), game.shape()) << " for "
                                  << format_moves(some.moves(), game.shape()));
      REQUIRE(grid_of(some).score() * (by_mover ? 1 : -1) >= proof.bound);
    };
    REQUIRE(covers(game));
    holds(game);
    ++proofs;
    const auto key = node_of(traits, game).position.key();
    for (int tries = 0, found = 0; tries < 40 && found < 2; ++tries) {
      const std::optional<Game> other = recoloured(game, random);
      if (!other || !covers(*other) || node_of(traits, *other).position.key() == key) continue;
      holds(*other);
      ++found;
      ++others;
    }
  }

  // Calls use(traits, game, node) for endgames in which the mover has no win at once.
  template <class Use>
  void on_endgames(int count, Use use) {
    for (const Shape shape : shapes()) {
      const SearchTraits traits(shape);
      for (int tries = 0, found = 0; tries < 30 * count && found < count; ++tries) {
        const int plies = std::max(0, shape.cells() - 1 - random.below(11));
        const std::optional<Game> game = random_open_game(shape, plies, random);
        if (!game || node_of(traits, *game).position.winning_moves().any()) continue;
        use(traits, *game, node_of(traits, *game));
        ++found;
      }
    }
  }
};

}  // namespace

TEST_CASE("follow-up proofs hold wherever their need is met") {
  Judge judge;
  int wins = 0;
  int on_odd_counts = 0;
  judge.on_endgames(60, [&](const SearchTraits& traits, const Game& game, const Node& node) {
    for (const int least : {0, 1, 2}) {
      const auto proof = solver::FollowUp<SearchTraits>::prove(traits, node, least);
      if (!proof) return;
      REQUIRE(proof->bound >= least);
      judge.check(traits, game, false, *proof);
      wins += static_cast<int>(proof->bound > 0);
      on_odd_counts += (game.shape().cells() - game.ply()) % 2;
    }
  });
  CHECK(judge.others > 200);
  CHECK(wins > 50);
  CHECK(on_odd_counts > 20);
}

TEST_CASE("draws by verticals hold wherever their need is met") {
  Judge judge;
  int with_a_before = 0;
  judge.on_endgames(100, [&](const SearchTraits& traits, const Game& game, const Node& node) {
    REQUIRE_FALSE(solver::draw_by_verticals(traits, node, 1));
    if (const auto proof = solver::draw_by_verticals(traits, node, 0)) {
      judge.check(traits, game, false, *proof);
      with_a_before += static_cast<int>(!traits.facts.all_lines().contains(proof->need));
    }
  });
  CHECK(judge.others > 200);
  CHECK(with_a_before > 20);
}

TEST_CASE("proofs with a frozen column hold wherever their need is met") {
  Judge judge;
  int wins = 0;
  int on_odd_counts = 0;
  judge.on_endgames(100, [&](const SearchTraits& traits, const Game& game, const Node& node) {
    for (const int least : {-1, 0, 1, 2}) {
      const std::optional<Node> frozen = solver::freeze(traits, node, least);
      if (!frozen) continue;
      const solver::Answer<SearchTraits> answer = search_afresh(traits, *frozen, 1 - least);
      if (answer.reached) continue;
      REQUIRE(answer.proof.bound >= least);
      judge.check(traits, game, false, solver::thaw(traits, node, *frozen, answer.proof));
      wins += static_cast<int>(least > 0);
      on_odd_counts += (game.shape().cells() - game.ply()) % 2;
    }
  });
  CHECK(judge.others > 100);
  CHECK(wins > 30);
  CHECK(on_odd_counts > 10);
}

TEST_CASE("proofs by tactics and by move count hold wherever their need is met") {
  Judge judge;
  judge.on_endgames(15, [&](const SearchTraits& traits, const Game& game, const Node& node) {
    if (node.safe_moves().none()) {
      judge.check(traits, game, false, solver::win_next_move(traits, node));
      return;
    }
    for (const int target : {-traits.win_on_move(1), traits.win_on_move(1)}) {
      const auto answer = solver::answer_by_move_count(traits, node, node.safe_moves(), target);
      REQUIRE(answer.has_value());
      if (answer) judge.check(traits, game, answer->reached, answer->proof);
    }
  });
  CHECK(judge.others > 200);
}

TEST_CASE("proofs by blocked lines hold wherever their need is met") {
  Judge judge;
  judge.on_endgames(10, [&](const SearchTraits& traits, const Game& game, const Node& node) {
    for (const int target : {0, 1}) {
      const auto answer = solver::answer_by_blocked_lines(traits, node, target);
      if (answer) judge.check(traits, game, answer->reached, answer->proof);
    }
  });
  CHECK(judge.others > 20);
}

TEST_CASE("the search's proofs hold wherever their need is met") {
  Judge judge;
  judge.on_endgames(15, [&](const SearchTraits& traits, const Game& game, const Node& node) {
    solver::ProofTables<SearchTraits> memory(traits, 1 << 16);
    const solver::Ordering<SearchTraits> ordering(traits);
    solver::Search<SearchTraits> search(traits, memory, ordering, nullptr, nullptr,
                                        [](auto) { return false; });
    const int score = grid_of(game).score();
    for (const int target : {score, score + 1}) {
      if (target <= -traits.win_on_move(node.ply() + 2)) continue;
      const auto answer = search.probe(node, target).value_or(solver::Answer<SearchTraits>{});
      REQUIRE(answer.reached == (target == score));
      REQUIRE(answer.proof.bound == (answer.reached ? score : -score));
      judge.check(traits, game, answer.reached, answer.proof);
    }
  });
  CHECK(judge.others > 200);
}

// Too early for the plain search, but the classic one has none of the rules either.
TEST_CASE("the rules change no outcome in the middle game") {
  Random random(11);
  for (const Shape shape : shapes()) {
    const SearchTraits traits(shape);
    Solver solver(shape, {.memory = 1 << 20, .threads = 1, .use_book = false});
    for (int tries = 0, found = 0; tries < 300 && found < 8; ++tries) {
      const auto game =
          random_open_game(shape, std::max(0, shape.cells() - 20 - tries % 2), random);
      if (!game || can_win_at_once(*game)) continue;
      const Node node = node_of(traits, *game);
      if (node.safe_moves().none()) continue;
      ++found;
      INFO(describe(shape) << ": " << format_moves(game->moves(), shape));
      const int score = solver.solve(*game).bounds.lower.value();
      CHECK(solver::solve_classic(*game, 1 << 20).bounds.outcome() == Score(score).outcome());
      CHECK(search_afresh(traits, node, score).reached);
      CHECK_FALSE(search_afresh(traits, node, score + 1).reached);
    }
  }
}

// Early enough for nested freezing, and for the table of whole positions.
TEST_CASE("threads that freeze columns prove what one proves alone", "[threads]") {
  Random random(12);
  int others = 0;
  for (const Shape shape : {Shape(5, 7, 4), Shape(6, 6, 4), Shape(4, 8, 4), Shape(6, 6, 5)}) {
    const SearchTraits traits(shape);
    const solver::Ordering<SearchTraits> ordering(traits);
    solver::ProofTables<SearchTraits> memory(traits, 1 << 20);
    solver::BusyNodes busy;
    Solver solver(shape, {.memory = 4 << 20, .threads = 1});
    for (int found = 0; found < 3;) {
      const auto game = random_open_game(shape, shape.cells() - 27 + random.below(2), random);
      if (!game || can_win_at_once(*game) || node_of(traits, *game).safe_moves().none()) continue;
      ++found;
      INFO(describe(shape) << ": " << format_moves(game->moves(), shape));
      const int score = solver.solve(*game).bounds.lower.value();
      for (const int target : {score, score + 1}) {
        const auto probe = [&] {
          return solver::Search<SearchTraits>(traits, memory, ordering, &busy, nullptr,
                                              [](auto) { return false; })
              .probe(node_of(traits, *game), target)
              .value_or(solver::Answer<SearchTraits>{false, {shape.cells(), {}}});
        };
        auto helper = std::async(std::launch::async, probe);
        for (const auto& [reached, proof] : {probe(), helper.get()}) {
          REQUIRE(reached == (target == score));
          REQUIRE(proof.bound == (reached ? score : -score));
          const std::optional<Game> other = recoloured(*game, random);
          if (!other) continue;
          const Node node = node_of(traits, *other);
          if (!(reached ? node.own_facts : node.their_facts).contains(proof.need)) continue;
          CHECK(solver.solve(*other).bounds.lower.value() * (reached ? 1 : -1) >= proof.bound);
          ++others;
        }
      }
    }
  }
  CHECK(others > 0);
}

}  // namespace connectk::test
