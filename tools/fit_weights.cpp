// Prints better weights for agents/search/weights.hpp: fit_weights SEED GAMES
//
// alphabeta plays itself, with the weights that it has, GAMES times on each of a few boards. Each
// quiet position is labelled with how the game went on, and the weights are those of the logistic
// regression of the labels on the evaluation's terms.
#include <array>
#include <bit>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include <fmt/format.h>

#include <connectk/registry.hpp>

#include "agents/search/evaluation.hpp"
#include "agents/search/playout.hpp"
#include "agents/search/value.hpp"
#include "tools/tool.hpp"
#include "util/quantities.hpp"

namespace connectk::tools {
namespace {

// Odd and even in width and in height, since those decide who is due which cells.
constexpr std::array shapes{Shape(7, 6, 4), Shape(7, 6, 4),   Shape(8, 7, 4),  Shape(9, 7, 4),
                            Shape(9, 7, 5), Shape(12, 10, 5), Shape(13, 11, 5)};

constexpr int terms = sizeof(RoleWeights) / sizeof(int);
using Terms = std::array<double, terms>;
using FlatWeights = std::array<int, terms>;

struct Sample {
  std::array<float, terms> counts;
  double chance;  // Of the side to move, with a draw as half a win.
};

// A game, with the chance that the mover gave itself on each move that was not a random one.
struct Record {
  Game game;
  std::vector<std::optional<double>> chances;
};

// Random moves, most of them early, bring about the lopsided positions that a search meets.
Record play_game(Agent& agent, Shape shape, Random& random) {
  Record record{Game(shape)};
  Game& game = record.game;
  const int opening = 4 + random.below(shape.cells() / 3);
  agent.start_game(0);
  while (!game.over()) {
    const LaneBoard board(game);
    const int later_odds = game.ply() < opening ? 3 : 40;
    if (random.below(game.ply() < 4 ? 1 : later_odds) == 0 && board.safe_moves().any()) {
      record.chances.emplace_back();
      game.play(any_of(board.safe_moves(), shape.width(), random));
    } else {
      const Choice choice = agent.choose(game, {});
      const double hope =
          choice.proven ? static_cast<int>(choice.proven->outcome()) : choice.estimate.value_or(0);
      record.chances.emplace_back((1 + hope) / 2);
      game.play(choice.column);
    }
  }
  return record;
}

// Blends each chance with those after it, up to a random move, as TD(lambda) does. That is far less
// noisy than the result alone.
void add_hindsight(std::span<std::optional<double>> chances) {
  constexpr double lambda = 0.9;
  for (int ply = static_cast<int>(chances.size()) - 2; ply >= 0; --ply) {
    std::optional<double>& now = chances[ply];
    const std::optional<double> next = chances[ply + 1];
    if (now && next) now = (1 - lambda) * *now + lambda * (1 - *next);
  }
}

// The evaluation is linear, so one that has a single weight counts that weight's term.
class TermCounter {
 public:
  explicit TermCounter(Shape shape) {
    for (int term = 0; term < terms; ++term) {
      FlatWeights weights{};
      weights[term] = scale;
      evaluations_.emplace_back(shape, std::bit_cast<RoleWeights>(weights));
    }
  }

  void add_samples(const Record& record, std::vector<Sample>& samples) {
    const Game start(record.game.shape());
    for (Evaluation& evaluation : evaluations_) evaluation.windows().set_to(start);
    LaneBoard board(start);
    for (const Column column : record.game.moves()) {
      const std::optional<double> chance = record.chances[board.ply()];
      if (chance && board.safe_moves().several() && board.own_threats().playable.none()) {
        samples.push_back(sample_of(board, *chance));
      }
      for (Evaluation& evaluation : evaluations_) {
        evaluation.windows().place(board.landing(column), board.to_move());
      }
      board.play(column);
    }
  }

 private:
  static constexpr int scale = 60;  // So that little is lost where a term is a fraction.

