// connectk dataset: distinct positions with the exact score of every column.
#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <connectk/notation.hpp>

#include "analysis/scorer.hpp"
#include "cli/interrupt.hpp"
#include "cli/options/arguments.hpp"
#include "cli/options/sampling_flags.hpp"
#include "cli/output/console.hpp"
#include "cli/output/npz.hpp"
#include "core/notation/entry.hpp"
#include "core/shape_json.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

using analysis::ScoredPosition;
using analysis::Scorer;

constexpr std::int64_t default_positions = 1000;

enum class Format : std::uint8_t { jsonl, csv, npz };

std::string json_row(const ScoredPosition& position) {
  const Game& game = position.game;
  return JsonObject()
      .add("position", format_position(game))
      .add("ply", game.ply())
      .add("mark", kaggle_mark(game.to_move()))
      .add("score", position.score().value())
      .add("columns", position.columns)
      .add("board", kaggle_board(game))
      .add_all(shape_json(game.shape()))
      .add("version", data_set_version)
      .text();
}

std::string csv_header(Shape shape) {
  std::string text = "position,ply,mark,score";
  for (int column = 1; column <= shape.width(); ++column) text += fmt::format(",score_{}", column);
  for (int cell = 0; cell < shape.cells(); ++cell) text += fmt::format(",board_{}", cell);
  return text + ",width,height,k,version";
}

// numpy knows no quotes, and reads an empty whole number as -1, which is a score. So the moves of a
// wide board have spaces between them, and a full column is "nan".
std::string csv_row(const ScoredPosition& position) {
  const Game& game = position.game;
  std::string text = fmt::format("{},{},{},{}", replaced(format_position(game), ",", " "),
                                 game.ply(), kaggle_mark(game.to_move()), position.score().value());
  for (const std::optional<int>& score : position.columns) {
    text += ',';
    text += score ? std::to_string(*score) : "nan";
  }
  return fmt::format("{},{},{},{},{},{}", text, fmt::join(kaggle_board(game), ","),
                     game.shape().width(), game.shape().height(), game.shape().k(),
                     data_set_version);
}

Format format_of(const Arguments& arguments) {
  const auto parse = [](std::string_view word) {
    constexpr std::array<std::string_view, 3> formats{"jsonl", "csv", "npz"};
    return static_cast<Format>(word == "json" ? 0 : find_word("format", word, formats));
  };
  const Format format = arguments.parsed("format", parse).value_or(Format::jsonl);
  if (format != Format::jsonl) arguments.refuse_together("json", "format");
  if (format != Format::npz && arguments.has("layout")) throw Error("--layout is for --format npz");
  if (format == Format::npz && output_is_terminal()) {
    throw Error("an npz file is no text; send it to a file, as in > data.npz");
  }
  return format;
}

// Writes rows of text as they come, and arrays at the end. It counts what is left out.
class Writer {
 public:
  Writer(Format format, const BoardArray& board, std::int64_t wanted)
      : format_(format), arrays_{board}, wanted_(wanted) {}

  void write(const ScoredPosition& position) {
    if (output_is_terminal()) progress_.clear();
    if (format_ == Format::npz) {
      arrays_.add(position);
    } else {
      if (format_ == Format::csv && written_ == 0) print_line(csv_header(position.game.shape()));
      print_line(format_ == Format::csv ? csv_row(position) : json_row(position));
      flush_output();
    }
    ++written_;
    show_progress();
  }

  void leave_out(const Game& game) {
    if (unknown_++ == 0) unknown_plies_ = {game.ply(), game.ply()};
    unknown_plies_ = {std::min(unknown_plies_.first, game.ply()),
                      std::max(unknown_plies_.last, game.ply())};
    show_progress();
  }

  void show_progress() {
    progress_.show_bar(
        written_ + unknown_, wanted_,
        unknown_ == 0 ? "positions" : fmt::format("positions, {} unknown", with_commas(unknown_)));
  }

  void finish() {
    progress_.clear();
    if (format_ == Format::npz) print_npz(arrays_);
    if (format_ == Format::csv && written_ == 0) print_line(csv_header(arrays_.board.shape()));
  }

  // Returns whether any position was left out.
  bool report_unknown(const Scorer& scorer) const {
    if (unknown_ == 0) return false;
    report(fmt::format("wrote {}, and left out {} as unknown, of {}: {}; {}",
                       counted(written_, "position"), with_commas(unknown_),
                       analysis::plies_text(unknown_plies_), scorer.why_unknown(), if_unknown));
    return true;
  }

 private:
  Format format_;
  analysis::DatasetArrays arrays_;
  std::int64_t wanted_;
  std::int64_t written_ = 0;
  std::int64_t unknown_ = 0;
  Range unknown_plies_{};
  ProgressLine progress_;
};

Status run(const Arguments& arguments) {
  const analysis::Sampling sampling =
      sampling_of(arguments, "random", arguments.parsed("move-time", parse_duration));
  const std::int64_t wanted = positions_wanted(arguments).value_or(default_positions);
  const ArrayLayout layout =
      arguments.parsed("layout", [](std::string_view name) { return array_layout(name); })
          .value_or(array_layout("planes"));
  Writer writer(format_of(arguments), {sampling.shape, layout}, wanted);

  const Interrupt interrupt;
  Scorer scorer(sampling.shape, scoring_of(arguments, interrupt.token()),
                {.scored = [&](const ScoredPosition& position) { writer.write(position); },
                 .unknown = [&](const Game& game) { writer.leave_out(game); },
                 .still_working = [&] { writer.show_progress(); }});
  const analysis::SampleReport sample = score_sample(sampling, wanted, scorer);
  writer.finish();
  report_sample(sample, sampling);
  const bool left_out = writer.report_unknown(scorer);
  if (interrupt.happened()) return Status::interrupted;
  return sample.enough && !left_out ? Status::done : Status::failed;
}

}  // namespace

extern Command dataset_command() {
  return {
      .name = "dataset",
      .topic = Topic::research,
      .summary = "write positions with the exact score of every column",
      .details =
          "Writes distinct positions to standard output, as JSON lines or CSV, each as soon as it "
          "is solved, or at the end as numpy's arrays. Mirror images count as repeats. The same "
          "seed gives the same rows on any "
          "number of threads. A position that the solver does not finish in time is left out, and "
          "counted. AGENT is TYPE, TYPE:key=value,... or a Kaggle .py file.",
      .options = with_sampling_options(
          {{"positions", "N", "how many to write (default 1000)"},
           {"format", "NAME", "jsonl (default), csv or npz"},
           {"layout", "NAME", "of the boards in npz, as in Python (default planes)"},
           {"move-time", "T", "the agents' time for a move"}},
          "take them from this agent's games (default: random)"),
      .examples = {"dataset --positions 10000 --plies 12..36 > train.jsonl",
                   "dataset --from alphabeta:depth=4 --against greedy --format csv > games.csv",
                   "dataset --board 9x7 -k 5 --plies 40..60"},
      .run = run,
  };
}

}  // namespace connectk::cli
