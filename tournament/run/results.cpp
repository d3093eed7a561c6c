#include "tournament/run/results.hpp"

#include <cassert>

#include "util/random.hpp"

namespace connectk {

GameSummary summary_of(const GameRecord& record, int first, int second) {
  std::uint64_t fingerprint = Random::derive(first, second);
  const auto mix_in = [&](int value) { fingerprint = Random(fingerprint ^ value).next(); };
  mix_in(static_cast<int>(record.result));
  for (const Column column : record.moves) mix_in(column.index());
  return {fingerprint, static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(second),
          record.result, record.reason};
}

void Results::add(const GameRecord& record, int first, int second) {
  const GameIndex index = record.id - 1;
  assert(index >= 0 && !(*this)[index].played() && record.result != Result::open);
  if (index >= end()) games_.resize(index + 1);
  games_[index] = summary_of(record, first, second);
  ++played_;
}

}  // namespace connectk
