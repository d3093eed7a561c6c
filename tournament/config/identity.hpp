// What makes an agent the same agent in a later run, or in another shard: its options, and the
// contents of the files that it loads from its own folder. Where that folder is does not count.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <connectk/registry.hpp>

#include "core/game_record.hpp"

namespace connectk {

// Line ends and a byte-order mark do not count, so a script is the same as Windows saves it.
// Of a folder, it is the hash of the names in it. Nothing if there is no such file.
std::optional<std::string> hash_of_file(const std::filesystem::path& file);

// A bot's own files: those under the folder of its program or script, those under the folder that
// it runs in, and those that its command names. Installed packages among them are not its own.
class BotFolder {
 public:
  BotFolder(const AgentSpec& spec, const AgentType& type);

  // Those of them that it is known to load before it has run.
  const std::vector<std::filesystem::path>& named_files() const { return named_; }

  // "net/weights.npz", or "./book.txt" if it is only under the folder that the bot runs in. Nothing
  // for a file that is not its own.
  std::optional<std::string> name_of(const std::filesystem::path& file) const;
  std::filesystem::path path_of(const std::string& name) const;

 private:
  std::vector<std::filesystem::path> named_;
  std::vector<std::filesystem::path> arguments_;
  std::filesystem::path working_;
  std::filesystem::path home_;
};

// With the named files only. Its `agent` is such as "kaggle:file=mine.py@1f3a...".
PlayerRecord identify(std::string name, const AgentSpec& spec, const AgentType& type);

// Such as "the file 'net.py' of agent 'mine' was edited". A file that only one of the two has
// loaded so far is no difference.
std::optional<std::string> find_difference(const PlayerRecord& earlier, const PlayerRecord& now);

// Adds what another record of the same agent knows of its files.
void add_files(PlayerRecord& player, const PlayerRecord& other);

}  // namespace connectk
