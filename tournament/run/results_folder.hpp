// The files in a folder of results, and whether an event may write there.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace connectk {

inline constexpr std::string_view games_file_name = "games.jsonl";
inline constexpr std::string_view standings_file_name = "standings.csv";
inline constexpr std::string_view report_file_name = "report.html";
inline constexpr std::string_view logs_folder_name = "logs";
inline constexpr std::string_view output_folder_name = "output";

inline constexpr std::string_view choose_another_folder =
    "choose another folder, or move this one away";

// "logs/3-deep.log", within the folder of results, for the agent with the number 2.
std::string forfeit_log_name(int agent, std::string_view name);

bool holds_log(const std::filesystem::path& folder);

// Throws an Error if it is no folder, or holds results that have no games to be rebuilt from.
void check_results_folder(const std::filesystem::path& folder);

// The path of the log, once the folder is checked and made.
std::filesystem::path prepare_results_folder(const std::filesystem::path& folder);

}  // namespace connectk
