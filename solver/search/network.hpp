// The move-ordering network: one hidden layer, in 16-bit integers. A move's rank is the output for
// the position's inputs and the move's together. tools/train_ordering makes the weights.
//
// The first half of the units count for a move and the second half against it. Output weights would
// add nothing to that, since a rectified unit's scale can be moved into its inputs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace connectk::solver {

class Network {
 public:
  static constexpr int hidden = 64;

  // In the compiler's own vector type, so that a layer being summed stays in registers.
  class alignas(64) Layer {
   public:
    std::int16_t unit(int i) const { return parts_[i / lanes][i % lanes]; }
    void set_unit(int i, std::int16_t value) { parts_[i / lanes][i % lanes] = value; }

    Layer& operator+=(const Layer& other) {
      parts_[0] += other.parts_[0];
      parts_[1] += other.parts_[1];
      parts_[2] += other.parts_[2];
      parts_[3] += other.parts_[3];
      return *this;
    }

    int output() const {
      const auto& [a, b, c, d] = parts_;
      const Lanes sums = (a > 0 ? a : 0) + (b > 0 ? b : 0) - (c > 0 ? c : 0) - (d > 0 ? d : 0);
      std::int16_t total = 0;
      for (int i = 0; i < lanes; ++i) total = static_cast<std::int16_t>(total + sums[i]);
      return total;
    }

   private:
    static constexpr int lanes = hidden / 4;
    using Lanes [[gnu::vector_size(2 * lanes)]] = std::int16_t;

    Lanes parts_[4]{};  // NOLINT(modernize-avoid-c-arrays): std::array would drop the attribute.
  };

  // A row for each input.
  explicit Network(std::vector<Layer> rows) : rows_(std::move(rows)) {}

  // The rows as little-endian numbers. Parsing gives nothing unless there are that many inputs.
  static std::optional<Network> parse(std::string_view bytes, int inputs);
  std::string bytes() const;

  const Layer* rows() const { return rows_.data(); }

 private:
  std::vector<Layer> rows_;
};

}  // namespace connectk::solver
