// What `lines` prints for cylinders, tori and boxes.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "counting/space_lines.hpp"

namespace connectk::cli {

struct SpaceReport {
  bool verify = false;
  bool list = false;
  bool json = false;
};

// Throws an Error, before it prints, if there is too much to enumerate. False if an enumeration
// differs from its closed form.
bool print_spaces(std::span<const counting::Space> spaces, SpaceReport wanted);

// The last line of --verify, for flat boards too.
std::string enumeration_verdict(bool agrees, std::int64_t lines, std::int64_t boards);

}  // namespace connectk::cli
