// Reads a list of positions as people save one: an entry a line or a grid a block, among comments,
// blank rows, a title and a header. It hands over each entry as soon as it is whole, and a bad one
// costs no other.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include <connectk/error.hpp>

#include "core/notation/entry.hpp"
#include "core/notation/header.hpp"
#include "util/line_reader.hpp"

namespace connectk {

class PositionReader {
 public:
  // Told, with the place, of what was left unread, such as a title, and of what is suspect.
  using OnNote = std::function<void(const std::string& note)>;

  // `lines` must outlive the reader.
  PositionReader(LineReader& lines, const Dialect& dialect, OnNote on_note = {})
      : lines_(lines), dialect_(dialect), on_note_(std::move(on_note)) {}

  // Nothing at the end. For a bad entry it throws an Error of the kind bad_input, with the place,
  // and can then go on with the next.
  std::optional<Entry> next();

  // "games.txt:7", for the first line of the entry last read.
  std::string place() const;

 private:
  using Line = LineReader::Line;
  enum class Wait : std::uint8_t { briefly, for_ever };

  const Line* peek(std::size_t index, Wait wait);
  std::string take(std::size_t count);
  std::string joined(std::size_t count) const;

  std::optional<Entry> read_next();
  Entry read_line(const std::string& text);
  Entry read_free_line(std::string_view text);
  void watch_for_rounding(const Game& game);
  bool is_legal(std::string_view text) const;
  bool take_header(const std::string& text);
  bool take_list_bracket(std::string_view text);
  void note(const std::string& text) const;

  std::size_t json_length();
  std::size_t grid_length();
  std::size_t block_length(std::size_t top, bool sure);

  LineReader& lines_;
  Dialect dialect_;
  OnNote on_note_;
  std::deque<Line> ahead_;  // Normalized, and without comments.
  std::int64_t number_ = 0;
  std::optional<notation::Header> header_;
  std::optional<Error> title_error_;  // Thrown at the end if no entry follows the title.
  Line line_above_;                   // The last title or header.
  std::string margin_;                // The empty cells before the last entry.
  bool begun_ = false;
  bool in_doubt_ = false;  // Of which cell holds the position.
  bool seen_long_position_ = false;
  bool in_json_list_ = false;
  bool after_grid_ = false;
  bool comma_before_value_ = false;
  int scored_run_ = 0;  // How many of the last entries had a value.
};

}  // namespace connectk
