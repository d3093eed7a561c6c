// The full screen's pages other than the game: each is centred, and drawn on an erased screen.
#pragma once

#include <string>
#include <string_view>

#include "play/terminal/front_end.hpp"
#include "play/terminal/screen.hpp"

namespace connectk::play {

void draw_name_page(Screen& screen, std::string_view question, const std::string& typed);

// Returns the row of the first item; the others follow, one a row.
int draw_menu_page(Screen& screen, const Menu& menu, int chosen);

// In rows.
struct Scroll {
  int shown = 0;
  int hidden = 0;
};

Scroll draw_notice_page(Screen& screen, const Notice& notice, std::string_view name, int skipped);

// The name is empty until it is known.
void draw_too_small_page(Screen& screen, std::string_view name, Point needed);

}  // namespace connectk::play
