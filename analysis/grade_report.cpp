#include "analysis/grade_report.hpp"

#include <fmt/core.h>

#include <connectk/notation.hpp>

#include "core/shape_json.hpp"

namespace connectk::analysis {
namespace {

void add_share(JsonObject& json, std::string_view name, const std::optional<Share>& share) {
  const auto part = [&](double Share::* field) {
    return share ? std::optional(*share.*field) : std::nullopt;
  };
  json.add(name, part(&Share::value))
      .add(fmt::format("{}_low", name), part(&Share::low))
      .add(fmt::format("{}_high", name), part(&Share::high));
}

std::vector<JsonObject> json_differences(std::span<const Comparison> comparisons) {
  std::vector<JsonObject> list;
  for (const auto& [other, difference] : comparisons) {
    list.emplace_back().add("agent", other).add("positions", difference.positions);
    add_share(list.back(), "good", difference.good);
    add_share(list.back(), "perfect", difference.perfect);
  }
  return list;
}

JsonObject& add_counts(JsonObject& json, const GradeCounts& counts) {
  json.add("positions", counts.positions);
  add_share(json, "good", share_of(counts.good, counts.positions));
  add_share(json, "perfect", share_of(counts.perfect, counts.positions));
  return json.add("random_good", mean_of(counts.random_good, counts.positions))
      .add("random_perfect", mean_of(counts.random_perfect, counts.positions));
}

JsonObject& add_section(JsonObject& json, const GradeSection& section) {
  JsonObject critical;
  return add_counts(json, section.all)
      .add("unknown", section.unknown)
      .add("choice_matters", add_counts(critical, section.critical));
}

std::vector<JsonObject> json_stages(const GradeReport& graded) {
  std::vector<JsonObject> list(stages);
  for (int stage = 0; stage < stages; ++stage) {
    list[stage]
        .add("stage", stage_names[stage])
        .add("first_ply", first_ply_of(stage, graded.shape))
        .add("last_ply", last_ply_of(stage, graded.shape));
    add_section(list[stage], graded.grade.by_stage[stage]);
  }
  return list;
}

std::vector<JsonObject> json_mistakes(const GradeReport& graded) {
  std::vector<JsonObject> mistakes;
  for (const GradedMistake& mistake : worst_mistakes(graded)) {
    mistakes.emplace_back()
        .add("position", format_position(mistake.position.game))
        .add("played", mistake.played.number())
        .add("best", mistake.best_numbers())
        .add("score", mistake.position.score().value())
        .add("columns", mistake.position.columns);
  }
  return mistakes;
}

}  // namespace

std::vector<int> GradedMistake::best_numbers() const {
  std::vector<int> numbers;
  for (const Column column : position.game.legal_moves()) {
    if (position.is_perfect(column)) numbers.push_back(column.number());
  }
  return numbers;
}

std::vector<GradedMistake> worst_mistakes(const GradeReport& graded) {
  std::vector<GradedMistake> worst;
  for (const std::size_t index : graded.grade.mistakes) {
    if (worst.size() == graded.mistakes_shown) break;
    worst.push_back({graded.positions[index], graded.replies[index].move.value_or(Column())});
  }
  return worst;
}

std::optional<double> mean_of(double sum, std::int64_t count) {
  return count > 0 ? std::optional(sum / static_cast<double>(count)) : std::nullopt;
}

std::vector<Comparison> compare_with_others(std::span<const GradeReport> reports,
                                            std::size_t index) {
  const GradeReport& one = reports[index];
  std::vector<Comparison> comparisons;
  for (const GradeReport& other : reports) {
    if (&other == &one) continue;
    comparisons.push_back(
        {other.agent, compare_replies(one.positions, one.replies, other.replies)});
  }
  return comparisons;
}

std::string grade_json(const GradeReport& graded, std::span<const Comparison> comparisons) {
  constexpr std::array causes{"time", "illegal", "crash"};  // In the order of Forfeit::Cause.
  JsonObject forfeits;
  for (std::size_t cause = 0; cause < causes.size(); ++cause) {
    forfeits.add(causes[cause], graded.grade.forfeits[cause].size());
  }
  const auto& time = graded.grade.time_a_move;
  JsonObject json;
  json.add("agent", graded.agent).add_all(shape_json(graded.shape));
  add_section(json, graded.grade.whole)
      .add("forfeits", forfeits)
      .add("seconds_per_move", time ? std::optional(time->count()) : std::nullopt)
      .add("stages", json_stages(graded))
      .add("mistakes", json_mistakes(graded));
  if (!comparisons.empty()) json.add("differences", json_differences(comparisons));
  return json.text();
}

}  // namespace connectk::analysis
