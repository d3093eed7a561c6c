#include "core/notation/entry.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/notation/forms.hpp"
#include "core/notation/spreadsheet.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

using namespace notation;

constexpr std::array outcomes{Outcome::win, Outcome::draw, Outcome::loss};

std::optional<Outcome> outcome_called(std::string_view word) {
  for (const Outcome outcome : outcomes) {
    if (word == name_of(outcome)) return outcome;
  }
  return std::nullopt;
}

std::size_t column_digits(Shape shape) { return has_one_digit_columns(shape) ? 1 : 2; }

// A line cut before its last word, which may be a value.
struct Cut {
  std::string_view position;
  char separator;
  std::string_view value;

  bool has_bare_number() const { return made_of(value, digits); }
};

std::optional<Cut> cut_before_value(std::string_view text) {
  const std::size_t gap = text.find_last_of(separators);
  if (gap == std::string_view::npos || contains(text, "\n")) return std::nullopt;
  const std::string_view value = text.substr(gap + 1);
  const bool is_number = made_of(without_decimals(value), "+-0123456789");
  if (!is_number && !outcome_called(value) && value != "unknown") return std::nullopt;
  const std::string_view before = trimmed(text.substr(0, gap));
  if (before.ends_with(',') || before.ends_with(';')) {
    return Cut{trimmed(before.substr(0, before.size() - 1)), before.back(), value};
  }
  return Cut{before, text[gap], value};
}

template <class Read>
std::optional<Entry> if_legal(Read read) {
  try {
    return read();
  } catch (const Error&) {
    return std::nullopt;
  }
}

Entry read_apart(const Cut& cut, const Dialect& dialect) {
  Entry entry = read_any_form(cut.position, dialect);
  entry.claim = read_claim(cut.value, dialect.shape);
  return entry;
}

// "4 4": two moves, or one and its score.
Entry read_two_numbers(std::string_view text, const Cut& cut, const Dialect& dialect) {
  if (dialect.values == Values::always) return read_apart(cut, dialect);
  if (dialect.values == Values::never || cut.separator == ',') return read_any_form(text, dialect);
  const std::optional<Entry> moves = if_legal([&] { return read_any_form(text, dialect); });
  if (!moves) return read_apart(cut, dialect);
  if (!if_legal([&] { return read_apart(cut, dialect); })) return *moves;
  throw Error(
      fmt::format("this could be the two moves {0},{1} or the position {0} with the score "
                  "{1}; write [{0},{1}] for the moves, or {0} +{1} for the score",
                  cut.position, cut.value));
}

// Whether the last number is parted from the others as they are from each other.
bool continues_list(const Cut& cut) {
  if (cut.separator == ' ' && has_any_of(cut.position, ",;\t")) return false;
  return cut.position.find(cut.separator) != std::string_view::npos;
}

Entry read_typed(std::string_view text, const Dialect& dialect) {
  const std::optional<Cut> cut = cut_before_value(text);
  if (!cut) return read_any_form(text, dialect);
  if (!made_of(cut->position, "0123456789. \t,;")) {
    // A FEN may end in a number of its own, and a UCI row in a label.
    std::optional<Entry> whole;
    if (cut->has_bare_number() || uci_form.resembles(text, dialect.shape)) {
      whole = if_legal([&] { return read_any_form(text, dialect); });
    }
    return whole ? std::move(*whole) : read_apart(*cut, dialect);
  }
  if (!cut->has_bare_number()) return read_apart(*cut, dialect);
  if (cut->position.size() <= column_digits(dialect.shape))
    return read_two_numbers(text, *cut, dialect);
  const bool needs_value = dialect.values == Values::always && cut->separator != ',';
  return continues_list(*cut) && !needs_value ? read_any_form(text, dialect)
                                              : read_apart(*cut, dialect);
}

// A position, its score and each column's, as `solve --each-move` prints them.
std::optional<Entry> read_with_columns(std::string_view text, const Dialect& dialect) {
  const std::vector<std::string_view> words = words_of(text);
  const auto is_like_column = [&](std::string_view word) {
    return made_of(word, digits) && word.size() <= column_digits(dialect.shape);
  };
  // Moves with a slip in them must not pass for scores.
  if (dialect.values == Values::never || std::ssize(words) != dialect.shape.width() + 2 ||
      std::ranges::all_of(words, is_like_column)) {
    return std::nullopt;
  }
  return if_legal([&] {
    Entry entry = read_apart({words[0], ' ', words[1]}, dialect);
    std::vector<std::optional<int>>& scores = entry.claim.columns;
    for (const std::string_view word : std::span(words).subspan(2)) {
      scores.push_back(word == "-" ? std::nullopt : read_claim(word, dialect.shape).score);
    }
    if (contains(text, "unknown") || entry.game.over()) {
      scores.clear();
    } else if (std::ranges::max(scores) != entry.claim.score) {
      throw Error("these are not the scores of one position");
    }
    return entry;
  });
}

// The usual text is all digits, and needs no cleaning.
std::string cleaned(std::string_view text) {
  return made_of(text, digits) ? std::string(text) : as_typed(trimmed(normalized(text)));
}

// How else the writer may have meant a text that is not legal.
std::string hints(std::string_view text, const Dialect& dialect) {
  const auto legal = [&](Shape shape, FirstColumn first) {
    return if_legal([&] { return read_typed(text, {shape, first, dialect.values}); }).has_value();
  };
  const Shape shape = dialect.shape;
  std::string hints;
  if (dialect.first_column == FirstColumn::one && legal(shape, FirstColumn::zero)) {
    hints += "; it would be legal with 0-based columns (--zero-based)";
  }
  if (dialect.first_column == FirstColumn::zero && legal(shape, FirstColumn::one)) {
    hints += "; it would be legal with 1-based columns (without --zero-based)";
  }
  if (Shape::playable(shape.height(), shape.width(), shape.k()) &&
      legal({shape.height(), shape.width(), shape.k()}, dialect.first_column)) {
    hints += fmt::format("; it would be legal with width and height swapped (--board {}x{})",
                         shape.height(), shape.width());
  }
  return hints;
}

}  // namespace

std::string normalized(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> plainer{{
      {"\r\n", "\n"},
      {"\r", "\n"},
      {"\u00a0", " "},
      {"\u202f", " "},
      {"\u200b", ""},
      {"\ufeff", ""},
      {"\u2212", "-"},
      {"\u2013", "-"},
      {"\u201c", "\""},
      {"\u201d", "\""},
  }};
  std::string plain = lower_case(text);
  for (const auto& [fancy, simple] : plainer) {
    if (contains(plain, fancy)) plain = replaced(plain, fancy, simple);
  }
  return plain;
}

Claim read_claim(std::string_view word, Shape shape) {
  if (word == "unknown") return {};
  if (const std::optional<Outcome> outcome = outcome_called(word)) return {.outcome = outcome};
  try {
    const int most = (shape.cells() + 1) / 2;
    return {.score = static_cast<int>(parse_integer(without_decimals(word), -most, most))};
  } catch (const Error& error) {
    throw error.at("the score after the position");
  }
}

Entry read_entry(std::string_view text, const Dialect& dialect) {
  const std::string typed = cleaned(text);
  try {
    return read_typed(typed, dialect);
  } catch (const Error& error) {
    if (std::optional<Entry> entry = read_with_columns(typed, dialect)) return std::move(*entry);
    throw Error(error.what() + hints(typed, dialect));
  }
}

bool is_entry(std::string_view text, const Dialect& dialect) {
  return if_legal([&] { return read_typed(cleaned(text), dialect); }).has_value();
}

}  // namespace connectk
