#include "tournament/report/digest.hpp"

#include <algorithm>
#include <bit>

#include "util/random.hpp"

namespace connectk {
namespace {

constexpr std::size_t longest_detail = 2000;

// Those that the side was asked for, whether or not it gave one.
int moves_asked(const GameRecord& record, Player seat) {
  const int plies = static_cast<int>(record.moves.size());
  const auto among_first = [&](int count) { return (count + (seat == Player::first ? 1 : 0)) / 2; };
  const bool failed = is_forfeit(record.reason) && record.result != win_for(seat);
  return among_first(failed ? plies + 1 : plies) - among_first(record.opening_plies);
}

}  // namespace

void Digest::add(const GameRecord& record, int first, int second) {
  add_times(record, Player::first, first);
  add_times(record, Player::second, second);
  offer(record, games_, games_kept);
  if (is_forfeit(record.reason)) offer(record, forfeits_, forfeits_kept);
}

MoveTimes Digest::times_of(int agent) const {
  return agent < std::ssize(times_) ? times_[agent] : MoveTimes();
}

std::vector<const GameRecord*> Digest::sample() const {
  std::vector<const GameRecord*> games;
  games.reserve(games_.size() + forfeits_.size());
  for (const auto& [key, record] : games_) games.push_back(&record);
  for (const auto& [key, record] : forfeits_) {
    if (!games_.contains(key)) games.push_back(&record);
  }
  std::ranges::sort(games, {}, &GameRecord::id);
  return games;
}

void Digest::offer(const GameRecord& record, Sample& sample, std::size_t most) {
  const Sample::key_type key{Random::derive(0, record.id), record.id};
  if (sample.size() == most) {
    if (key > sample.rbegin()->first) return;
    sample.erase(std::prev(sample.end()));
  }
  std::string& detail = sample.emplace(key, record).first->second.detail;
  if (detail.size() > longest_detail) detail = detail.substr(0, longest_detail) + "…";
}

void Digest::add_times(const GameRecord& record, Player seat, int agent) {
  const int moves = moves_asked(record, seat);
  if (!record.thinking || moves == 0) return;
  if (agent >= std::ssize(times_)) times_.resize(agent + 1);
  const Thinking& thinking = (*record.thinking)[index_of(seat)];
  const auto total = static_cast<std::uint64_t>(thinking.total.count());
  MoveTimes& times = times_[agent];
  times.moves += moves;
  times.total_ns += total;
  times.longest = std::max(times.longest, thinking.longest);
  ++times.games_by_pace.at(std::bit_width(total / moves));
}

}  // namespace connectk
