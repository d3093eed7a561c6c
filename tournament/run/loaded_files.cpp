#include "tournament/run/loaded_files.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "util/text.hpp"

namespace connectk {

void WrittenFiles::add(const std::filesystem::path& file) {
  const std::scoped_lock lock(mutex_);
  files_.insert(file);
}

bool WrittenFiles::has(const std::filesystem::path& file) const {
  const std::scoped_lock lock(mutex_);
  return files_.contains(file);
}

FileListener LoadedFiles::listener() {
  return [this](const std::filesystem::path& file, FileAccess access) {
    if (access != FileAccess::read && contains(file.string(), "/__pycache__/")) return;
    const bool unknown = access == FileAccess::unknown;
    const std::optional<std::string> name = unknown ? std::nullopt : folder_.name_of(file);
    std::error_code gone;
    const std::filesystem::path path = name ? folder_.path_of(*name) : "";
    const auto time = std::filesystem::last_write_time(path, gone);
    if (name && access != FileAccess::read) written_->add(path.parent_path());
    if (name && access == FileAccess::write) written_->add(path);
    const std::scoped_lock lock(mutex_);
    incomplete_ |= unknown;
    if (!name) return;
    Opened& opened = opened_.try_emplace(*name, Opened{access, time}).first->second;
    opened.access = std::max(opened.access, access);
  };
}

bool LoadedFiles::update(PlayerRecord& player) {
  std::unique_lock lock(mutex_);
  std::map<std::string, Opened> opened = std::exchange(opened_, {});
  lock.unlock();
  for (const std::string& name : open_for_both_) {
    opened[name].access = std::max(opened[name].access, FileAccess::read_write);
  }
  bool changed = false;
  for (const auto& [name, how] : opened) changed |= take(player, name, how);
  if (!edited_) return changed;
  throw Error(fmt::format("the file {} of agent {} was edited while it played; its games until "
                          "then are kept, and no later one",
                          quoted(*edited_), quoted(player.name)),
              Error::Kind::failure);
}

bool LoadedFiles::take(PlayerRecord& player, const std::string& name, Opened opened) {
  const FileAccess access = opened.access;
  const std::filesystem::path path = folder_.path_of(name);
  const auto known = player.files.find(name);
  const bool is_new = known == player.files.end();
  if (!is_new && known->second == written_file) return false;
  std::error_code gone;
  // A file that the bot looked for in vain counts too, since it would load one that appeared.
  const bool is_file = std::filesystem::is_regular_file(path, gone);
  if (is_new && !is_file && access != FileAccess::read && !written_->has(path)) return false;
  // A bot that writes or seeks a file for each game must leave room for those that it reads.
  const bool is_loaded = is_file && access != FileAccess::write;
  if (is_new && player.files.size() >= (is_loaded ? most_files : most_files / 4)) {
    const std::scoped_lock lock(mutex_);
    incomplete_ |= is_loaded;
    return false;
  }
  if (access == FileAccess::read_write) open_for_both_.insert(name);
  const auto hash = access == FileAccess::write ? std::nullopt : hash_if_touched(name);
  // Asked after the hash was made, since another process may have begun to write meanwhile.
  const bool written = written_->has(path);
  if (!written && (!hash || (!is_new && known->second == *hash))) return false;
  const bool as_opened =
      is_new && (!is_file || std::filesystem::last_write_time(path, gone) == opened.time);
  if (!written && !as_opened && access == FileAccess::read) {
    edited_ = name;
    return false;
  }
  player.files[name] = is_new && !written ? *hash : std::string(written_file);
  return true;
}

// A bot may load large weights for every game.
std::optional<std::string> LoadedFiles::hash_if_touched(const std::string& name) {
  const std::filesystem::path path = folder_.path_of(name);
  std::error_code gone;
  const std::filesystem::file_time_type time = std::filesystem::last_write_time(path, gone);
  const auto [earlier, first] = hashed_at_.emplace(name, time);
  if (!first && std::exchange(earlier->second, time) == time) return std::nullopt;
  return hash_of_file(path).value_or("");
}

bool LoadedFiles::incomplete() const {
  const std::scoped_lock lock(mutex_);
  return incomplete_;
}

}  // namespace connectk
