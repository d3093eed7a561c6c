// Rows as spreadsheets export them: cells between commas, semicolons or tabs, maybe in quotes, and
// maybe under a header. All functions take normalized() text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/notation/entry.hpp"

namespace connectk::notation {

// The line as it would be typed: without quotes, and without empty cells at its ends.
std::string as_typed(std::string_view line);

class Header {
 public:
  // Nothing unless the line names a column of positions, or ends with a column of values.
  static std::optional<Header> from(std::string_view line);

  // The name of the column of positions, if the header has others that are left unread.
  std::optional<std::string> chosen_among_unknown() const;

  bool has_values() const { return value_.has_value(); }
  bool picks_column() const { return !positions_.empty() && names_.size() > 1; }

  // The rest are for a header that picks a column. So many bytes of a row come before the first
  // cell in which a # begins a comment: in a name or a note, it is text.
  std::size_t free_text_length(std::string_view line) const;
  Entry read_row(std::string_view line, Dialect dialect) const;

 private:
  bool is_data_set() const;

  char delimiter_ = ',';
  std::vector<std::string> names_;
  std::vector<std::size_t> positions_;
  std::optional<std::size_t> value_;
};

}  // namespace connectk::notation
