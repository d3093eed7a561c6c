// One entry of a list of positions: a position in any form, and maybe the value that it is said to
// have. Text that has two readings is refused with both; nothing is guessed.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <connectk/notation.hpp>
#include <connectk/score.hpp>

namespace connectk {

// Of the rows that `connectk dataset` writes.
inline constexpr int data_set_version = 1;

// What a list says of a position, for the side to move.
struct Claim {
  std::optional<int> score;
  std::optional<Outcome> outcome;
  std::vector<std::optional<int>> columns;  // Nothing for a full one.
  bool weak = false;                        // Only the signs of the scores count.

  bool empty() const { return !score && !outcome && columns.empty(); }
};

struct Entry {
  Game game;
  Claim claim;
};

// Whether values follow the positions, which decides if "4 4" is two moves or one and its score.
enum class Values : std::uint8_t { maybe, always, never };

// A log is one game with a move on each line.
enum class Form : std::uint8_t { moves, log, fen, uci, board, json, link };
inline constexpr std::array<std::string_view, 7> form_names{"moves", "log",  "fen", "uci",
                                                            "board", "json", "link"};

// A statement such as "O to move".
struct Turn {
  enum class Role : std::uint8_t { to_move, moved_last, moved_first } role;
  std::string side;  // The symbol of its discs, or "first" or "second".
};

struct ReadOptions {
  Shape shape;
  FirstColumn first_column = FirstColumn::one;
  Values values = Values::maybe;
  std::optional<Form> format{};  // Without one, the text has to show it.
  std::vector<Turn> turns{};     // What was said outside the text.
};

// An Error also says if the text would be legal counted from 0, or with width and height swapped.
Entry read_entry(std::string_view text, const ReadOptions& options);

// Throws an Error that says so if the text is a Kaggle episode, or the start of one.
void refuse_episode(std::string_view text);

// Nothing where read_entry() would throw.
std::optional<Entry> try_entry(std::string_view text, const ReadOptions& options);

}  // namespace connectk
