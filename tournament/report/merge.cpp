#include "tournament/report/merge.hpp"

#include <algorithm>
#include <iterator>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "tournament/config/event_header.hpp"
#include "tournament/config/identity.hpp"
#include "tournament/report/csv.hpp"
#include "tournament/report/page.hpp"
#include "tournament/run/game_log.hpp"
#include "tournament/run/log_reader.hpp"
#include "util/file.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t lines_a_progress = 4096;
constexpr std::size_t bytes_a_write = std::size_t{1} << 20;

std::vector<fs::path> folders_with_logs(const fs::path& folder) {
  const std::string name = printable(folder.string());
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  if (error) {
    throw Error(fmt::format("cannot read {}: {}; give the folder that holds a {}", name,
                            error.message(), games_file_name));
  }
  std::vector<fs::path> found;
  if (holds_log(folder)) found.push_back(folder);
  for (const fs::directory_entry& entry : entries) {
    const fs::path& path = entry.path();
    if (path.filename().string().starts_with("shard-") && holds_log(path)) found.push_back(path);
  }
  if (found.empty()) {
    throw Error(fmt::format("{} holds no {} and no shards; give a folder that a tournament wrote",
                            name, games_file_name));
  }
  std::ranges::sort(found);
  return found;
}

bool same_folder(const fs::path& one, const fs::path& other) {
  std::error_code missing;
  return fs::equivalent(one, other, missing);
}

// Where a tournament of that name keeps its results.
fs::path default_folder(const std::vector<fs::path>& sources) {
  std::string name;
  const auto take_header = [&](const GamesHeader& header) {
    if (header.event.contains("name")) name = header.event.at("name");
  };
  for (const fs::path& source : sources) {
    std::stop_source enough;
    const auto take_game = [&](const GameRecord&, std::int64_t) { enough.request_stop(); };
    File file(source / games_file_name, File::Mode::read);
    read_log(file, {take_header, take_game}, "leave that folder out", enough.get_token());
    if (!name.empty()) break;
  }
  if (name.empty() || made_of(name, ".") || contains(name, "/") || printable(name) != name) {
    throw Error("the event has no name that suits a folder; choose one")
        .with({Remedy::Setting::folder});
  }
  return "results" / fs::path(name);
}

// Shards may have seen a bot load different files.
void add_files_of(const GamesHeader& other, GamesHeader& header) {
  for (std::size_t i = 0; i < std::min(other.players.size(), header.players.size()); ++i) {
    add_files(header.players[i], other.players[i]);
  }
}

class Merger {
 public:
  Merger(fs::path out, const MergeOptions& options) : out_(std::move(out)), options_(options) {}

  // Both are false if they were stopped. The folder written to is read first.
  bool read_out() {
    check_results_folder(out_);
    if (!holds_log(out_)) return true;
    const std::optional<LogEnd> end = read(out_, choose_another_folder);
    if (end) out_end_ = *end;
    sources_.back().new_lines.clear();
    held_ = results_.played();
    return end.has_value();
  }
  bool read_source(const fs::path& folder) {
    return read(folder, "leave that folder out").has_value();
  }

  Merged write() && {
    if (!event_) throw Error("no games file has a header yet; wait for the event to start");
    const GamesHeader& event = *event_;
    EventSummary summary = summarize(event, results_);
    JudgementCache judgements(out_, event.shape);
    std::optional<Solver> solver;  // Made now, so that a bad book is refused before any writing.
    if (options_.judging) solver.emplace(event.shape, options_.judging->solver);
    if (results_.played() > held_ || !out_end_.header || out_end_.header->event != event.event) {
      add_new_games(event);
    }
    // What the bots printed, and the logs of their forfeits, are a help not worth failing for.
    for (const Source& source : sources_) {
      for (const std::string_view folder : {logs_folder_name, output_folder_name}) {
        std::error_code ignored;
        fs::copy(source.file.parent_path() / folder, out_ / folder,
                 fs::copy_options::recursive | fs::copy_options::skip_existing, ignored);
      }
    }
    replace_file(out_ / standings_file_name, format_csv(summary.standings));

    for (const Source& source : sources_) {
      const fs::path folder = source.file.parent_path();
      if (!same_folder(folder, out_)) judgements.add_from(folder);
    }
    if (options_.judging && solver) {
      judge_event(out_, results_, *solver, judgements, *options_.judging, options_.stop);
    }
    Merged merged{out_, event, std::move(summary), results_.played() - held_, repeats_};
    merged.accuracy = accuracy_of(out_, results_, judgements, options_.stop);
    merged.finished = !options_.stop.stop_requested();
    if (merged.finished) {
      write_report(out_, {event, results_, digest_, merged.summary, judgements, merged.accuracy});
    }
    return merged;
  }

 private:
  struct Source {
    fs::path file;
    std::vector<bool> new_lines;  // By number: whether it is a game that no earlier line has.
  };

