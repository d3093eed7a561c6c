#include "cli/output/table.hpp"

#include <algorithm>
#include <clocale>
#include <cwchar>

#include "cli/output/console.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

// The C library knows each character's width, but tells only in a UTF-8 locale.
int character_width(std::string_view character) {
  if (character.size() == 1) return 1;
  static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (!utf8) return 1;
  auto* const earlier = uselocale(utf8);
  wchar_t code = 0;
  std::mbstate_t state{};
  std::mbrtowc(&code, character.data(), character.size(), &state);
  const int width = wcwidth(code);
  uselocale(earlier);
  return width < 0 ? 1 : width;
}

}  // namespace

int display_width(std::string_view text) {
  int width = 0;
  while (!text.empty()) {
    if (text.starts_with("\x1b[")) {
      text.remove_prefix(std::min(text.find('m'), text.size() - 1) + 1);
      continue;
    }
    const std::string_view character = first_character(text);
    width += character_width(character);
    text.remove_prefix(character.size());
  }
  return width;
}

void Table::add_heading(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = styled(cell, Style::bold);
  add_row(std::move(cells));
}

std::string Table::text(int indent) const {
  std::vector<int> widths;
  for (const auto& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }
  std::string text;
  for (const auto& row : rows_) {
    std::string line(indent, ' ');
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(row[i]), ' ');
      const Align align = alignments_[std::min(i, alignments_.size() - 1)];
      line += (align == Align::left ? row[i] + padding : padding + row[i]) + "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
  }
  return text;
}

}  // namespace connectk::cli
