// What a player types into the page's fields, with refusals in the page's own words.
#pragma once

#include "util/json_fields.hpp"
#include "util/json_writer.hpp"

namespace connectk::play {

// The board that a pasted text gives.
JsonObject parse_pasted(const Fields& request);

// What is amiss with a width, a height and a k, each of which is missing if it is no whole number.
JsonObject check_shape(const Fields& request);

}  // namespace connectk::play
