// A move-ordering network: one hidden layer, in 16-bit integers. A move's rank is the output for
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

#include "solver/bytes.hpp"

namespace connectk::solver {

template <int Hidden>
class Network {
 public:
  static constexpr int hidden = Hidden;

  // In the compiler's own vector type, so that a layer being summed stays in registers.
  class alignas(64) Layer {
   public:
    std::int16_t unit(int i) const { return parts_[i / lanes][i % lanes]; }
    void set_unit(int i, std::int16_t value) { parts_[i / lanes][i % lanes] = value; }

    Layer& operator+=(const Layer& other) {
#pragma GCC unroll 4
      for (int n = 0; n < parts; ++n) parts_[n] += other.parts_[n];
      return *this;
    }

    int output() const {
      Lanes sums{};
#pragma GCC unroll 2
      for (int n = 0; n < parts / 2; ++n) {
        const Lanes& pro = parts_[n];
        const Lanes& con = parts_[n + parts / 2];
        sums += (pro > 0 ? pro : 0) - (con > 0 ? con : 0);
      }
      std::int16_t total = 0;
      for (int i = 0; i < lanes; ++i) total = static_cast<std::int16_t>(total + sums[i]);
      return total;
    }

   private:
    static constexpr int lanes = 16;
    static constexpr int parts = hidden / lanes;
    using Lanes [[gnu::vector_size(2 * lanes)]] = std::int16_t;

    Lanes parts_[parts]{};  // NOLINT(modernize-avoid-c-arrays): std::array drops the attribute.
  };

  // A row for each input.
  explicit Network(std::vector<Layer> rows) : rows_(std::move(rows)) {}

  // Gives nothing unless there are rows for that many inputs.
  static std::optional<Network> parse(std::string_view bytes, int inputs) {
    if (bytes.size() != inputs * sizeof(Layer)) return std::nullopt;
    std::vector<Layer> rows(inputs);
    for (Layer& row : rows) {
      for (int i = 0; i < hidden; ++i) {
        row.set_unit(i, static_cast<std::int16_t>(take_number(bytes, 2)));
      }
    }
    return Network(std::move(rows));
  }

  std::string bytes() const {
    std::string bytes;
    for (const Layer& row : rows_) {
      for (int i = 0; i < hidden; ++i) append_number(bytes, row.unit(i), 2);
    }
    return bytes;
  }

  const Layer* rows() const { return rows_.data(); }

 private:
  std::vector<Layer> rows_;
};

}  // namespace connectk::solver
