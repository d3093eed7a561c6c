#include "core/notation/forms.hpp"

#include <array>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/text.hpp"

namespace connectk::notation {
namespace {

#define CONNECTK_POINT_TO(form) &form##_form,
constexpr std::array forms{CONNECTK_FORMS(CONNECTK_POINT_TO)};
#undef CONNECTK_POINT_TO

}  // namespace

Entry read_any_form(std::string_view text, const Dialect& dialect) {
  if (text.empty()) throw Error("the position is missing; the empty board is written start");
  if (text == empty_board || text == "startpos") return {Game(dialect.shape)};
  // The usual form is like no other, and an endgame takes less time to solve than to test them all.
  if (made_of(text, digits)) return {play_columns(text, dialect)};
  std::vector<std::pair<const Form*, Entry>> readings;
  std::string refusal;
  for (const Form* form : forms) {
    if (!form->resembles(text, dialect.shape)) continue;
    try {
      readings.emplace_back(form, form->read(text, dialect));
    } catch (const Error& error) {
      if (refusal.empty()) refusal = error.what();
    }
  }
  if (readings.empty()) {
    throw Error(refusal.empty() ? quoted(text) + " is not a position; write one as in 4453"
                                : refusal);
  }
  const auto& [one_form, one] = readings.front();
  const auto& [other_form, other] = readings.back();
  if (readings.size() > 1 && format_fen(one.game) != format_fen(other.game)) {
    throw Error(fmt::format("this could be {} ({}) or {} ({}); write it in another form",
                            one_form->name, format_position(one.game), other_form->name,
                            format_position(other.game)));
  }
  return std::move(readings.front().second);
}

// Text can be a link and JSON at once, so each level of nesting would double the work.
Entry read_carried(std::string_view text, const Dialect& dialect) {
  const std::string plain(trimmed(normalized(text)));
  if (plain.starts_with('{')) throw Error("a link or JSON cannot carry more JSON; give the moves");
  return read_any_form(plain, dialect);
}

Game game_from_rows(const Discs& cells, Shape shape) {
  if (std::ssize(cells) != shape.cells()) {
    throw Error(fmt::format("the board has {}, not the {} of {}; give its size with --board",
                            counted(std::ssize(cells), "cell"), shape.cells(), describe(shape)));
  }
  Discs discs(cells.size());
  for (int n = 0; n < shape.cells(); ++n) {
    discs[shape.index_of({n % shape.width(), shape.height() - 1 - n / shape.width()})] = cells[n];
  }
  return {shape, discs};
}

void check_rule(std::string_view name, std::string_view value, Shape shape) {
  const auto differs = [&](std::string_view rule, int ours) {
    return name == rule && value != std::to_string(ours);
  };
  if (differs("width", shape.width()) || differs("height", shape.height()) ||
      differs("k", shape.k())) {
    throw Error(fmt::format("its {} is {}, but the game is {}; set --board and -k to match", name,
                            quoted(value), describe(shape)));
  }
}

void check_data_set_version(std::string_view version) {
  if (version == std::to_string(data_set_version)) return;
  throw Error(unknown_version("data set", version, data_set_version));
}

}  // namespace connectk::notation
