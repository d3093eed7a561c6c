#include "solver/journal/journal.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "core/notation/forms.hpp"
#include "solver/bounds.hpp"
#include "solver/bytes.hpp"
#include "util/file.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace connectk::solver {
namespace {

namespace fs = std::filesystem;

// A browser has none, and its build must not even link the code for them.
#ifdef __EMSCRIPTEN__
constexpr bool has_files = false;
#else
constexpr bool has_files = true;
#endif

constexpr int version = 1;
constexpr std::string_view file_name = "solve.journal";
constexpr std::string_view signature = "connectk solve journal ";
constexpr std::string_view line_ends = "\r\n";  // Mail may change them.
constexpr std::size_t most_bytes = std::size_t{1} << 30;

std::string header_for(Shape shape) {
  return fmt::format("{}{} {}x{} k {}", signature, version, shape.width(), shape.height(),
                     shape.k());
}

// Without what a mail or an editor may put before it.
std::string_view from_header_on(std::string_view text) {
  return trimmed(without_byte_order_mark(text));
}

std::string text_in(const fs::path& path) {
  const std::string text = read_file(path, most_bytes);
  if (text.size() > most_bytes) throw Error(printable(path.string()) + ": the journal is over 1G");
  return std::string(from_header_on(text));
}

Shape shape_from(const fs::path& path, std::string_view text) try {
  const auto words = words_of(text.substr(0, text.find_first_of(line_ends)).substr(0, 100), " x");
  if (text.starts_with(signature) && words.size() > 3 && words[3] != std::to_string(version)) {
    throw Error(unknown_version("journal", words[3], version));
  }
  if (!text.starts_with(signature) || words.size() != 8) {
    throw Error("this is not a solve's journal, or its first line is damaged");
  }
  const auto number = [&](int n) { return static_cast<int>(parse_integer(words[n], 1, 1 << 30)); };
  return {number(4), number(5), number(7)};
} catch (const Error& error) {
  throw error.at(printable(path.string()));
}

void confirm(const fs::path& path, Shape found, Shape wanted) {
  if (found == wanted) return;
  throw Error(
      fmt::format("{}: the journal is for {}, and not for {}; each board needs a folder "
                  "of its own",
                  printable(path.string()), describe(found), describe(wanted)));
}

// Whatever its checksum is.
std::optional<Journal::Records::value_type> entry_in(std::string_view line, Shape shape) try {
  const std::vector<std::string_view> words = words_of(line);
  if (words.size() != 5) return std::nullopt;
  const auto score = [&](int n) {
    return Score(static_cast<int>(parse_integer(words[n], -shape.cells(), shape.cells())));
  };
  const std::uint64_t nodes = parse_integer(words[3], 0, std::numeric_limits<std::int64_t>::max());
  return {{std::string(words[0]), {{score(1), score(2)}, nodes}}};
} catch (const Error&) {
  return std::nullopt;
}

fs::path made(fs::path folder) {
  std::error_code unknown;
  if (exists(folder, unknown) && !is_directory(folder, unknown)) {
    throw Error(printable(folder.string()) + " is a file, but a journal is kept in a folder");
  }
  make_folder(folder);
  return folder;
}

}  // namespace

std::shared_ptr<Journal> Journal::open(const fs::path& folder, Shape shape) {
  if (!has_files) throw Error("a journal needs files", Error::Kind::failure);
  static std::mutex mutex;
  static std::map<fs::path, std::weak_ptr<Journal>> open_ones;
  const std::scoped_lock lock(mutex);
  std::weak_ptr<Journal>& entry = open_ones[fs::canonical(made(folder))];
  std::shared_ptr<Journal> journal = entry.lock();
  if (!journal) entry = journal = std::make_shared<Journal>(folder, shape);
  confirm(folder / file_name, journal->shape_, shape);
  return journal;
}

Journal::Journal(const fs::path& folder, Shape shape, std::size_t capacity)
    : shape_(shape),
      capacity_(capacity),
      path_(fs::absolute(folder / file_name)),
      lock_(made(folder), File::Mode::read) {
  if (!lock_.try_lock()) {
    throw Error(lock_.name() +
                ": another process is using this journal; give each its own folder, "
                "and merge them afterwards");
  }
  if (exists(path_)) load(folder / file_name);
  rewrite();
}

std::optional<Shape> Journal::shape_in(const fs::path& folder) {
  std::error_code unknown;
  if (!exists(folder / file_name, unknown)) return std::nullopt;
  const std::string text = read_file(folder / file_name, 1000);
  // A header that is torn has no line end, and may lack a digit.
  const std::size_t last_end = text.find_last_of(line_ends);
  if (last_end == std::string::npos) return std::nullopt;
  const std::string_view lines = from_header_on(std::string_view(text).substr(0, last_end));
  if (lines.empty()) return std::nullopt;
  return shape_from(folder / file_name, lines);
}