  struct Copies {
    std::uint32_t source = 0;  // The first that has the game.
    bool given = false;        // Whether any has it but the folder written to.
  };

  std::optional<LogEnd> read(const fs::path& folder, std::string_view if_foreign) {
    sources_.push_back({folder / games_file_name});
    reading_out_ = same_folder(folder, out_);
    File file(sources_.back().file, File::Mode::read);
    return read_log(file,
                    {[&](const GamesHeader& header) { take_header(header); },
                     [&](const GameRecord& record, std::int64_t line) { take_game(record, line); }},
                    if_foreign, options_.stop);
  }

  std::string name_of(std::size_t source) const {
    return printable(sources_[source].file.string());
  }

  // Shards may have been run with different numbers of games, and the largest stands.
  void take_header(GamesHeader header) {
    if (header.event.empty()) throw Error("these games belong to no tournament");
    if (event_) {
      const std::optional<std::string> conflict = find_conflict(*event_, header);
      const bool fits_within = !find_conflict(header, *event_);
      if (conflict && !fits_within) {
        throw Mismatch(
            fmt::format("this is not the event of {}: {}; give only one event's folders, the one "
                        "to write included",
                        name_of(event_source_), *conflict));
      }
      if (fits_within && (conflict || event_source_ + 1 < sources_.size())) {
        add_files_of(header, *event_);
        return;
      }
      add_files_of(*event_, header);
    }
    roster_ = Roster(header, games_of(header));
    event_ = std::move(header);
    event_source_ = sources_.size() - 1;
  }

  void take_game(const GameRecord& record, std::int64_t line) {
    if (options_.progress && line % lines_a_progress == 0) options_.progress(results_.played());
    const auto [first, second] = roster_.seats_of(record);
    const GameIndex index = record.id - 1;
    if (index >= std::ssize(copies_)) copies_.resize(index + 1);
    Copies& copies = copies_[index];
    if (!results_[index].played()) {
      results_.add(record, first, second);
      digest_.add(record, first, second);
      copies.source = static_cast<std::uint32_t>(sources_.size() - 1);
      sources_.back().new_lines.resize(line);
      sources_.back().new_lines.push_back(true);
    } else if (results_[index] != summary_of(record, first, second)) {
      throw Mismatch(fmt::format(
          "game {} is not the same as in {}, as when a shard with a clock is played twice; keep "
          "only one of the two",
          record.id, name_of(copies.source)));
    } else if (reading_out_) {
      throw Error(fmt::format("game {} is there twice", record.id));
    }
    if (copies.given) ++repeats_;
    if (!reading_out_) copies.given = true;
  }

  // Lines are copied as they are, with any fields that this version does not know.
  void add_new_games(const GamesHeader& event) {
    const fs::path path = prepare_results_folder(out_);
    File log(path, File::Mode::append);
    lock_log(log);
    std::error_code error;
    if (std::cmp_not_equal(fs::file_size(path, error), out_end_.bytes)) {
      throw Error(log.name() + " changed while it was read; run this again", Error::Kind::failure);
    }
    prepare_to_append(log, out_end_, event);
    if (out_end_.header && out_end_.header->players != event.players) append_header(log, event);
    std::string text;
    for (const Source& source : sources_) {
      if (source.new_lines.empty()) continue;
      File file(source.file, File::Mode::read);
      read_lines(file, [&](std::int64_t number, std::string_view line) {
        if (number >= std::ssize(source.new_lines) || !source.new_lines[number]) return;
        text.append(line).push_back('\n');
        if (text.size() >= bytes_a_write) log.write(std::exchange(text, {}));
      });
    }
    log.write(text);
  }

  fs::path out_;
  const MergeOptions& options_;
  LogEnd out_end_;
  bool reading_out_ = false;
  std::vector<Source> sources_;
  std::optional<GamesHeader> event_;
  std::size_t event_source_ = 0;
  Roster roster_{GamesHeader(), 0};
  Results results_;
  Digest digest_;
  std::vector<Copies> copies_;  // By game.
  std::int64_t held_ = 0;
  std::int64_t repeats_ = 0;
};

}  // namespace

std::optional<Merged> merge_results(const MergeOptions& options) {
  std::vector<fs::path> sources;
  for (const fs::path& folder : options.folders) {
    std::ranges::copy(folders_with_logs(folder), std::back_inserter(sources));
  }
  const bool one = std::ranges::all_of(options.folders, [&](const fs::path& folder) {
    return same_folder(folder, options.folders.front());
  });
  fs::path out = options.out.value_or("");
  if (out.empty()) out = one ? options.folders.front() : default_folder(sources);

  Merger merger(out, options);
  if (!merger.read_out()) return std::nullopt;
  for (const fs::path& source : sources) {
    if (!same_folder(source, out) && !merger.read_source(source)) return std::nullopt;
  }
  return std::move(merger).write();
}

}  // namespace connectk
