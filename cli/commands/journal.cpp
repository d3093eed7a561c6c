// connectk journal: spreads one solve over many machines, by way of their journals.
#include <array>
#include <filesystem>

#include <fmt/core.h>

#include <connectk/notation.hpp>

#include "cli/options/arguments.hpp"
#include "cli/output/console.hpp"
#include "cli/output/solution_text.hpp"
#include "solver/journal/frontier.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

using solver::Journal;

constexpr int default_plies = 4;

Shape shape_for(const Arguments& arguments, const std::filesystem::path& folder) {
  if (arguments.has("board") || arguments.has("k")) return arguments.shape();
  if (const std::optional<Shape> shape = Journal::shape_in(folder)) return *shape;
  throw Error(printable(folder.string()) + " has no journal yet; give --board to start one");
}

void list_open(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  if (operands.size() > 3) throw Error("journal open takes a DIR, and at most one POSITION");
  const std::filesystem::path folder = parse_folder(operands[1]);
  const Shape shape = shape_for(arguments, folder);
  const Game game = operands.size() > 2 ? parse_position(operands[2], shape) : Game(shape);
  const int plies =
      arguments.integer("plies", 1, solver::most_plies_to_split(shape)).value_or(default_plies);
  Journal journal(folder, shape);
  report_damage(journal);
  for (const Game& open : open_positions(journal, game, plies, arguments.has("weak"))) {
    print_line(format_position(open));
  }
}

void merge(const Arguments& arguments) {
  for (const std::string_view name : {"board", "k", "plies", "weak"}) {
    if (arguments.has(name)) throw Error("journal merge takes no " + flag_of(name));
  }
  const std::vector<std::string>& operands = arguments.operands();
  if (operands.size() < 3)
    throw Error("journal merge takes the DIR to add to, and then the others");
  std::optional<Shape> shape;
  for (const std::string& folder : std::span(operands).subspan(1)) {
    if (!shape) shape = Journal::shape_in(parse_folder(folder));
  }
  if (!shape) throw Error("none of these folders has a journal");
  Journal journal(parse_folder(operands[1]), *shape);
  for (const std::string& other : std::span(operands).subspan(2)) {
    journal.merge(parse_folder(other));
  }
  report_damage(journal);
  print_line(fmt::format("{}: {} on {}", printable(operands[1]),
                         counted(std::ssize(journal.records()), "position"), describe(*shape)));
}

Status run(const Arguments& arguments) {
  constexpr std::array<std::string_view, 2> actions{"open", "merge"};
  (find_word("action", arguments.operands().front(), actions) == 0 ? list_open : merge)(arguments);
  return Status::done;
}

}  // namespace

extern Command journal_command() {
  return {
      .name = "journal",
      .topic = Topic::research,
      .summary = "split a long solve into jobs, and merge their journals",
      .details =
          "'open DIR [POSITION]' lists the sub-positions to solve next, one a line. Solve them "
          "anywhere with 'solve --journal', and add those journals with 'merge DIR OTHER...'. "
          "Repeat until the list is empty; 'solve --journal DIR' then answers at once.",
      .operands = {"open|merge DIR [POSITION|OTHER...]", 2, Operands::any_number},
      .options = {board_option,
                  k_option,
                  {"plies", "N", "open: how many moves down to split (default 4)"},
                  {"weak", "", "open: only the outcome is wanted"}},
      .examples = {"journal open whole --board 6x5 --plies 2 --weak",
                   "journal merge whole part-1 part-2"},
      .run = run,
  };
}

}  // namespace connectk::cli
