// Fits the move-ordering network to samples, by stochastic gradient descent in floating point. It
// minimises regret: how much costlier than the cheapest move, in doublings, the network's choice
// is.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "tools/sampler.hpp"
#include "util/random.hpp"

namespace connectk::tools {

template <class S, class Features>
class Learner {
  using Network = typename Features::Network;
  using Layer = std::array<float, Network::hidden>;

 public:
  Learner(int inputs, std::uint64_t seed) : random_(seed), rows_(inputs), met_(inputs) {
    for (Layer& row : rows_) {
      for (float& weight : row) weight = 0.1F * static_cast<float>(random_.unit() - 0.5);
    }
    for (int i = 0; i < Network::hidden; ++i) output_[i] = i < Network::hidden / 2 ? 0.5F : -0.5F;
  }

  // Returns the mean regret in the last epoch, of each sample just before it was learned from.
  CONNECTK_AVX2_ENTRY double fit(std::vector<Sample<S>>& samples, int epochs, float first_rate) {
    const auto steps = static_cast<float>(samples.size() * epochs);
    std::size_t step = 0;
    for (int epoch = 0; epoch < epochs; ++epoch) {
      random_.shuffle(samples);
      regret_ = weight_ = 0;
      for (const Sample<S>& sample : samples) {
        learn(sample, first_rate * (1 - static_cast<float>(step++) / steps));
      }
    }
    return regret_ / weight_;
  }

  Network network() const {
    constexpr float scale = 128;
    std::vector<typename Network::Layer> rows(rows_.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (!met_[row]) continue;
      for (int i = 0; i < Network::hidden; ++i) {
        rows[row].set_unit(i, static_cast<std::int16_t>(std::lround(rows_[row][i] * scale)));
      }
    }
    return Network(std::move(rows));
  }

 private:
  static constexpr float entropy_weight = 0.3F;

  struct Move {
    Layer sums;
    std::size_t inputs_end;  // In inputs_, where the position's come first.
    float cost;
    float rank;
    float chance;
  };

  static void add(Layer& to, const Layer& from) {
    for (int i = 0; i < Network::hidden; ++i) to[i] += from[i];
  }

  // Fills moves_ and inputs_, and returns how many of those are the position's.
  std::size_t evaluate(const Sample<S>& sample, bool mirrored) {
    const S& traits = *sample.traits;
    const auto node = mirrored ? sample.node.mirrored(traits) : sample.node;
    inputs_.clear();
    moves_.clear();
    Layer sums{};
    const auto use = [&](int input) {
      inputs_.push_back(input);
      met_[input] = true;
      add(sums, rows_[input]);
    };
    const Features features(traits, node, sample.target, use);
    const Layer position = sums;
    const std::size_t position_inputs = inputs_.size();
    node.position.playable().for_each([&](int bit) {
      const int column = traits.column_of(bit);
      const float cost = sample.costs[mirrored ? traits.geometry.width() - 1 - column : column];
      if (cost == 0) return;
      sums = position;
      features.list_move(node.after(traits, bit), bit, use);
      // In eight lanes, since the compiler may not reorder one long sum.
      std::array<float, 8> lanes{};
      for (int i = 0; i < Network::hidden; i += 8) {
        for (int j = 0; j < 8; ++j) lanes[j] += std::max(sums[i + j], 0.0F) * output_[i + j];
      }
      moves_.push_back(
          {sums, inputs_.size(), cost, std::accumulate(lanes.begin(), lanes.end(), 0.0F), 0});
    });
    return position_inputs;
  }

  void learn(const Sample<S>& sample, float rate) {
    const std::size_t position_inputs = evaluate(sample, random_.below(2) == 0);
    const float cheapest = std::ranges::min_element(moves_, {}, &Move::cost)->cost;
    const Move& choice = *std::ranges::max_element(moves_, {}, &Move::rank);
    // Costly proofs matter most, but they are few, and at full weight their noise drowns the rest.
    const float weight = std::pow(cheapest / 16, 0.3F);
    regret_ += weight * std::log2(choice.cost / cheapest);
    weight_ += weight;

    float total = 0;
    for (Move& move : moves_) total += move.chance = std::exp(move.rank - choice.rank);
    float expected = 0;
    for (Move& move : moves_) {
      move.chance /= total;
      // The entropy term keeps the chances soft, so that an early mistake can still be unlearned.
      move.cost = std::log2(move.cost / cheapest) + entropy_weight * (move.rank - choice.rank);
      expected += move.chance * move.cost;
    }

    Layer position_step{};
    std::size_t input = position_inputs;
    for (const Move& move : moves_) {
      const float pull = rate * weight * move.chance * (expected - move.cost);
      Layer step;
      for (int i = 0; i < Network::hidden; ++i) {
        const float on = move.sums[i] > 0 ? pull : 0.0F;
        step[i] = on * output_[i];
      }
      add(position_step, step);
      for (; input < move.inputs_end; ++input) add(rows_[inputs_[input]], step);
    }
    for (input = 0; input < position_inputs; ++input) add(rows_[inputs_[input]], position_step);
  }

  Random random_;
  std::vector<Layer> rows_;
  std::vector<bool> met_;  // An input that no sample has gets no weight.
  Layer output_{};
  std::vector<int> inputs_;
  std::vector<Move> moves_;
  double regret_ = 0;
  double weight_ = 0;
};

}  // namespace connectk::tools
