#include "analysis/review_marks.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

namespace connectk::analysis {
namespace {

struct MarkWords {
  std::string_view name;
  std::string_view meaning;
};

// In the order of Mark::Kind.
constexpr auto mark_words = std::to_array<MarkWords>({
    {"played", "the mistake"},
    {"better", "the better move"},
    {"step", "a move to come"},
    {"target", "completes a line"},
    {"under", "loses to a checker on top"},
    {"claimed", "taken by answering on top"},
    {"paired", "answer each other"},
    {"part", ""},
});

}  // namespace

std::vector<Mark> marks_of(const Mistake& mistake) {
  using enum Mark::Kind;
  const Plan& plan = mistake.plan;
  std::vector<Mark> marks;
  // A cell keeps the first of its marks, which is the one that says most.
  const auto add = [&](const Mark& mark) {
    if (std::ranges::count(marks, mark.cell, &Mark::cell) == 0) marks.push_back(mark);
  };
  const bool is_own = plan.owner == mistake.player;
  const bool numbered = plan.steps.size() > 1;
  for (int n = 0; n < std::ssize(plan.steps); ++n) {
    add({plan.steps[n], is_own && n == 0 ? better : step,
         n % 2 == 0 ? plan.owner : opponent(plan.owner), numbered ? n + 1 : 0});
  }
  const auto add_targets = [&] {
    for (const Cell cell : mistake.targets) add({cell, target, plan.owner});
  };
  if (is_own && !plan.steps.empty()) add_targets();
  add({mistake.played, played, mistake.player});
  add({mistake.better, better, mistake.player});
  add_targets();
  if (plan.kind == Plan::Kind::zugzwang && mistake.targets.size() == 1) {
    add({{mistake.targets[0].column, mistake.targets[0].row - 1}, under});
  }
  for (const Cell cell : plan.claimed) add({cell, claimed, plan.owner});
  for (const Cell cell : plan.paired) add({cell, paired});
  for (const Cell cell : mistake.cells) add({cell, part});
  return marks;
}

bool speaks_of_rows(const Mistake& mistake) { return mistake.plan.kind >= Plan::Kind::zugzwang; }

std::string_view name_of(Mark::Kind kind) { return mark_words[static_cast<int>(kind)].name; }

std::string symbol_of(const Mark& mark) {
  const bool red = mark.side == Player::first;
  const char checker = red ? 'x' : 'o';
  switch (mark.kind) {
    case Mark::Kind::played:
      return red ? "[X]" : "[O]";
    case Mark::Kind::better:
      return mark.step > 0 ? " +1" : " + ";
    case Mark::Kind::step:
      return mark.step > 0 ? fmt::format("{:>3}", checker + std::to_string(mark.step))
                           : fmt::format("({})", checker);
    case Mark::Kind::target:
      return " ! ";
    case Mark::Kind::under:
      return " ^ ";
    case Mark::Kind::claimed:
      return fmt::format(" {} ", checker);
    case Mark::Kind::paired:
      return " = ";
    case Mark::Kind::part:
      break;
  }
  return " . ";
}

std::vector<std::pair<Mark, std::string_view>> legend_of(const std::vector<Mark>& marks) {
  std::vector<std::pair<Mark, std::string_view>> legend;
  for (int kind = 0; kind < static_cast<int>(Mark::Kind::part); ++kind) {
    const auto mark = std::ranges::find(marks, static_cast<Mark::Kind>(kind), &Mark::kind);
    if (mark != marks.end()) legend.emplace_back(*mark, mark_words[kind].meaning);
  }
  return legend;
}

}  // namespace connectk::analysis
