// One entry of a list of positions: a position in any form, and maybe the value that it is said to
// have. Text that has two readings is refused with both; nothing is guessed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <connectk/game.hpp>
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

  bool empty() const { return !score && !outcome && columns.empty(); }
};

struct Entry {
  Game game;
  Claim claim;
};

// Whether values follow the positions, which decides if "4 4" is two moves or one and its score.
enum class Values : std::uint8_t { maybe, always, never };

// What the reader knows beforehand.
struct Dialect {
  Shape shape;
  FirstColumn first_column = FirstColumn::one;
  Values values = Values::maybe;
};

// An Error also says if the text would be legal counted from 0, or with width and height swapped.
Entry read_entry(std::string_view text, const Dialect& dialect);

// Whether read_entry() would succeed.
bool is_entry(std::string_view text, const Dialect& dialect);

// In lower case, with plain spaces, quotes and minus signs for those that word processors put in.
std::string normalized(std::string_view text);

// A score, or "win", "draw" or "loss". The word "unknown" claims nothing.
Claim read_claim(std::string_view word, Shape shape);

}  // namespace connectk
