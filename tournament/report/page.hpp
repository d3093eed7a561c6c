// report.html: one file that needs no network. The event goes in as JSON, which the scripts of
// web/report draw; so no name, and nothing that a bot printed, is ever read as markup.
#pragma once

#include <filesystem>

#include "core/game_record.hpp"
#include "tournament/assessment.hpp"
#include "tournament/report/digest.hpp"
#include "tournament/results.hpp"

namespace connectk {

void write_report(const std::filesystem::path& folder, const GamesHeader& header,
                  const Results& results, const Digest& digest, const Assessment& assessment);

}  // namespace connectk
