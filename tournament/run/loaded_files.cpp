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
    if (name && access == FileAccess::write) written_->add(folder_.path_of(*name));
    const std::scoped_lock lock(mutex_);
    incomplete_ |= unknown;
    if (name) opened_[*name] = std::max(opened_[*name], access);
  };
}

bool LoadedFiles::update(PlayerRecord& player) {
  std::unique_lock lock(mutex_);
  std::map<std::string, FileAccess> opened = std::exchange(opened_, {});
  lock.unlock();
  for (const std::string& name : open_for_both_) {
    opened[name] = std::max(opened[name], FileAccess::read_write);
  }
  bool changed = false;
  for (const auto& [name, access] : opened) changed |= take(player, name, access);
  if (!edited_) return changed;
  throw Error(fmt::format("the file {} of agent {} was edited while it played; its games until "
                          "then are kept, and no later one",
                          quoted(*edited_), quoted(player.name)),
              Error::Kind::failure);
}

bool LoadedFiles::take(PlayerRecord& player, const std::string& name, FileAccess access) {
  const auto known = player.files.find(name);
  const bool is_new = known == player.files.end();
  if (!is_new && known->second == written_file) return false;
  std::error_code gone;
  if (is_new && !std::filesystem::is_regular_file(folder_.path_of(name), gone)) return false;
  // A bot that writes a file for each game must leave room for those that it reads.
  if (is_new &&
      player.files.size() >= (access == FileAccess::write ? most_files / 4 : most_files)) {
    const std::scoped_lock lock(mutex_);
    incomplete_ |= access != FileAccess::write;
    return false;
  }
  if (access == FileAccess::read_write) open_for_both_.insert(name);
  const auto hash = access == FileAccess::write ? std::nullopt : hash_if_touched(name);
  // Asked after the hash was made, since another process may have begun to write meanwhile.
  const bool written = written_->has(folder_.path_of(name));
  if (!written && (!hash || (!is_new && known->second == *hash))) return false;
  if (!written && !is_new && access == FileAccess::read) {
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
