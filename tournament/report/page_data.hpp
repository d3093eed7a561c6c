// All that the report shows, in the form that web/report/types.d.ts describes.
#pragma once

#include <optional>

#include "core/game_record.hpp"
#include "tournament/referee/accuracy_report.hpp"
#include "tournament/report/digest.hpp"
#include "tournament/run/results.hpp"
#include "tournament/stats/event_summary.hpp"
#include "util/json_writer.hpp"

namespace connectk {

struct PageSources {
  const GamesHeader& header;
  const Results& results;
  const Digest& digest;
  const EventSummary& summary;
  const JudgementCache& judgements;
  const std::optional<AccuracyReport>& accuracy;  // Nothing if no game was judged.
};

JsonObject page_data(const PageSources& sources);

}  // namespace connectk
