// The person's own web browser.
#pragma once

#include <string>

namespace connectk::play {

// Whether a window could be shown.
bool has_display();

// Starts the first of $BROWSER's programs that exists, or else the desktop's opener, and does not
// wait for it. False if none could be started.
bool open_browser(const std::string& address);

}  // namespace connectk::play
