#include "tournament/run/results.hpp"

#include <cassert>
#include <ranges>

#include "util/random.hpp"

namespace connectk {
namespace {

std::uint16_t hash_of_opening(const GameRecord& record) {
  if (record.opening_plies == 0) return 0;
  std::uint64_t hash = 0;
  for (const Column column : record.moves | std::views::take(record.opening_plies)) {
    hash = hash * 67 + column.index() + 1;
  }
  return static_cast<std::uint16_t>(1 + Random(hash).below(0xffff));
}

}  // namespace

GameSummary summary_of(const GameRecord& record, int first, int second) {
  std::uint64_t fingerprint = Random::derive(first, second);
  const auto mix_in = [&](int value) { fingerprint = Random(fingerprint ^ value).next(); };
  mix_in(static_cast<int>(record.result));
  for (const Column column : record.moves) mix_in(column.index());
  return {fingerprint,
          static_cast<std::uint16_t>(first),
          static_cast<std::uint16_t>(second),
          record.result,
          record.reason,
          hash_of_opening(record)};
}

void Results::add(const GameRecord& record, int first, int second) {
  const GameIndex index = record.id - 1;
  assert(index >= 0 && !(*this)[index].played() && record.result != Result::open);
  if (index >= end()) games_.resize(index + 1);
  games_[index] = summary_of(record, first, second);
  ++played_;
}

}  // namespace connectk
