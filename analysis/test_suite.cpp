#include "analysis/test_suite.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "analysis/scorer.hpp"
#include "core/notation/position_reader.hpp"
#include "solver/bounds.hpp"
#include "util/text.hpp"

namespace connectk::analysis {
namespace {

// Whether the entry has a score for every move. Throws if it has one for a move that there is not.
bool is_scored(const Entry& entry, const PositionReader& reader) {
  bool complete = !entry.claim.columns.empty();
  for (int index = 0; index < std::ssize(entry.claim.columns); ++index) {
    const bool open = entry.game.can_play(Column(index));
    const bool scored = entry.claim.columns[index].has_value();
    if (scored && !open) {
      throw Error(fmt::format("column {} is full, but has a score; write null for it", index + 1))
          .at(reader.place());
    }
    complete = complete && scored == open;
  }
  return complete;
}

// Bare outcomes, or scores on another scale, give themselves away where a move ends the game soon.
bool is_statically_wrong(const ScoredPosition& position) {
  Game game = position.game;
  return std::ranges::any_of(game.legal_moves(), [&](Column column) {
    game.play(column);
    const Bounds bounds = -solver::bounds_without_search(game);
    game.undo();
    return position.score_of(column) < bounds.lower || position.score_of(column) > bounds.upper;
  });
}

std::string source_of(const Sampling& sampling) {
  if (!sampling.players) return fmt::format("from random games, with seed {}", sampling.seed);
  const auto& [one, other] = *sampling.players;
  return fmt::format("from games of {} against {}, with seed {}", one.name,
                     one.name == other.name ? "itself" : other.name, sampling.seed);
}

// Gathers what its scorer delivers.
class Collector {
 public:
  Collector(Shape shape, const ScoringOptions& options, const SuiteListener& listener)
      : listener_(listener),
        scorer_(shape, options,
                {.scored = [this](ScoredPosition position) { keep(std::move(position)); },
                 .unknown = [this](const Game& game) { leave_out(game); },
                 .still_working = [this] { show_progress(); }}) {}

  Scorer& scorer() { return scorer_; }

  void say(const Error& note) {
    scorer_.add_message([this, note] { listener_.note(note); });
  }

  TestSuite finish(std::string source) {
    scorer_.finish();
    if (unknown_ > 0) {
      suite_.why_unknown = fmt::format("left out {} as unknown: {}", counted(unknown_, "position"),
                                       scorer_.why_unknown());
    }
    suite_.source = std::move(source);
    return std::move(suite_);
  }

 private:
  void keep(ScoredPosition position) {
    suite_.positions.push_back(std::move(position));
    show_progress();
  }

  void leave_out(const Game& game) {
    ++suite_.unknown[stage_of(game.ply(), game.shape())];
    ++unknown_;
    show_progress();
  }

  void show_progress() const {
    listener_.progress(std::ssize(suite_.positions) + unknown_, unknown_);
  }

  const SuiteListener& listener_;
  std::int64_t unknown_ = 0;
  TestSuite suite_;
  Scorer scorer_;
};

struct FileTally {
  std::int64_t open = 0;
  std::int64_t finished = 0;
  std::int64_t bad = 0;
  bool doubted = false;
};

void take(Entry entry, const PositionReader& reader, Collector& collector, FileTally& tally) {
  if (entry.game.over()) {
    ++tally.finished;
    return;
  }
  const bool scored = is_scored(entry, reader);
  ++tally.open;
  if (!scored) {
    collector.scorer().add(entry.game);
    return;
  }
  ScoredPosition position{std::move(entry.game), std::move(entry.claim.columns)};
  if (!tally.doubted && is_statically_wrong(position)) {
    tally.doubted = true;
    collector.say(Error(fmt::format("these are not exact scores for {}, so the grade may mislead",
                                    describe(position.game.shape())))
                      .at(reader.place()));
  }
  collector.scorer().add_scored(std::move(position));
}

}  // namespace

// Greedy games are better questions than random ones, in most of which a win lies open. But on a
// large board they end long before the solver can score them.
std::string_view default_suite_source(Shape shape) {
  return shape.cells() <= 64 ? "greedy" : "random";
}

TestSuite generate_suite(const Sampling& sampling, std::int64_t wanted,
                         const ScoringOptions& options, const SuiteListener& listener) {
  Collector collector(sampling.shape, options, listener);
  SampleReport sample = score_sample(sampling, wanted, collector.scorer());
  TestSuite suite = collector.finish(source_of(sampling));
  suite.sample = std::move(sample);
  return suite;
}

TestSuite read_suite(const std::string& path, const ReadOptions& reading, std::int64_t wanted,
                     const ScoringOptions& options, const SuiteListener& listener) {
  Collector collector(reading.shape, options, listener);
  const std::stop_token stopped = collector.scorer().token();
  LineReader lines(path, stopped);
  PositionReader reader(lines, reading, [&](const Error& note) { collector.say(note); });
  FileTally tally;
  while (tally.open < wanted && !stopped.stop_requested()) {
    try {
      std::optional<Entry> entry = reader.next();
      if (!entry) break;
      take(std::move(*entry), reader, collector, tally);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      collector.say(error);
      ++tally.bad;
    }
  }
  if (tally.finished > 0) {
    collector.say(Error("skipped " + counted(tally.finished, "finished game")));
  }
  TestSuite suite = collector.finish(fmt::format("from {}", lines.name()));
  if (tally.open == 0 && !options.stop.stop_requested()) {
    // A bad line has had its own way out.
    throw Error(fmt::format("{} holds no position to grade{}", lines.name(),
                            tally.bad > 0 ? "" : "; write one a line, as in 4453"));
  }
  suite.bad_lines = tally.bad;
  return suite;
}

}  // namespace connectk::analysis
