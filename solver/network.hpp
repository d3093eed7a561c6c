// The move-ordering network: one hidden layer, in 16-bit integers. A move's rank is the output for
// the position's inputs and the move's together. tools/train_ordering makes the weights.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace connectk::solver {

class Network {
 public:
  static constexpr int hidden = 64;

  struct alignas(64) Layer {
    std::array<std::int16_t, hidden> units{};

    Layer& operator+=(const Layer& other) {
      for (int i = 0; i < hidden; ++i)
        units[i] = static_cast<std::int16_t>(units[i] + other.units[i]);
      return *this;
    }
  };

  // A row for each input, then the output weights, which must be within +-max_output_weight.
  explicit Network(std::vector<Layer> rows) : rows_(std::move(rows)) {}
  static constexpr int max_output_weight = 1000;

  // The rows as little-endian numbers. Parsing gives nothing unless there are that many inputs.
  static std::optional<Network> parse(std::string_view bytes, int inputs);
  std::string bytes() const;

  const Layer& row(int input) const { return rows_[input]; }

  int output(const Layer& sums) const {
    const Layer& weights = rows_.back();
    int total = 0;
    for (int i = 0; i < hidden; ++i) {
      total += std::max<std::int16_t>(sums.units[i], 0) * weights.units[i];
    }
    return total;
  }

 private:
  std::vector<Layer> rows_;
};

}  // namespace connectk::solver
