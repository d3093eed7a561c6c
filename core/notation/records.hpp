// Groups lines into records: a line or a row of a table, a value in brackets, or the block of lines
// that draws a board. Comments and blank lines are left out. A line that is a position by itself
// is handed over without a look at the next, unless it spells out the labels of the columns, as
// "1 2 3 4 5 6 7" does.
#pragma once

#include "core/notation/table.hpp"
#include "util/line_reader.hpp"

namespace connectk::notation {

class RecordReader {
 public:
  // `lines` must outlive the reader.
  RecordReader(LineReader& lines, const ReadOptions& how)
      : lines_(lines), options_{how.shape, how.first_column, Values::never, how.format} {}

  // In normalized() text; nothing at the end. After an Error for one that is too long, it goes on.
  std::optional<std::string> next();

  // The line below the last record, which this waits for. Empty if it is blank, or at the end.
  std::string_view peek() { return peek(std::nullopt); }

  // The same below a whole board, whose sender may be waiting for the answer. After a long silence
  // it is empty too. A line that comes later still belongs to the board, but cannot change it.
  std::string_view peek_below();

  std::string take() { return std::exchange(ahead_, {}).text; }

  // Of the last record's first line.
  std::int64_t number() const { return number_; }
  bool follows_blank() const { return follows_blank_; }

  // In a table, and above the first position, a # is not always a comment.
  std::optional<Table> table;
  bool at_top = true;

 private:
  // What a line has in common with the other rows of its board.
  struct Outline {
    int cells = 0;  // 0 unless it is a row.
    bool numeric = false;
  };

  std::string_view peek(std::optional<std::chrono::milliseconds> patience);
  bool holds_comment(std::string_view line) const;
  Outline outline_of(std::string_view line) const;
  bool is_position(std::string_view line) const { return try_entry(line, options_).has_value(); }
  bool tops_board(std::string_view line) const;
  bool try_append(std::string& text);
  void append(std::string& text);
  [[noreturn]] void skip_value(std::string text, std::ptrdiff_t depth);
  void complete_value(std::string& text);
  void complete_board(std::string& text);
  void complete(std::string& text);

  LineReader& lines_;
  ReadOptions options_;
  LineReader::Line ahead_;  // With the number 0 if there is none.
  std::int64_t number_ = 0;
  bool follows_blank_ = false;
  bool gave_up_below_ = false;
  bool in_json_list_ = false;
};

}  // namespace connectk::notation
