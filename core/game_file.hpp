// Reads the games of any file that people bring: a saved game, a tournament's games.jsonl, or
// Kaggle's episodes. Each is a run of JSON values, which are on a line each or all indented. The
// file may be of any length, and a bad game costs no other.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "core/game_record.hpp"
#include "util/line_reader.hpp"

namespace connectk {

inline constexpr std::array<std::string_view, 2> unnamed_players{"Red", "Black"};

struct SavedGame {
  Shape shape;
  GameRecord record;

  Game replay() const;
};

class GameFileReader {
 public:
  // With "-" it reads standard input. A stop ends the input.
  GameFileReader(const std::string& path, std::stop_token stop);
  explicit GameFileReader(std::string text);

  // Nothing at the end. For a bad value it throws an Error with the place, and can then go on,
  // unless the file is of none of these kinds. An episode without a number gets its place in the
  // file as its id.
  std::optional<SavedGame> next();

  // Far quicker than reading them, since it checks nothing.
  std::int64_t count_the_rest();

  // The last line that was read.
  std::int64_t line() const { return line_; }

  // Fit for a message. A text has none.
  const std::string& name() const { return name_; }

 private:
  std::optional<std::string> next_line();
  std::optional<std::string> next_value();
  void take(std::string_view value);
  Error at_line(const Error& error, std::int64_t line) const;

  std::optional<LineReader> lines_;  // Nothing once the rest is given up.
  std::string name_;
  std::int64_t line_ = 0;
  std::int64_t value_line_ = 0;  // Where the last value began.
  std::optional<bool> indented_;
  std::optional<Shape> shape_;  // Of the last header.
  std::int64_t episodes_ = 0;
  std::deque<SavedGame> ready_;
};

}  // namespace connectk
