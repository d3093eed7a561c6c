#include "core/notation/metadata.hpp"

#include "core/notation/cells.hpp"
#include "core/notation/csv.hpp"

namespace connectk::notation {
namespace {

using enum Turn::Role;

// % stands for the side. Where a line has several, the first counts.
constexpr std::array<std::pair<Turn::Role, std::string_view>, 5> phrases{
    {{moved_first, "% moved first,% moves first,% goes first,% went first,% played first"},
     {moved_first, "% began,% started,% starts,first move %,starting %,first %"},
     {to_move,
      "% to move,% to play,% to go,% turn,% next,% moves next,% plays next,% goes next,% on move"},
     {moved_last, "% moved,% played,last move %,last %"},
     {to_move, "to move %,to play %,turn %,next %,current %,active %,next move %,% move"}}};

constexpr std::string_view fillers = " player side s is has just of your - ";
constexpr std::string_view to_move_keys =
    " mark player side mover color colour playerturn whosemove whoseturn curplayer currplayer "
    "currentplayer currentturn activeplayer nextplayer nextturn ";

bool names_side(std::string_view word) {
  return is_one_of(word, " first second ") || (is_cell(symbol_of(word)) && symbol_of(word) != ".");
}

void check_rule(std::string_view name, std::string_view key, std::string_view value, Shape shape) {
  // Under another name than connectk's own, what is no number is something else.
  const bool counts = made_of(value, digits) || is_one_of(key, " width height k ");
  const auto differs = [&](int ours, std::string_view keys) {
    return counts && is_one_of(key, keys) && value != std::to_string(ours);
  };
  const bool is_size = is_one_of(key, " board size boardsize ") && made_of(value, "0123456789x") &&
                       contains(value, "x") && has_any_of(value, digits);
  if ((is_size && value != fmt::format("{}x{}", shape.width(), shape.height())) ||
      differs(shape.width(), " width columns cols ncols numcols numcolumns boardwidth ") ||
      differs(shape.height(), " height rows nrows numrows boardheight ") ||
      differs(shape.k(),
              " k inarow inrow ninarow ninrow connect connectn connectk winlength winlen "
              "wincondition winninglength linelength towin numtowin ")) {
    throw refusal("its {} of {} does not match {}", quoted(name), quoted(value), describe(shape))
        .with({Remedy::Setting::shape});
  }
  const std::string rule = fmt::format("{}={}", key, value);
  if (is_one_of(rule, " gravity=false misere=true popout=true variant=popout variant=misere ")) {
    throw refusal("its {} of {} is a variant that connectk does not play", quoted(name),
                  quoted(value));
  }
}

}  // namespace

std::optional<Turn> turn_in(std::string_view line) {
  if (line.size() > 200 || !has_any_of(line, "lmnptv") || has_any_of(line, "{[|")) return {};
  if (contains(line.substr(0, line.find('(')), "/")) return {};
  std::vector<std::string_view> words = words_of(line, " \t,;:=.!'\"_()*>");
  std::erase_if(words, [](auto word) { return is_one_of(word, fillers); });
  const bool has_colon = has_any_of(line.substr(0, line.size() - 1), ":=");
  if (words.size() == 1 && has_colon) words.emplace_back("next");
  // In "Turn 2" the number counts the turns, and in "Last move: 2" it is a column.
  const bool numbers_are_sides = contains(line, "player") || contains(line, "to ") ||
                                 (has_colon && !contains(line, "move") && !contains(line, "turn"));
  // "Turn 5: O".
  std::erase_if(words, [&](auto word) { return made_of(word, digits) && !numbers_are_sides; });
  const std::string sentence = fmt::format(" {} ", fmt::join(words, " "));
  std::erase_if(words, [](auto word) { return !names_side(word); });
  for (const auto& [role, list] : phrases) {
    for (const std::string_view side : words) {
      for (const std::string_view phrase : split(list, ',')) {
        if (!contains(sentence, ' ' + replaced(phrase, "%", side) + ' ')) continue;
        return Turn{role, std::string(symbol_of(side))};
      }
    }
  }
  return std::nullopt;
}

std::string_view take_turns(std::string_view text, std::vector<Turn>& turns) {
  const auto take = [&](std::string_view words, std::string_view rest) {
    const std::optional<Turn> turn = turn_in(words);
    if (turn) turns.push_back(*turn), text = trimmed(rest);
  };
  if (contains(text, "\n")) take(text.substr(0, text.find('\n')), text.substr(text.find('\n')));
  const std::size_t end = has_any_of(text, "\n]}") ? text.find_last_of("\n]}") : text.find(' ');
  if (end < text.size()) take(text.substr(end + 1), text.substr(0, end + 1));
  return text;
}

void check_turns(const Game& game, const std::vector<Turn>& turns, Sides sides) {
  constexpr std::array<std::string_view, 3> roles{"is to move", "moved last", "moved first"};
  for (const auto& [role, side] : turns) {
    // Either colour may have made the first of some moves.
    if (game.setup().empty() && is_one_of(side, " r y b w ")) continue;
    const bool is_drawn = side == sides[1] || (!sides[0].empty() && sides[1].empty());
    const bool is_first = side == sides[0] || side == "first" || (!is_drawn && usually_first(side));
    if (is_first == (role == moved_first || (role == to_move) == (game.ply() % 2 == 0))) continue;
    throw refusal("it is stated that {} {}, but with {} down that is the other side", quoted(side),
                  roles[static_cast<int>(role)], counted(game.ply(), "disc"));
  }
}

void read_field(std::string_view name, std::string_view value, ReadOptions& options) {
  // One spelling for current_player, currentPlayer and "current player".
  const std::string key = joined(words_of(name, "_- "), "");
  value = without_decimals(value);
  check_rule(name, key, value, options.shape);
  if (value.starts_with("player") && value.ends_with("one")) value = "1";
  if (value.starts_with("player") && value.ends_with("two")) value = "2";
  if (value.starts_with("player") && value.size() <= 8) value.remove_prefix(value.size() - 1);
  const auto add = [&](Turn::Role role, std::string_view side) {
    if (names_side(side)) options.turns.push_back({role, std::string(symbol_of(side))});
  };
  const bool is_to_move =
      is_one_of(key, to_move_keys) || key.ends_with("tomove") || key.ends_with("toplay");
  // A number under these two may count the turns, or be a column.
  if (is_to_move || (is_one_of(key, " turn next ") && !is_number(value))) add(to_move, value);
  if (is_one_of(key, " lastplayer previousplayer ")) add(moved_last, value);
  if (is_one_of(key, " firstplayer startingplayer startplayer ")) add(moved_first, value);
  if (key == "mark" && is_one_of(value, " 1 2 ")) add(moved_first, "1");  // So it is at Kaggle.
  // As in "x_to_move": false.
  const std::optional<Turn> turn = is_one_of(value, " true false ") ? turn_in(name) : std::nullopt;
  if (turn && turn->role == to_move) add(value == "true" ? to_move : moved_last, turn->side);
}

}  // namespace connectk::notation
