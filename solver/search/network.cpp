#include "solver/search/network.hpp"

namespace connectk::solver {

std::optional<Network> Network::parse(std::string_view bytes, int inputs) {
  if (bytes.size() != inputs * sizeof(Layer)) return std::nullopt;
  std::vector<Layer> rows(inputs);
  for (Layer& row : rows) {
    for (int i = 0; i < hidden; ++i) {
      row.set_unit(i, static_cast<std::int16_t>(static_cast<unsigned char>(bytes[0]) |
                                                static_cast<unsigned char>(bytes[1]) << 8));
      bytes.remove_prefix(2);
    }
  }
  return Network(std::move(rows));
}

std::string Network::bytes() const {
  std::string bytes;
  for (const Layer& row : rows_) {
    for (int i = 0; i < hidden; ++i) {
      bytes += static_cast<char>(row.unit(i) & 0xff);
      bytes += static_cast<char>(row.unit(i) >> 8);
    }
  }
  return bytes;
}

}  // namespace connectk::solver
