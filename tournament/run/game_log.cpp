#include "tournament/run/game_log.hpp"

#include <optional>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "tournament/config/event_header.hpp"
#include "tournament/run/log_reader.hpp"

namespace connectk {
namespace {

namespace fs = std::filesystem;

std::optional<LogEnd> read_event(File& file, const GamesHeader& event, GameIndex games,
                                 Results& results, Digest& digest, const std::stop_token& stop) {
  const Roster roster(event, games);
  const auto take_header = [&](const GamesHeader& header) {
    if (const auto conflict = find_conflict(header, event)) throw another_event(*conflict);
  };
  const auto take_game = [&](const GameRecord& record, std::int64_t /*line*/) {
    const auto [first, second] = roster.seats_of(record);
    if (results[record.id - 1].played()) {
      throw Error(fmt::format("game {} is there twice", record.id));
    }
    results.add(record, first, second);
    digest.add(record, first, second);
  };
  return read_log(file, {take_header, take_game}, choose_another_folder, stop);
}

}  // namespace

void lock_log(const File& file) {
  if (file.try_lock()) return;
  throw Error(fmt::format("another run is writing {}; wait for it to end, or choose another folder",
                          file.name()))
      .with({Remedy::Setting::folder});
}

GameLog::GameLog(const fs::path& folder, const GamesHeader& event, GameIndex games,
                 const std::stop_token& stop)
    : header_(event), file_(prepare_results_folder(folder), File::Mode::append) {
  lock_log(file_);
  const std::optional<LogEnd> end = read_event(file_, event, games, results_, digest_, stop);
  if (!end) throw Error("stopped while reading " + file_.name(), Error::Kind::failure);
  prepare_to_append(file_, *end, event);
  header_current_ = !end->header || end->header->players == event.players;
}

Results GameLog::peek(const fs::path& folder, const GamesHeader& event, GameIndex games) {
  check_results_folder(folder);
  if (!holds_log(folder)) return {};
  File file(folder / games_file_name, File::Mode::read);
  Results results;
  Digest digest;
  read_event(file, event, games, results, digest, {});
  return results;
}

void GameLog::update_files(int agent, LoadedFiles& files) {
  if (files.update(header_.players[agent])) header_saved_ = false;
}

void GameLog::save_files() {
  if (header_saved_ || std::exchange(torn_, true)) return;
  append_header(file_, header_);
  torn_ = false;
  header_saved_ = true;
}

void GameLog::add(const GameRecord& record, int first, int second, std::string_view line) {
  header_saved_ &= std::exchange(header_current_, true);
  save_files();
  // After a failed write the last line may be torn, and another would bury it.
  if (std::exchange(torn_, true)) return;
  file_.write(line);
  torn_ = false;
  results_.add(record, first, second);
  digest_.add(record, first, second);
}

}  // namespace connectk
