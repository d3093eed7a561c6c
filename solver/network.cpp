#include "solver/network.hpp"

namespace connectk::solver {

std::optional<Network> Network::parse(std::string_view bytes, int inputs) {
  std::vector<Layer> rows(inputs + 1);
  if (bytes.size() != rows.size() * sizeof(Layer)) return std::nullopt;
  for (Layer& row : rows) {
    for (std::int16_t& unit : row.units) {
      unit = static_cast<std::int16_t>(static_cast<unsigned char>(bytes[0]) |
                                       static_cast<unsigned char>(bytes[1]) << 8);
      bytes.remove_prefix(2);
    }
  }
  return Network(std::move(rows));
}

std::string Network::bytes() const {
  std::string bytes;
  for (const Layer& row : rows_) {
    for (const std::int16_t unit : row.units) {
      bytes += static_cast<char>(unit & 0xff);
      bytes += static_cast<char>(unit >> 8);
    }
  }
  return bytes;
}

}  // namespace connectk::solver
