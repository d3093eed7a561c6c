#include "cli/output/table.hpp"

#include <algorithm>

#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/output/console.hpp"
#include "util/short_names.hpp"
#include "util/text.hpp"

namespace connectk::cli {

int display_width(std::string_view text) {
  const std::size_t style = text.find("\x1b[");
  if (style == std::string_view::npos) return text_width(text);
  const std::size_t end = std::min(text.find('m', style), text.size() - 1);
  return text_width(text.substr(0, style)) + display_width(text.substr(end + 1));
}

void Table::add_heading(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = styled(cell, Style::bold);
  add_row(std::move(cells));
}

std::vector<int> Table::widths() const {
  std::vector<int> widths;
  for (const auto& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }
  return widths;
}

void Table::fit_names(std::size_t column) {
  // With less, a name cannot be known again.
  constexpr int least_width = 12;
  winsize terminal{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) != 0 || terminal.ws_col == 0) return;
  const std::vector<int> widths = this->widths();
  int room = terminal.ws_col + widths[column] + 2;
  for (const int width : widths) room -= width + 2;
  std::vector<std::string> names;
  for (std::size_t row = 1; row < rows_.size(); ++row) names.push_back(rows_[row][column]);
  names = shortened_names(names, std::max(room, least_width));
  for (std::size_t row = 1; row < rows_.size(); ++row) rows_[row][column] = names[row - 1];
}

std::string Table::text(int indent) const {
  const std::vector<int> widths = this->widths();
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
