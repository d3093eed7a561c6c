#include "play/api/puzzle_json.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "analysis/puzzle_text.hpp"
#include "play/api/board_json.hpp"
#include "util/text.hpp"

namespace connectk::play {
namespace {

using analysis::Goal;
using analysis::Puzzle;

// A puzzle that was made here needs a small part of this, even on a slow phone.
constexpr std::chrono::seconds puzzle_judging_time{5};

// Each in the order of its enumeration.
constexpr std::array<std::string_view, 4> goal_words{"win", "keep_win", "hold", "survive"};
constexpr std::array<std::string_view, 2> theme_words{"attack", "defence"};
constexpr std::array<std::string_view, 5> ruling_words{"solved", "right", "slower", "wrong",
                                                       "unproven"};

JsonObject goal_json(Goal goal) {
  return JsonObject().add("kind", goal_words[static_cast<int>(goal.kind)]).add("moves", goal.moves);
}

Goal read_goal(const Fields& fields) {
  const Goal goal{static_cast<Goal::Kind>(find_word("kind", fields.text("kind"), goal_words)),
                  fields.number("moves", Shape::max_bits / 2)};
  if (goal.moves == 0) throw Error("a goal needs at least one move");
  return goal;
}

Game read_open_position(const Fields& request) {
  Game game = read_position(request);
  if (game.over()) throw Error("this game is over, so it is no puzzle");
  return game;
}

std::chrono::year_month_day read_date(const Fields& fields) {
  const std::chrono::year_month_day date = std::chrono::year(fields.number("year", 9999)) /
                                           fields.number("month", 12) / fields.number("day", 31);
  if (!date.ok()) throw Error("there is no such date");
  return date;
}

analysis::Recipe read_recipe(const Fields& request) {
  const Shape shape = read_shape(request.object("shape"));
  if (request.has("date")) {
    return analysis::recipe_of_the_day(shape, read_date(request.object("date")));
  }
  analysis::Recipe recipe{shape, std::clamp(request.number("level"), 1, analysis::top_level(shape)),
                          static_cast<std::uint64_t>(request.number("seed"))};
  if (request.has("theme")) {
    recipe.theme =
        static_cast<analysis::Theme>(find_word("theme", request.text("theme"), theme_words));
  }
  return recipe;
}

JsonObject posed_json(const Puzzle& puzzle, bool only, std::string_view note) {
  return JsonObject()
      .add("board", board_json(puzzle.game))
      .add("goal", goal_json(puzzle.goal))
      .add("text", task_of(puzzle, only))
      .add("note", note);
}

JsonObject no_puzzle_json(std::string_view why) {
  return JsonObject().add("board", nullptr).add("text", why);
}

JsonObject retried_json(analysis::Coach& coach, const Fields& request,
                        const std::stop_token& stop) {
  const Game game = read_open_position(request);
  const Column played(request.number("played"));
  const auto goal = goal_missed_by(coach, game, played, {puzzle_judging_time, stop});
  if (!goal) {
    return no_puzzle_json(
        fmt::format("No move is proven to be better than column {}, so there is nothing to retry.",
                    played.number()));
  }
  return posed_json({game, *goal}, false,
                    fmt::format("In the game, {} played column {}.",
                                analysis::colour_of(game.to_move()), played.number()));
}

JsonObject made_json(const Fields& request, const std::stop_token& stop) {
  const analysis::Recipe recipe = read_recipe(request);
  const std::optional<Puzzle> puzzle = make_puzzle(recipe, stop);
  if (!puzzle) {
    return no_puzzle_json("No puzzle was found on this board. Try another.");
  }
  if (request.has("date")) return posed_json(*puzzle, true, claim_of(*puzzle));

  const int shortfall = analysis::moves_at_level(recipe.level) - puzzle->goal.moves;
  const bool defence = puzzle->goal.kind != Goal::Kind::win;
  std::string note = claim_of(*puzzle);
  if (shortfall > 0 || (recipe.theme && defence != (recipe.theme == analysis::Theme::defence))) {
    note += " This is the nearest to what was asked that was found on this board.";
  }
  // A puzzle far easier than its level shows that the board has no harder ones.
  const bool may_rise = recipe.level < analysis::top_level(recipe.shape) && shortfall < 2;
  return posed_json(*puzzle, true, note)
      .add("levels", JsonObject()
                         .add("now", recipe.level)
                         .add("solved", recipe.level + (may_rise ? 1 : 0))
                         .add("failed", std::max(recipe.level - 1, 1)));
}

JsonObject hint_json(std::string_view text, const std::vector<Cell>& cells,
                     std::optional<int> column) {
  return JsonObject()
      .add("text", text)
      .add("cells", list_of(cells, cell_json))
      .add("column", column);
}

JsonObject walkthrough_json(analysis::Coach& coach, const Puzzle& puzzle,
                            const std::stop_token& stop) {
  const auto way = walk_through(coach, puzzle, {puzzle_judging_time, stop});
  std::vector<JsonObject> hints;
  if (way) {
    if (!way->cells.empty()) hints.push_back(hint_json(hint_at_line(*way, puzzle), way->cells, {}));
    const Column column = way->line.front();
    hints.push_back(hint_json(fmt::format("Try column {}.", column.number()),
                              {{column.index(), puzzle.game.height_of(column)}}, column.index()));
  }
  return JsonObject()
      .add("ruling", way ? "shown" : "unproven")
      .add("text", way ? explain(*way, puzzle) : "The coach could prove no move right in time.")
      .add("line", way ? columns_json(way->line) : std::vector<int>())
      .add("hints", hints);
}

JsonObject ruling_json(analysis::Coach& coach, const Puzzle& puzzle, Column column,
                       const std::stop_token& stop) {
  const analysis::Attempt attempt =
      analysis::attempt(coach, puzzle, column, {puzzle_judging_time, stop});
  JsonObject json;
  json.add("ruling", ruling_words[static_cast<int>(attempt.ruling)])
      .add("text", explain(attempt, puzzle))
      .add("line", columns_json(attempt.line));
  if (attempt.ruling == analysis::Ruling::right) {
    Puzzle next{puzzle.game, {Goal::Kind::win, puzzle.goal.moves - 1}};
    for (const Column each : attempt.line) next.game.play(each);
    json.add("next", posed_json(next, false, ""));
  }
  return json;
}

}  // namespace

JsonObject puzzle_json(analysis::Coach& coach, const Fields& request, const std::stop_token& stop) {
  JsonObject json =
      request.has("position") ? retried_json(coach, request, stop) : made_json(request, stop);
  return json.add("interrupted", stop.stop_requested());
}

JsonObject attempt_json(analysis::Coach& coach, const Fields& request,
                        const std::stop_token& stop) {
  const Puzzle puzzle{read_open_position(request), read_goal(request.object("goal"))};
  JsonObject json = request.has("column")
                        ? ruling_json(coach, puzzle, Column(request.number("column")), stop)
                        : walkthrough_json(coach, puzzle, stop);
  return json.add("interrupted", stop.stop_requested());
}

}  // namespace connectk::play
