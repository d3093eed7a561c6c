// A line has these fields, between tabs:
//
//   v1  7x6k4  4:44536...  2000000000  -2 3>4 -5..0 ...  CHECKSUM
//
// They are the version; the board; the length of the opening, and the moves; the nanoseconds that
// the game was given; and each position's score or bounds, with the better column at a mistake.
#include "tournament/referee/cache.hpp"

#include <functional>
#include <limits>
#include <system_error>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>

#include "solver/bytes.hpp"
#include "tournament/run/log_reader.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk {
namespace {

namespace fs = std::filesystem;
using analysis::Judgement;

constexpr int version = 1;

std::string name_of(const GameKey& game) {
  return fmt::format("{}:{}", game.opening_plies, game.moves);
}

std::string sealed(std::string_view text) {
  return fmt::format("{}\t{:016x}", text, solver::checksum(text));
}

std::string format_values(const Judgement& judgement) {
  std::string text;
  for (std::size_t n = 0; n < judgement.positions.size(); ++n) {
    const auto [lower, upper] = judgement.positions[n];
    text += fmt::format("{}{}", n > 0 ? " " : "", lower.value());
    if (upper != lower) text += fmt::format("..{}", upper.value());
    if (n == judgement.moves.size()) break;
    if (const auto better = judgement.moves[n].better) text += fmt::format(">{}", better->number());
  }
  return text;
}

Judgement parse_values(std::string_view text, Shape shape) {
  const auto number = [](std::string_view digits, int least, int most) {
    return static_cast<int>(parse_integer(digits, least, most));
  };
  Judgement judgement;
  std::optional<Column> better;
  for (const std::string_view word : split(text, ' ')) {
    const std::vector<std::string_view> parts = split(word, '>');
    const std::vector<std::string_view> ends = split(parts.front(), '.');
    const int lower = number(ends.front(), -shape.cells(), shape.cells());
    const Bounds bounds{Score(lower), Score(number(ends.back(), lower, shape.cells()))};
    if (!judgement.positions.empty()) {
      judgement.moves.push_back({judgement.positions.back(), -bounds, better});
    }
    judgement.positions.push_back(bounds);
    better.reset();
    if (parts.size() > 1) better = Column(number(parts.back(), 1, shape.width()) - 1);
  }
  return judgement;
}

// The last call is with what follows the last line end.
void for_each_line(const fs::path& path, const std::function<void(std::string_view)>& take) {
  if (std::error_code unreachable; !fs::exists(path, unreachable)) return;
  File file(path, File::Mode::read);
  try {
    read_lines(file, [&](std::int64_t /*number*/, std::string_view line) { take(line); });
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::failure) throw;
    throw Error(fmt::format("{}: {}; delete it, and the referee makes it again", file.name(),
                            error.what()));
  }
}

}  // namespace

GameKey::GameKey(const GameRecord& record, Shape shape)
    : moves(format_moves(record.moves, shape)),
      opening_plies(record.opening_plies),
      chosen_plies(static_cast<int>(record.moves.size()) - record.opening_plies) {}

JudgementCache::JudgementCache(const fs::path& folder, Shape shape)
    : path_(folder / cache_file_name),
      shape_(shape),
      prefix_(fmt::format("v{}\t{}x{}k{}\t", version, shape.width(), shape.height(), shape.k())) {
  for_each_line(path_, [&](std::string_view line) {
    take(line);
    mid_line_ = !line.empty();
  });
}

Judgement JudgementCache::find(const GameKey& game) const {
  if (const auto found = entries_.find(name_of(game)); found != entries_.end()) {
    Judgement judgement = parse_values(found->second.values, shape_);
    if (std::ssize(judgement.moves) == game.chosen_plies) return judgement;
  }
  return Judgement::blank(shape_, game.chosen_plies);
}

bool JudgementCache::serves(const GameKey& game, std::chrono::nanoseconds time_limit) const {
  const auto found = entries_.find(name_of(game));
  if (found == entries_.end()) return false;
  const Merit& merit = found->second.merit;
  return merit.complete || merit.time_limit >= time_limit;
}

void JudgementCache::claim() {
  if (file().try_lock()) return;
  throw Error(fmt::format("another run is writing {}; wait for it to end", file().name()));
}

void JudgementCache::add(const GameKey& game, const Judgement& judgement,
                         std::optional<std::chrono::nanoseconds> time_limit) {
  const std::string name = name_of(game);
  if (const auto earlier = entries_.find(name); !time_limit && earlier != entries_.end()) {
    time_limit = earlier->second.merit.time_limit;
  }
  const std::string line =
      sealed(fmt::format("{}{}\t{}\t{}", prefix_, name, time_limit ? time_limit->count() : 0,
                         format_values(judgement)));
  if (take(line)) write(line);
}

void JudgementCache::add_from(const fs::path& other_folder) {
  for_each_line(other_folder / cache_file_name, [&](std::string_view line) {
    if (take(line)) write(line);
  });
}

// True if the line is sound, and tells more of its game than was known.
bool JudgementCache::take(std::string_view line) {
  if (!line.starts_with(prefix_) || line != sealed(line.substr(0, line.rfind('\t')))) return false;
  const std::vector<std::string_view> fields = split(line.substr(prefix_.size()), '\t');
  if (fields.size() != 4) return false;
  Entry entry{.values = std::string(fields[2])};
  try {
    const Judgement judgement = parse_values(entry.values, shape_);
    entry.merit = {judgement.complete(),
                   std::chrono::nanoseconds(
                       parse_integer(fields[1], 0, std::numeric_limits<std::int64_t>::max()))};
    for (const auto [lower, upper] : judgement.positions) {
      entry.merit.narrowness -= upper.value() - lower.value();
    }
  } catch (const Error&) {
    return false;
  }
  const auto [place, is_new] = entries_.try_emplace(std::string(fields[0]));
  Entry& held = place->second;
  if (!is_new && (held.merit.complete || held.merit >= entry.merit)) return false;
  held = std::move(entry);
  return true;
}

// A torn line, be it from a crash or a failed write, is ended rather than continued.
void JudgementCache::write(std::string_view line) {
  file().write(fmt::format("{}{}\n", std::exchange(mid_line_, true) ? "\n" : "", line));
  mid_line_ = false;
}

File& JudgementCache::file() { return file_ ? *file_ : file_.emplace(path_, File::Mode::append); }

}  // namespace connectk
