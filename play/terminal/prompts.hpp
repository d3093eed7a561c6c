// The front end for pipes and for terminals that cannot move their cursor: a question a line, an
// answer a line, and boards in plain ASCII.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string_view>

#include "play/terminal/front_end.hpp"

namespace connectk::play {

// Answers are read from standard input. Each line given to `print` is to be shown at once.
std::unique_ptr<FrontEnd> make_prompts(std::function<void(std::string_view)> print,
                                       std::stop_token stop);

}  // namespace connectk::play
