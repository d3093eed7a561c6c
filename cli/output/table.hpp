// Text in aligned columns. Widths are those on a terminal, so cells may hold UTF-8 and the colours
// of styled(). They must hold no other control characters: pass users' text through printable().
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace connectk::cli {

enum class Align : std::uint8_t { left, right };

// The terminal columns that the text takes: two for a Chinese character or an emoji, and none for
// an accent or a colour.
int display_width(std::string_view text);

class Table {
 public:
  // One for each column, of which there must be some. The last also serves any further columns.
  explicit Table(std::vector<Align> alignments) : alignments_(std::move(alignments)) {}

  // Rows may differ in length. A heading is a row in bold.
  void add_heading(std::vector<std::string> cells);
  void add_row(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }

  // Columns stand two spaces apart. Every line ends in a newline, with no spaces before it.
  std::string text(int indent = 0) const;

  // On a terminal that is too narrow for the table, shortens the names in this column, below the
  // heading. A file or a pipe gets them whole.
  void fit_names(std::size_t column);

 private:
  std::vector<int> widths() const;

  std::vector<Align> alignments_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace connectk::cli
