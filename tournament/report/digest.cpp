#include "tournament/report/digest.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <span>
#include <string_view>

#include "util/random.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

constexpr std::size_t longest_detail = 2000;
constexpr std::size_t longest_output = 4000;
// A Python traceback's last frame: its file, its code, the marks under that, and the exception.
constexpr std::size_t telling_lines = 4;

// What forfeits of one cause share. Only after a crash does the output end with the cause.
std::string message_of(const GameRecord& record) {
  std::string message = record.detail;
  if (record.reason == Reason::crash) {
    const std::vector<std::string_view> lines = words_of(record.output, "\r\n");
    for (const std::string_view line :
         std::span(lines).last(std::min(lines.size(), telling_lines))) {
      message += line;
    }
  }
  std::erase_if(message, [](char byte) { return byte >= '0' && byte <= '9'; });
  return message.substr(message.size() - std::min(message.size(), longest_output));
}

// Those that the side was asked for, whether or not it gave one.
int moves_asked(const GameRecord& record, Player seat) {
  const int plies = static_cast<int>(record.moves.size());
  const auto among_first = [&](int count) { return (count + (seat == Player::first ? 1 : 0)) / 2; };
  const bool failed = is_forfeit(record.reason) && record.result != win_for(seat);
  return among_first(failed ? plies + 1 : plies) - among_first(record.opening_plies);
}

}  // namespace

GameRecord abridged(GameRecord record) {
  std::string& detail = record.detail;
  std::string& output = record.output;
  if (detail.size() > longest_detail) detail = detail.substr(0, longest_detail) + "…";
  if (output.size() > longest_output) output = "…" + output.substr(output.size() - longest_output);
  return record;
}

void Digest::add(const GameRecord& record, int first, int second) {
  add_times(record, Player::first, first);
  add_times(record, Player::second, second);
  offer(record, games_, games_kept);
  if (!is_forfeit(record.reason)) return;
  offer(record, forfeits_, forfeits_kept);
  add_cause(record, record.result == Result::first_wins ? second : first);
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

std::vector<const ForfeitCause*> Digest::causes_of(int agent, Reason reason) const {
  std::vector<const ForfeitCause*> causes;
  if (const auto found = causes_.find({agent, reason}); found != causes_.end()) {
    for (const auto& [message, cause] : found->second) causes.push_back(&cause);
  }
  std::ranges::stable_sort(causes, std::greater(), &ForfeitCause::games);
  return causes;
}

void Digest::offer(const GameRecord& record, Sample& sample, std::size_t most) {
  const Sample::key_type key{Random::derive(0, record.id), record.id};
  if (sample.size() == most) {
    if (key > sample.rbegin()->first) return;
    sample.erase(std::prev(sample.end()));
  }
  sample.emplace(key, abridged(record));
}

void Digest::add_cause(const GameRecord& record, int agent) {
  auto& causes = causes_[{agent, record.reason}];
  ForfeitCause& cause = causes[message_of(record)];
  if (cause.games++ == 0 || record.id < cause.example.id) cause.example = abridged(record);
  if (causes.size() > causes_kept) causes.erase(std::prev(causes.end()));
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
