#include "analysis/review_marks.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

namespace connectk::analysis {
namespace {

// In the order of Mark::Kind.
constexpr auto mark_names = std::to_array<std::string_view>(
    {"played", "better", "step", "target", "under", "claimed", "paired", "filled", "part"});

std::vector<Mark> steps_of(const Mistake& mistake) {
  using enum Mark::Kind;
  const Plan& plan = mistake.plan;
  const bool is_ending = plan.kind == Plan::Kind::ending;
  const bool numbered = plan.steps.size() > 1 && !is_ending;
  std::vector<Mark> marks;
  marks.reserve(plan.steps.size());
  for (int n = 0; const Cell cell : plan.steps) {
    Mark mark{cell, step, n % 2 == 0 ? plan.owner : opponent(plan.owner), numbered ? n + 1 : 0};
    if (is_ending && std::ranges::count(mistake.cells, cell) == 0) mark.kind = filled;
    // The better move often takes the very cell that the opponent's plan begins with.
    const bool is_better = plan.owner == mistake.player || (!numbered && !is_ending);
    if (n++ == 0 && is_better && cell == mistake.better)
      mark = {cell, better, mistake.player, mark.step};
    marks.push_back(mark);
  }
  return marks;
}

std::string meaning_of(const Mark& mark, const Mistake& mistake) {
  const std::string_view owner = colour_of(mistake.plan.owner);
  switch (mark.kind) {
    case Mark::Kind::played:
      return "the mistake";
    case Mark::Kind::better:
      return "the better move";
    case Mark::Kind::step:
      if (mistake.plan.kind == Plan::Kind::ending) return fmt::format("{}'s line, to come", owner);
      return mark.step > 0 ? "the moves to come, in order" : fmt::format("{}'s reply", owner);
    case Mark::Kind::target:
      return fmt::format("{} needs it for a line", owner);
    case Mark::Kind::under:
      return fmt::format("{} dare not play here", colour_of(opponent(mistake.plan.owner)));
    case Mark::Kind::claimed:
      return fmt::format("{} gets it by answering on top", owner);
    case Mark::Kind::paired:
      return fmt::format("{} gets one of the two", owner);
    case Mark::Kind::filled:
      return "best play, to come";
    case Mark::Kind::part:
      break;
  }
  return "";
}

}  // namespace

std::vector<Mark> marks_of(const Mistake& mistake) {
  using enum Mark::Kind;
  const Plan& plan = mistake.plan;
  std::vector<Mark> marks = steps_of(mistake);
  // A cell keeps the first of its marks, which is the one that says most.
  const auto add = [&](const Mark& mark) {
    if (std::ranges::count(marks, mark.cell, &Mark::cell) == 0) marks.push_back(mark);
  };
  const auto add_targets = [&] {
    // Among an ending's checkers, one more would make the cell look taken.
    const auto side = plan.kind == Plan::Kind::ending ? std::nullopt : std::optional(plan.owner);
    for (const Cell cell : mistake.targets) add({cell, target, side});
  };
  const auto add_unders = [&] {
    for (const Cell cell : mistake.targets) add({{cell.column, cell.row - 1}, under});
  };
  if (plan.kind == Plan::Kind::ending) add_unders();
  if (plan.kind == Plan::Kind::ending || (plan.owner == mistake.player && !plan.steps.empty()))
    add_targets();
  add({mistake.played, played, mistake.player});
  add({mistake.better, better, mistake.player});
  add_targets();
  if (plan.kind == Plan::Kind::zugzwang && mistake.targets.size() == 1) add_unders();
  for (const Cell cell : plan.claimed) add({cell, claimed, plan.owner});
  for (const Cell cell : plan.paired) add({cell, paired});
  for (const Cell cell : mistake.cells) add({cell, part});
  return marks;
}

bool speaks_of_rows(const Mistake& mistake) { return mistake.plan.kind >= Plan::Kind::zugzwang; }

std::string_view name_of(Mark::Kind kind) { return mark_names[static_cast<int>(kind)]; }

std::vector<std::pair<Mark, std::string>> legend_of(const Mistake& mistake) {
  const std::vector<Mark> marks = marks_of(mistake);
  std::vector<std::pair<Mark, std::string>> legend;
  for (int kind = 0; kind < static_cast<int>(Mark::Kind::part); ++kind) {
    const auto mark = std::ranges::find(marks, static_cast<Mark::Kind>(kind), &Mark::kind);
    if (mark != marks.end()) legend.emplace_back(*mark, meaning_of(*mark, mistake));
  }
  return legend;
}

}  // namespace connectk::analysis
