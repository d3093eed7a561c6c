// Reads a list of positions as people save one, in three stages: a LineReader makes lines of the
// bytes, a RecordReader groups them into records, and a form reads each record. This class holds
// what one record means for the next: a title, a header, a stated side to move. The same bytes give
// the same entries however they arrive, and a bad entry costs no other.
#pragma once

#include <functional>

#include "core/notation/records.hpp"

namespace connectk {

class PositionReader {
 public:
  // Told, with the place, of what was left unread, such as a title, and of what is suspect.
  using OnNote = std::function<void(const Error& note)>;

  // `lines` must outlive the reader.
  PositionReader(
      LineReader& lines, const ReadOptions& options, OnNote on_note = [](auto&) {})
      : lines_(lines), records_(lines, options), options_(options), on_note_(std::move(on_note)) {}

  // Nothing at the end. For a bad entry it throws an Error of the kind bad_input, with the place,
  // and can then go on with the next.
  std::optional<Entry> next();

  // "games.txt:7", or "line 7" of a text with no name, for the first line of the entry last read.
  std::string place() const {
    return lines_.name().empty() ? fmt::format("line {}", records_.number())
                                 : fmt::format("{}:{}", lines_.name(), records_.number());
  }

 private:
  std::optional<Entry> read(std::string& text);
  void end_entry(std::string text);
  bool take_turn(const std::string& text);
  bool take_header(const std::string& text);
  void skip_title(const std::string& text, const Error& error);
  Entry read_line(const std::string& text);
  void note_other_readings(const std::string& text, const Entry& entry);
  void note(const Error& note) const { on_note_(note.at(place())); }

  LineReader& lines_;
  notation::RecordReader records_;
  ReadOptions options_;  // With the turns that were stated for the next entry.
  OnNote on_note_;

  // The last title or header.
  struct Heading {
    std::string text;
    std::int64_t number = 0;
    bool in_doubt = false;  // It may head cells, of which any could be the position.
  } heading_;
  std::optional<Error> unfinished_;  // Thrown at the end if no entry follows a title or a turn.

  std::string previous_;  // The last entry, unless its turn was stated.
  std::string margin_;    // The empty cells before it.
  int scored_run_ = 0;    // How many of the last entries had a value.
  bool comma_before_value_ = false;

  // Each for a reading that is found out only after the lines were handed over.
  std::string digit_rows_;
  std::optional<std::vector<Column>> single_moves_{std::in_place};
  bool seen_long_position_ = false;
};

// The one position of a text that may have several lines, such as a title and a board.
Game read_whole_text(const std::string& text, Shape shape, FirstColumn first_column);

}  // namespace connectk
