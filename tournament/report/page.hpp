// report.html: one file that needs no network. The event goes in as JSON, which the scripts of
// web/report draw; so no name, and nothing that a bot printed, is ever read as markup.
#pragma once

#include <filesystem>

#include "tournament/report/page_data.hpp"

namespace connectk {

void write_report(const std::filesystem::path& folder, const PageSources& sources);

}  // namespace connectk