std::string Journal::key_of(Shape shape, const std::function<char(Cell)>& letter_at) {
  const auto mirrored = [&](Cell cell) {
    return letter_at({shape.width() - 1 - cell.column, cell.row});
  };
  return std::min(notation::format_fen(shape, letter_at), notation::format_fen(shape, mirrored));
}

std::string Journal::key_of(const Game& game) {
  return key_of(game.shape(), [&](Cell cell) { return notation::fen_letter(game.at(cell)); });
}

Journal::Records Journal::records() const {
  const std::scoped_lock lock(mutex_);
  return records_;
}

Bounds Journal::bounds(const Game& game) const {
  const std::string key = key_of(game);
  const std::scoped_lock lock(mutex_);
  const auto found = records_.find(key);
  const Bounds known = bounds_without_search(game);
  return found == records_.end() ? known : both(known, found->second.bounds);
}

void Journal::add(const std::string& key, Record record) noexcept {
  const std::scoped_lock lock(mutex_);
  try {
    if (!has_files || failed_ || !remember(key, record)) return;
    file_->write(line_of(key, record));
    if (unasked_ > capacity_) rewrite();
    if (Clock::now() - synced_ < std::chrono::seconds(5)) return;
    file_->sync();
    synced_ = Clock::now();
  } catch (...) {
    failure_ = std::current_exception();
    failed_ = true;
  }
}

void Journal::add(const Game& game, Bounds bounds) {
  if (bounds != bounds_without_search(game)) add(key_of(game), {bounds, 0});
  check();
}

void Journal::check() const {
  if (failed_) std::rethrow_exception(failure_);
}

void Journal::merge(const fs::path& folder) {
  const std::scoped_lock lock(mutex_);
  load(folder / file_name);
  rewrite();
}

void Journal::load(const fs::path& path) {
  const std::string text = text_in(path);
  if (header_for(shape_).starts_with(text)) return;  // Torn before its first record.
  confirm(path, shape_from(path, text), shape_);
  const std::vector<std::string_view> lines = words_of(text, line_ends);
  for (const std::string_view line : std::span(lines).subspan(1)) {
    if (trimmed(line).empty()) continue;
    const auto entry = entry_in(line, shape_);
    if (entry && trimmed(line_of(entry->first, entry->second)) == trimmed(line)) {
      remember(entry->first, entry->second);
    } else {
      ++damaged_;
    }
  }
}

// Returns whether the record says anything new.
bool Journal::remember(const std::string& key, Record record) {
  const auto [place, added] = records_.try_emplace(key, record);
  unasked_ += static_cast<std::size_t>(added && record.nodes > 0);
  if (added) return true;
  Record& known = place->second;
  const Bounds bounds = both(known.bounds, record.bounds);
  if (bounds.lower > bounds.upper) {
    throw Error(fmt::format("{}: two records disagree about {}, so one of them is wrong",
                            lock_.name(), quoted(key)));
  }
  if (bounds == known.bounds && (record.nodes > 0 || known.nodes == 0)) return false;
  known = {bounds, known.nodes == 0 || record.nodes == 0 ? 0 : std::max(known.nodes, record.nodes)};
  return true;
}

// The checksum covers the header too, so a line is worthless in another board's journal.
std::string Journal::line_of(const std::string& key, Record record) const {
  const std::string fields = fmt::format("{} {} {} {}", key, record.bounds.lower.value(),
                                         record.bounds.upper.value(), record.nodes);
  return fmt::format("{} {:016x}\n", fields, checksum(header_for(shape_) + fields));
}

// Leaves a line for each position, and none that is torn.
void Journal::rewrite() {
  std::vector<std::uint64_t> costs;
  for (const auto& [key, record] : records_) {
    if (record.nodes > 0) costs.push_back(record.nodes);
  }
  unasked_ = costs.size();
  if (unasked_ > capacity_) {
    std::ranges::sort(costs, std::greater());
    least_nodes_ = costs[capacity_ / 2] + 1;
    unasked_ -= std::erase_if(records_, [&](const auto& entry) {
      return entry.second.nodes > 0 && entry.second.nodes < least_nodes_;
    });
  }
  std::string text = header_for(shape_) + '\n';
  for (const auto& [key, record] : records_) text += line_of(key, record);
  replace_file(path_, text);
  file_ = std::make_unique<File>(path_, File::Mode::append);
}

}  // namespace connectk::solver
