#include "util/json_writer.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace connectk {

void JsonObject::write(std::string_view text) {
  // Nearly all text is keys and moves, which a tournament writes by the million.
  const auto is_plain = [](char byte) {
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
  };
  if (std::ranges::all_of(text, is_plain)) {
    fields_.append(1, '"').append(text).append(1, '"');
  } else {
    fields_ += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

void JsonObject::write(double number) {
  fields_ += std::isfinite(number) ? fmt::format("{}", number) : "null";
}

}  // namespace connectk
