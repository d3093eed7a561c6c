#include "core/notation/entry.hpp"

#include "core/kaggle_episode.hpp"
#include "core/notation/csv.hpp"
#include "core/notation/metadata.hpp"
#include "util/quantities.hpp"

namespace connectk {
namespace notation {
namespace {

struct FormReader {
  Form format;
  Test* resembles;
  Read* read;
};

// A text has the first form that it resembles and is legal in.
constexpr std::array<FormReader, 6> forms{{{Form::json, resembles_json, read_json},
                                           {Form::link, resembles_link, read_link},
                                           {Form::fen, resembles_fen, read_fen},
                                           {Form::uci, resembles_uci, read_uci},
                                           {Form::board, resembles_board, read_board},
                                           {Form::moves, resembles_moves, read_moves}}};

Entry read_position(std::string_view text, const ReadOptions& options) {
  if (text.empty()) throw Error("the position is missing; the empty board is written start");
  if (text == empty_board || text == "startpos") return {Game(options.shape)};
  const auto read = [&](const FormReader& form) {
    Entry entry = form.read(text, options);
    // The others check for themselves, since they may know the symbols of the sides.
    if (form.format < Form::board) check_turns(entry.game, options.turns);
    return entry;
  };
  if (options.format) return read(*std::ranges::find(forms, *options.format, &FormReader::format));
  // Numbers that are legal moves are moves, though on a narrow board they could be its cells. And
  // an endgame takes less time to solve than the other forms take to test.
  if (made_of(text, "0123456789 \t,;[]()")) {
    if (auto moves = if_legal([&] { return read(forms.back()); })) return std::move(*moves);
  }
  std::optional<Error> first_error;
  for (const FormReader& form : forms) {
    try {
      if (form.resembles(text, options.shape)) return read(form);
    } catch (const Error& error) {
      if (!first_error) first_error = error;
    }
  }
  throw first_error.value_or(refusal("{} is not a position; write one as in 4453", quoted(text)));
}

// A line cut before its last word, which may be a value.
struct Cut {
  std::string_view position;
  char separator;
  std::string_view value;
};

std::optional<Cut> cut_before_value(std::string_view text) {
  const std::size_t gap = text.find_last_of(separators);
  if (gap == std::string_view::npos || contains(text, "\n")) return std::nullopt;
  const std::string_view value = text.substr(gap + 1);
  const bool is_number = made_of(without_decimals(value), "+-0123456789");
  if (!is_number && !is_one_of(value, " win draw loss unknown ")) return std::nullopt;
  const std::string_view before = trimmed(text.substr(0, gap));
  if (!before.ends_with(',') && !before.ends_with(';')) return Cut{before, text[gap], value};
  return Cut{trimmed(before.substr(0, before.size() - 1)), before.back(), value};
}

Entry read_apart(const Cut& cut, const ReadOptions& options) {
  Entry entry = read_position(cut.position, options);
  entry.claim = read_claim(cut.value, options.shape);
  return entry;
}

bool is_like_column(std::string_view word, Shape shape) {
  return made_of(word, digits) && word.size() <= (has_one_digit_columns(shape) ? 1 : 2);
}

// "4 4": two moves, or one and its score.
Entry read_two_numbers(std::string_view text, const Cut& cut, const ReadOptions& options) {
  if (options.values == Values::always) return read_apart(cut, options);
  const bool are_moves = options.values == Values::never || options.format || cut.separator == ',';
  if (are_moves) return read_position(text, options);
  const std::optional<Entry> moves = if_legal([&] { return read_position(text, options); });
  if (!moves) return read_apart(cut, options);
  if (!if_legal([&] { return read_apart(cut, options); })) return *moves;
  throw refusal(
      "this could be the two moves {0},{1} or the position {0} with the score {1}; write [{0},{1}] "
      "for the moves, or {0} +{1} for the score",
      cut.position, cut.value);
}

// Decides whether the last word is a value or a part of the position.
Entry read_with_value(std::string_view text, const ReadOptions& options) {
  const std::optional<Cut> cut = cut_before_value(text);
  if (!cut) return read_position(text, options);
  const Shape shape = options.shape;
  const bool is_bare = made_of(cut->value, digits);
  if (is_bare && made_of(cut->position, "0123456789. \t,;")) {
    if (is_like_column(cut->position, shape)) return read_two_numbers(text, *cut, options);
    // It is one more move if it is parted from the others as they are from each other.
    const bool in_step = contains(cut->position, {&cut->separator, 1}) &&
                         (cut->separator != ' ' || !has_any_of(cut->position, ",;\t"));
    const bool needs_value = options.values == Values::always && cut->separator != ',';
    return in_step && !needs_value ? read_position(text, options) : read_apart(*cut, options);
  }
  // A FEN may end in its move number, a UCI row in its label, and a board in a cell such as -1.
  if ((is_bare || std::ssize(text) >= 2L * shape.cells()) && !cut->position.ends_with(']')) {
    if (auto whole = if_legal([&] { return read_position(text, options); })) return *whole;
  }
  return read_apart(*cut, options);
}

// A position, its score and each column's, as `solve --each-move` prints them.
std::optional<Entry> read_with_columns(std::string_view text, const ReadOptions& options) {
  const std::vector<std::string_view> words = words_of(text);
  // Moves with a slip in them must not pass for scores.
  if (options.values == Values::never || std::ssize(words) != options.shape.width() + 2 ||
      std::ranges::all_of(words, [&](auto word) { return is_like_column(word, options.shape); })) {
    return std::nullopt;
  }
  return if_legal([&] {
    Entry entry = read_apart({words[0], ' ', words[1]}, options);
    std::vector<std::optional<int>>& scores = entry.claim.columns;
    for (const std::string_view word : std::span(words).subspan(2)) {
      scores.push_back(word == "-" ? std::nullopt : read_claim(word, options.shape).score);
    }
    if (contains(text, "unknown") || entry.game.over()) {
      scores.clear();
    } else if (std::ranges::max(scores) != entry.claim.score) {
      throw Error("these are not the scores of one position");
    }
    return entry;
  });
}

Entry read_text(std::string_view text, ReadOptions options) {
  if (options.format == Form::log) {
    options.format = Form::moves;
    return read_position(replaced(trimmed(normalized(text)), "\n", " "), options);
  }
  if (made_of(text, digits)) return read_position(text, options);
  // `solve --pv` ends its line with best play, which claims nothing that could be checked.
  if (const std::vector<std::string_view> words = words_of(text);
      words.size() > 3 && words.end()[-2] == "pv") {
    text = text.substr(0, words.end()[-2].data() - text.data());
  }
  const std::string typed = as_typed(take_turns(trimmed(normalized(text)), options.turns));
  try {
    return read_with_value(typed, options);
  } catch (const Error&) {
    if (std::optional<Entry> entry = read_with_columns(typed, options)) return std::move(*entry);
    throw;
  }
}

// Adds how else the writer may have meant a text that is not legal.
Error with_hint(const Error& error, std::string_view text, ReadOptions options) {
  const auto [shape, first] = std::pair(options.shape, options.first_column);
  options.first_column = first == FirstColumn::one ? FirstColumn::zero : FirstColumn::one;
  if (try_entry(text, options)) {
    const std::string number = first == FirstColumn::one ? "0" : "1";
    return refusal("{}; it would be legal with {}-based columns", error.what(), number)
        .with({Remedy::Setting::first_column, number});
  }
  if (!Shape::playable(shape.height(), shape.width(), shape.k())) return error;
  options.first_column = first;
  options.shape = {shape.height(), shape.width(), shape.k()};
  if (!try_entry(text, options)) return error;
  return refusal("{}; it would be legal with width and height swapped", error.what())
      .with({Remedy::Setting::shape, fmt::format("{}x{}", shape.height(), shape.width())});
}

}  // namespace

// Text can be a link and JSON at once, so each level of nesting would double the work.
Entry read_carried(std::string_view text, ReadOptions options) {
  const std::string plain(trimmed(normalized(text)));
  if (plain.starts_with('{')) throw Error("a link or JSON cannot carry more JSON; give the moves");
  options.format.reset();
  return read_position(plain, options);
}

Claim read_claim(std::string_view word, Shape shape) {
  if (word == "unknown") return {};
  for (const Outcome outcome : {Outcome::win, Outcome::draw, Outcome::loss}) {
    if (word == name_of(outcome)) return {.outcome = outcome};
  }
  try {
    const int most = (shape.cells() + 1) / 2;
    return {.score = static_cast<int>(parse_integer(without_decimals(word), -most, most))};
  } catch (const Error& error) {
    throw error.at("the score after the position");
  }
}

std::string normalized(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80 && byte != '\r'; })) {
    return lower_case(text);
  }
  // Each list begins with the plain character for it. U+20E3 draws a key around a digit.
  constexpr std::string_view variants =
      "\n,\r\n,\r; "
      ",\u20e3;-,−,–;\",“,”;',‘,’;|,│,┃,║;+,─,━,═,┌,┬,┐,├,┼,┤,└,┴,┘,╔,╦,╗,╠,╬,╣,╚,╩,╝,╭,╮,╰,╯";
  std::string plain = folded(text);
  for (const std::string_view list : split(variants, ';')) {
    for (const auto variant : split(list, ',')) plain = replaced(plain, variant, list.substr(0, 1));
  }
  return plain;
}

}  // namespace notation

Entry read_entry(std::string_view text, const ReadOptions& options) {
  try {
    return notation::read_text(text, options);
  } catch (const Error& error) {
    refuse_episode(text);
    throw notation::with_hint(error, text, options);
  }
}

void refuse_episode(std::string_view text) {
  if (!resembles_episode(text)) return;
  throw Error(
      "this is a Kaggle episode, a whole game and not a position; open it as a game, as 'connectk "
      "review' does");
}

std::optional<Entry> try_entry(std::string_view text, const ReadOptions& options) {
  return notation::if_legal([&] { return notation::read_text(text, options); });
}

}  // namespace connectk
