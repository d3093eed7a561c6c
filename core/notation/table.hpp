// The header of a table of positions, which says how to read the rows below it. All functions take
// normalized() text.
#pragma once

#include "core/notation/csv.hpp"

namespace connectk::notation {

class Table {
 public:
  // Nothing unless the line names a column of positions, has a column for each move or each cell,
  // or ends with a column of values.
  static std::optional<Table> from_header(std::string_view line, Shape shape);

  // Whether a line that names no column of positions seems to head the cells of the row below it,
  // so that any of them could be the position.
  static bool may_head(std::string_view line, std::string_view row, Shape shape);

  // The name of the column of positions, if that is in any doubt.
  std::optional<std::string> doubtful_column() const;

  bool has_values() const { return value_.has_value(); }
  bool picks_column() const { return !position_.empty() && names_.size() > 1; }

  // For a header that picks a column. In a name or a note, a # is text.
  Entry read_row(std::string_view line, ReadOptions options) const;

 private:
  using Columns = std::vector<std::size_t>;

  Columns named(std::string_view list) const;
  Columns numbered(std::string_view stems) const;
  void find_position(Shape shape);
  Cells cells_in(std::string_view line) const;
  void refuse_other_readings(std::string_view line, const Cells& cells, const Game& game,
                             const ReadOptions& options) const;

  char delimiter_ = ',';
  Cells names_;
  bool is_uci_ = false;
  bool is_data_set_ = false;  // As `connectk dataset` writes it.
  Columns position_;          // One column for all of it, or one for each move or cell.
  Columns scores_;            // Of each move.
  std::optional<std::size_t> value_;
  std::string fault_;  // Why no row can be read.
  bool reads_like_title_ = false;
};

}  // namespace connectk::notation
