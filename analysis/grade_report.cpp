#include "analysis/grade_report.hpp"

#include <fmt/core.h>

#include <connectk/notation.hpp>

#include "core/shape_json.hpp"

namespace connectk::analysis {
namespace {

JsonObject& add_counts(JsonObject& json, const GradeCounts& counts) {
  const auto add_share = [&](std::string_view name, std::int64_t hits) {
    const std::optional<Share> share = share_of(hits, counts.positions);
    const auto part = [&](double Share::* field) {
      return share ? std::optional(*share.*field) : std::nullopt;
    };
    json.add(name, part(&Share::value))
        .add(fmt::format("{}_low", name), part(&Share::low))
        .add(fmt::format("{}_high", name), part(&Share::high));
  };
  json.add("positions", counts.positions);
  add_share("good", counts.good);
  add_share("perfect", counts.perfect);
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

std::string grade_json(const GradeReport& graded) {
  constexpr std::array causes{"time", "illegal", "crash"};  // In the order of Forfeit::Cause.
  JsonObject forfeits;
  for (std::size_t cause = 0; cause < causes.size(); ++cause) {
    forfeits.add(causes[cause], graded.grade.forfeits[cause].size());
  }
  const auto& time = graded.grade.time_a_move;
  JsonObject json;
  json.add("agent", graded.agent).add_all(shape_json(graded.shape));
  return add_section(json, graded.grade.whole)
      .add("forfeits", forfeits)
      .add("seconds_per_move", time ? std::optional(time->count()) : std::nullopt)
      .add("stages", json_stages(graded))
      .add("mistakes", json_mistakes(graded))
      .text();
}

}  // namespace connectk::analysis
