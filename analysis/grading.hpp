// Asks a bot for its move in scored positions, and grades the answers.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "analysis/bot.hpp"
#include "analysis/scored_position.hpp"

namespace connectk::analysis {

// A position that was not reached before a stop has neither a move nor a forfeit.
struct Reply {
  std::optional<Column> move;
  std::optional<Forfeit> forfeit;
  std::chrono::nanoseconds time{};
};

// Each position is a new game, seeded by its number, so it does not matter which of the bots gets
// it. They have a thread each. `progress` is told how many are done, several times a second.
std::vector<Reply> ask_bots(std::span<Bot> bots, std::span<const ScoredPosition> positions,
                            std::uint64_t seed, const std::stop_token& stop,
                            const std::function<void(std::int64_t)>& progress);

// A value and its 95% interval.
struct Share {
  double value;
  double low;
  double high;
};

// From 0 to 1, with Wilson's interval. Nothing out of no trials.
std::optional<Share> share_of(std::int64_t hits, std::int64_t trials);

// One share less another of the same trials, from those in which only the one or only the other
// hit. The 95% interval is Bonett and Price's, which holds even where the two seldom differ.
std::optional<Share> difference_of(std::int64_t only_one, std::int64_t only_other,
                                   std::int64_t trials);

// How much more often one bot's moves are good, and perfect, than another's, where both were asked.
struct GradeDifference {
  std::int64_t positions = 0;
  std::optional<Share> good;
  std::optional<Share> perfect;
};

GradeDifference compare_replies(std::span<const ScoredPosition> positions,
                                std::span<const Reply> one, std::span<const Reply> other);

// A forfeit is neither good nor perfect.
struct GradeCounts {
  std::int64_t positions = 0;
  std::int64_t good = 0;
  std::int64_t perfect = 0;
  // What random play gets on average.
  double random_good = 0;
  double random_perfect = 0;
};

struct GradeSection {
  GradeCounts all;
  GradeCounts critical;      // Where some move changes the outcome.
  std::int64_t unknown = 0;  // Left out, since the solver did not score them in time.
};

// The thirds of a game that fills the board.
inline constexpr int stages = 3;
constexpr int stage_of(int ply, Shape shape) { return ply * stages / shape.cells(); }
constexpr int first_ply_of(int stage, Shape shape) {
  return (stage * shape.cells() + stages - 1) / stages;
}
constexpr int last_ply_of(int stage, Shape shape) { return first_ply_of(stage + 1, shape) - 1; }
inline constexpr std::array<std::string_view, stages> stage_names{"opening", "middle", "endgame"};

struct Grade {
  GradeSection whole;
  std::array<GradeSection, stages> by_stage;
  // By their places among the positions. Those that lose the most outcome come first, and among
  // them those that lose the most score.
  std::vector<std::size_t> mistakes;
  std::array<std::vector<std::size_t>, 3> forfeits;  // By Forfeit::Cause.
  std::optional<std::chrono::duration<double>> time_a_move;
};

Grade grade_of(std::span<const ScoredPosition> positions, std::span<const Reply> replies,
               const std::array<std::int64_t, stages>& unknown);

// A policy's answer in one position: a column, of which an illegal one is a forfeit, or else a
// preference for each, of which the highest among the legal ones is played.
Reply reply_of(const Game& game, Column column);
Reply reply_of(const Game& game, std::span<const double> preferences);

// Of guesses at the outcome, on the scale of 1 for a win, 0 for a draw and -1 for a loss.
struct ValueGrade {
  double mean_squared_error = 0;
  double mean_absolute_error = 0;
  double right_outcome = 0;  // The share of the guesses that are nearest to the true outcome.
  double baseline = 0;       // The mean squared error of the best constant guess.
};

// There is a guess for each position, and at least one. Throws an Error if one is not finite.
ValueGrade grade_values(std::span<const ScoredPosition> positions, std::span<const double> guesses);

}  // namespace connectk::analysis
