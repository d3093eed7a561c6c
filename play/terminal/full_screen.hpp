// The front end for a terminal: mouse, arrow keys and falling checkers. The terminal is restored
// when the front end is destroyed.
#pragma once

#include <memory>
#include <stop_token>

#include "play/terminal/front_end.hpp"

namespace connectk::play {

// Null unless standard input and output are a terminal that can show it.
std::unique_ptr<FrontEnd> make_full_screen(std::stop_token stop);

}  // namespace connectk::play