  Sample sample_of(const LaneBoard& board, double chance) const {
    Sample sample{.chance = chance};
    for (int term = 0; term < terms; ++term) {
      sample.counts[term] = static_cast<float>(evaluations_[term].lead(board)) / scale;
    }
    return sample;
  }

  std::vector<Evaluation> evaluations_;
};

// By Gauss-Jordan elimination. The matrix is positive definite, so no pivot is ever zero.
Terms solve(std::vector<Terms> matrix, Terms right) {
  for (int pivot = 0; pivot < terms; ++pivot) {
    for (int row = 0; row < terms; ++row) {
      if (row == pivot) continue;
      const double times = matrix[row][pivot] / matrix[pivot][pivot];
      for (int term = 0; term < terms; ++term) matrix[row][term] -= times * matrix[pivot][term];
      right[row] -= times * right[pivot];
    }
  }
  for (int term = 0; term < terms; ++term) right[term] /= matrix[term][term];
  return right;
}

// One step of Newton's method. A slight pull towards 0 settles the terms that go together.
void improve(Terms& weights, std::span<const Sample> samples) {
  constexpr double pull = 30;
  Terms slope{};
  std::vector<Terms> curvature(terms);
  for (int term = 0; term < terms; ++term) {
    slope[term] = -pull * weights[term];
    curvature[term][term] = pull;
  }
  for (const auto& [counts, chance] : samples) {
    double lead = 0;
    for (int term = 0; term < terms; ++term) lead += weights[term] * counts[term];
    const double guess = 1 / (1 + std::exp(-lead));
    for (int row = 0; row < terms; ++row) {
      slope[row] += (chance - guess) * counts[row];
      const double doubt = guess * (1 - guess) * counts[row];
      for (int term = 0; term < terms; ++term) curvature[row][term] += doubt * counts[term];
    }
  }
  const Terms step = solve(std::move(curvature), slope);
  for (int term = 0; term < terms; ++term) weights[term] += step[term];
}

RoleWeights fit(std::span<const Sample> samples) {
  Terms weights{};
  for (int step = 0; step < 6; ++step) improve(weights, samples);
  FlatWeights rounded;
  for (int term = 0; term < terms; ++term) {
    rounded[term] = static_cast<int>(std::lround(weights[term] * value::unit));
  }
  return std::bit_cast<RoleWeights>(rounded);
}

void print(std::string_view role, const Weights& weights) {
  const auto list = [](const Weights::ByLack& worths) { return fmt::join(worths, ", "); };
  fmt::print(
      ".{} = {{.tempo = {}, .row = {{{}}}, .stack = {{{}}}, .diagonal = {{{}}}, .timely = {{{}}}, "
      ".lowest_threat = {}, .timely_threat = {}, .untimely_threat = {}, .stacked_threats = {}, "
      ".next_threat = {}, .zugzwang = {}, .late_zugzwang = {}}},\n",
      role, weights.tempo, list(weights.row), list(weights.stack), list(weights.diagonal),
      list(weights.timely), weights.lowest_threat, weights.timely_threat, weights.untimely_threat,
      weights.stacked_threats, weights.next_threat, weights.zugzwang, weights.late_zugzwang);
}

}  // namespace

void run(std::span<const std::string_view> arguments) {
  if (arguments.size() != 2) throw Error("usage: fit_weights SEED GAMES");
  Random random(parse_seed(arguments[0]));
  const std::int64_t games = parse_integer(arguments[1], 1, 1'000'000);

  std::vector<Sample> samples;
  for (const Shape shape : shapes) {
    const auto agent =
        AgentRegistry().make(parse_agent_spec("alphabeta:nodes=600,finish=false"), shape);
    TermCounter counter(shape);
    for (std::int64_t game = 0; game < games; ++game) {
      Record record = play_game(*agent, shape, random);
      add_hindsight(record.chances);
      counter.add_samples(record, samples);
    }
  }
  const RoleWeights weights = fit(samples);
  print("opener", weights.opener);
  print("closer", weights.closer);
}

}  // namespace connectk::tools
