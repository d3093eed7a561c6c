// The header of a table of positions, and the rows below it. All functions take normalized() text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/notation/entry.hpp"
#include "core/notation/spreadsheet.hpp"

namespace connectk::notation {

class Header {
 public:
  // Nothing unless the line names a column of positions, has a column for each move, or ends with
  // a column of values.
  static std::optional<Header> from(std::string_view line);

  // Whether the line above a list, which names no column of positions, seems to head the cells of
  // its first row, so that any of them could be the position.
  static bool leaves_in_doubt(std::string_view line, std::string_view row, Shape shape);

  // The name of the column of positions, if that is in any doubt.
  std::optional<std::string> chosen_among_unknown() const;

  bool has_values() const { return value_.has_value(); }
  bool picks_column() const { return !positions_.empty() && names_.size() > 1; }

  // The rest are for a header that picks a column. So many bytes of a row come before the first
  // cell in which a # begins a comment: in a name or a note, it is text.
  std::size_t free_text_length(std::string_view line) const;
  Entry read_row(std::string_view line, Dialect dialect) const;

 private:
  using Places = std::vector<std::size_t>;

  bool is_data_set() const;
  Cells checked_cells(std::string_view line, Shape shape) const;
  std::string position_in(const Cells& cells) const;
  void refuse_other_readings(std::string_view line, const Cells& cells, const Game& game,
                             const Dialect& dialect) const;

  char delimiter_ = ',';
  Cells names_;
  Places positions_;
  Places moves_;  // If each move has a cell. The first is then the one of `positions_`.
  std::optional<std::size_t> value_;
  bool reads_like_title_ = false;
};

}  // namespace connectk::notation
