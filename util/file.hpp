// Whole files and folders. Each function throws an Error that names the path and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "util/platform.hpp"

namespace connectk {

// It stops soon after `most` bytes, so a longer result shows that the file is too long.
std::string read_file(const std::filesystem::path& path, std::size_t most);

// Readers see the old text or the new, never a part, even after a power cut.
void replace_file(const std::filesystem::path& path, std::string_view text);

// With its parents, if they are missing.
void make_folder(const std::filesystem::path& folder);

}  // namespace connectk
