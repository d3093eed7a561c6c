// All that the report shows, in the form that web/report/types.d.ts describes.
#pragma once

#include "core/game_record.hpp"
#include "core/json_writer.hpp"
#include "tournament/assessment.hpp"
#include "tournament/report/digest.hpp"
#include "tournament/results.hpp"

namespace connectk {

JsonObject page_data(const GamesHeader& header, const Results& results, const Digest& digest,
                     const Assessment& assessment);

}  // namespace connectk
