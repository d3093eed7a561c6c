// Reads positions for the tests, and gives the results as text.
#pragma once

#include <fmt/core.h>

#include "core/notation/position_reader.hpp"
#include "tests/support/catch.hpp"

namespace connectk::test {

using Texts = std::vector<std::string>;

inline constexpr const char* fen = "7/7/7/7/3y3/2yrr2";

inline std::string grid_on(std::string_view bottom_rows) {
  return fmt::format("{0}{0}{0}{0}{1}", ".......\n", bottom_rows);
}

inline std::string read(std::string_view text, Shape shape = {}) {
  return format_position(parse_position(text, shape));
}

// The message, and each remedy as in "[shape 6x7]".
inline std::string with_remedies(const Error& error) {
  constexpr std::array settings{"shape", "first_column", "format"};
  std::string text = error.what();
  for (const auto& [setting, value] : error.remedies()) {
    text += fmt::format(" [{}{}{}]", settings.at(static_cast<int>(setting)),
                        value.empty() ? "" : " ", value);
  }
  return text;
}

// Each entry as "POSITION" or "POSITION=SCORE", and each refusal as its message.
inline Texts read_all(LineReader& lines, const ReadOptions& options, Texts& notes) {
  PositionReader reader(lines, options,
                        [&](const Error& note) { notes.push_back(with_remedies(note)); });
  Texts entries;
  while (true) {
    try {
      const std::optional<Entry> entry = reader.next();
      if (!entry) return entries;
      entries.push_back(format_position(entry->game));
      if (entry->claim.score) entries.back() += fmt::format("={}", *entry->claim.score);
    } catch (const Error& error) {
      entries.push_back(with_remedies(error));
    }
  }
}

inline Texts read_list(const std::string& bytes, const ReadOptions& options = {}) {
  LineReader lines(LineReader::Text{"list", bytes});
  Texts notes;
  return read_all(lines, options, notes);
}

inline Texts notes_of(const std::string& bytes, const ReadOptions& options = {}) {
  LineReader lines(LineReader::Text{"list", bytes});
  Texts notes;
  read_all(lines, options, notes);
  return notes;
}

}  // namespace connectk::test
