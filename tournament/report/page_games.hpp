// The games that the report can replay, and what each agent's page shows of them. Their number and
// the text that comes with them are bounded, however large the event is.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>

#include "tournament/report/page_data.hpp"
#include "util/json_writer.hpp"

namespace connectk {

class PageGames {
 public:
  // It starts with the digest's sample.
  explicit PageGames(const PageSources& sources);

  // The agent's "causes" of forfeits and its "worst" moves. Their games are held from now on.
  JsonObject take_examples(int agent);

  // The "games", and the "outputs" that they refer to. `places` is in the standings, by number.
  JsonObject json(std::span<const int> places) const;

 private:
  const PageSources& sources_;
  std::map<std::int64_t, GameRecord> games_;
  std::set<std::int64_t> examples_;  // The forfeits whose output is never left out.
};

}  // namespace connectk
