// The standings for scripts: the program's JSON, and the result in Python.
#pragma once

#include <connectk/standings.hpp>

#include "util/json_writer.hpp"

namespace connectk {

JsonObject standings_json(const Standings& standings);

}  // namespace connectk
