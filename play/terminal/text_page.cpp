#include "play/terminal/text_page.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "play/session/name.hpp"

namespace connectk::play {
namespace {

void add_text(Picture& page, const Screen& screen, std::string_view text, Style style) {
  for (const std::string& line : screen.wrap(text, screen.size().x))
    page.push_back({{line, style}});
}

// Pads the rows to one width, so that they stay aligned when each is centred.
void add_block(Picture& page, const Screen& screen, Picture block) {
  int widest = 0;
  for (const Row& row : block) widest = std::max(widest, screen.width_of(row));
  for (Row& row : block) {
    row.push_back({std::string(widest - screen.width_of(row), ' ')});
    page.push_back(row);
  }
}

// Returns the page's top row.
int show(Screen& screen, const Picture& page) {
  const int top = std::max(0, (screen.size().y - static_cast<int>(page.size())) / 2);
  for (int y = top; const Row& row : page) screen.put_centred(y++, row);
  return top;
}

Row logo(Capabilities terminal) {
  Row row;
  for (int n = 0; n < 4; ++n) {
    if (n > 0) row.push_back({" "});
    row.push_back(checker_badge(player_at(n), terminal));
  }
  return row;
}

}  // namespace

void draw_name_page(Screen& screen, std::string_view question, const std::string& typed) {
  Picture page{logo(screen.capabilities()), {}};
  add_text(page, screen, question, Style::bold);
  const int used = screen.width_of(typed);
  page.emplace_back();
  page.push_back(
      {{"> ", Style::dim}, {typed}, {std::string(std::max(0, longest_name - used), ' ')}});
  const int y = show(screen, page) + static_cast<int>(page.size()) - 1;
  const int left = std::max(0, (screen.size().x - screen.width_of(page.back())) / 2);
  screen.place_cursor(Point{left + 2 + used, y});
}

int draw_menu_page(Screen& screen, const Menu& menu, int chosen) {
  int widest = 0;
  for (const Menu::Item& item : menu.items) widest = std::max(widest, screen.width_of(item.label));
  Picture items;
  for (int index = 0; const Menu::Item& item : menu.items) {
    const bool here = index++ == chosen;
    const std::string padding(widest - screen.width_of(item.label), ' ');
    items.push_back({{fmt::format("{} {} {}{} ", here ? '>' : ' ', index, item.label, padding),
                      here ? Style::selected : Style::plain},
                     {" " + item.note, Style::dim}});
  }
  Picture page;
  add_text(page, screen, menu.question, Style::bold);
  page.emplace_back();
  const int first_item = static_cast<int>(page.size());
  add_block(page, screen, items);
  page.emplace_back();
  add_text(page, screen, "Click, type a number, or use the arrow keys and Enter. q quits.",
           Style::dim);
  return show(screen, page) + first_item;
}

Scroll draw_notice_page(Screen& screen, const Notice& notice, std::string_view name, int skipped) {
  Picture page;
  add_text(page, screen, notice.heading, Style::bold);
  page.emplace_back();
  Picture body;
  for (const std::string& line : notice.lines) {
    if (screen.width_of(line) <= screen.size().x) {
      body.push_back({{line}});
    } else {
      add_text(body, screen, line, Style::plain);
    }
  }
  add_block(page, screen, body);
  if (!notice.diagrams.empty()) {
    page.emplace_back();
    add_block(page, screen, draw_diagrams(notice.diagrams, screen.capabilities(), screen.size().x));
  }

  constexpr int footer_rows = 3;
  const int rows = static_cast<int>(page.size());
  const int shown = std::min(rows, screen.size().y - footer_rows);
  const int hidden = rows - shown;
  page.erase(page.begin(), page.begin() + std::min(skipped, hidden));
  page.resize(shown);
  page.emplace_back();
  add_text(page, screen,
           fmt::format("{}, press Enter {}.", name, skipped < hidden ? "for more" : "to go on"),
           Style::bold);
  show(screen, page);
  return {shown, hidden};
}

void draw_too_small_page(Screen& screen, std::string_view name, Point needed) {
  Picture page;
  add_text(
      page, screen,
      fmt::format("{}{}he window is too small. Make it {} wide and {} high, or press q to quit.",
                  name, name.empty() ? "T" : ", t", needed.x, needed.y),
      Style::plain);
  show(screen, page);
}

}  // namespace connectk::play
