// Data sets, and grades on them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/dataset_arrays.hpp"
#include "analysis/grade_report.hpp"
#include "analysis/test_suite.hpp"
#include "python/bindings/module.hpp"
#include "util/text.hpp"

namespace connectk::python {
namespace {

using analysis::Reply;
using analysis::ScoredPosition;
using Unknown = std::array<std::int64_t, analysis::stages>;

constexpr int most_positions = 1'000'000'000;

analysis::Sampling sampling_of(const Settings& settings) {
  analysis::Sampling sampling{
      .shape = settings.shape(), .seed = settings.seed(), .noise = settings.real("noise", 0, 1)};
  if (settings.has("first_ply")) {
    const int first = settings.integer("first_ply", 0, Shape::max_bits);
    sampling.plies = analysis::open_plies(
        {first, settings.integer("last_ply", first, Shape::max_bits)}, sampling.shape);
  }
  const analysis::BotEntry source = settings.agent("source");
  sampling.set_players(source, settings.has("against") ? settings.agent("against") : source);
  return sampling;
}

// Gathers the rows of a data set, and what the user should be told of them.
class DatasetMaker {
 public:
  explicit DatasetMaker(const nb::dict& values)
      : settings_(values),
        arrays_{settings_.board()},
        call_(settings_["progress"]),
        scoring_{settings_.solver(), settings_.duration("time_limit"), call_.token()} {}

  nb::tuple sample() && {
    const analysis::Sampling sampling = sampling_of(settings_);
    const int wanted = settings_.integer("positions", 0, most_positions);
    return score(wanted, [&](analysis::Scorer& scorer) {
      const analysis::SampleReport report = score_sample(sampling, wanted, scorer);
      notes_ = {report.forfeits, report.shortage};
    });
  }

  nb::tuple label() && {
    Positions positions(settings_["positions"], arrays_.board);
    return score(std::ssize(positions), [&](analysis::Scorer& scorer) {
      positions.check(/*must_be_open=*/true, call_.token());
      for (std::size_t row = 0; row < positions.size() && !scorer.token().stop_requested(); ++row) {
        scorer.add(positions[row]);
      }
      scorer.finish();
    });
  }

  nb::tuple read() && {
    const std::string path = std::filesystem::absolute(settings_.path("positions"));
    call_.run([&] {
      const analysis::TestSuite suite = read_suite(path);
      for (const ScoredPosition& position : suite.positions) arrays_.add(position);
      unknown_ = suite.unknown;
      notes_.push_back(suite.why_unknown);
    });
    return to_tuple();
  }

 private:
  // Any bad line is an Error.
  analysis::TestSuite read_suite(const std::string& path) {
    const auto with_notes = [&](std::string_view text) {
      notes_.resize(std::min<std::size_t>(notes_.size(), 5));
      return Error(fmt::format("{}:\n{}", text, fmt::join(notes_, "\n")))
          .with({Remedy::Setting::shape});
    };
    analysis::TestSuite suite;
    try {
      suite = analysis::read_suite(
          path, {arrays_.board.shape()}, most_positions, scoring_,
          {[&](std::int64_t tried, std::int64_t /*unknown*/) { call_.report(tried, 0); },
           [&](const Error& note) { notes_.emplace_back(note.what()); }});
    } catch (const Error& error) {
      throw notes_.empty() ? error : with_notes(error.what());
    }
    if (suite.bad_lines > 0) throw with_notes(counted(suite.bad_lines, "line") + " cannot be read");
    return suite;
  }

  nb::tuple score(std::int64_t total, const std::function<void(analysis::Scorer&)>& feed) {
    call_.run([&] {
      std::int64_t unknown = 0;
      const auto report = [&] { call_.report(std::ssize(arrays_.positions) + unknown, total); };
      const auto keep = [&](const ScoredPosition& position) {
        arrays_.add(position);
        report();
      };
      const auto leave_out = [&](const Game& game) {
        ++unknown_[analysis::stage_of(game.ply(), game.shape())];
        ++unknown;
        report();
      };
      analysis::Scorer scorer(arrays_.board.shape(), scoring_, {keep, leave_out, report});
      feed(scorer);
      if (unknown == 0) return;
      notes_.push_back(fmt::format("left out {} as unknown: {}", counted(unknown, "position"),
                                   scorer.why_unknown()));
    });
    return to_tuple();
  }

  nb::tuple to_tuple() {
    const std::size_t rows = arrays_.positions.size();
    const std::size_t width = arrays_.board.shape().width();
    std::erase(notes_, "");
    return nb::make_tuple(arrays_.positions,
                          to_array(arrays_.boards, rows_of(rows, arrays_.board.dimensions())),
                          to_array(arrays_.scores, {rows}),
                          to_array(arrays_.columns, {rows, width}), unknown_, notes_);
  }

  Settings settings_;
  analysis::DatasetArrays arrays_;
  LongCall call_;
  analysis::ScoringOptions scoring_;
  Unknown unknown_{};
  std::vector<std::string> notes_;
};

// A data set again, from the arrays that Python holds.
class Grader {
 public:
  Grader(nb::handle given, const InputArray<std::int16_t>& columns, const Unknown& unknown,
         const nb::dict& values)
      : settings_(values), shape_(settings_.shape()), unknown_(unknown) {
    std::vector<Game> games = Positions(given, settings_.board()).open_games();
    if (games.empty()) throw Error("there are no positions to grade");
    std::span<const std::int16_t> scores = items_of(columns, {games.size(), width()});
    for (Game& game : games) {
      std::vector<std::optional<int>> row(width());
      for (const Column column : game.legal_moves()) row[column.index()] = scores[column.index()];
      positions_.push_back({std::move(game), std::move(row)});
      scores = scores.subspan(width());
    }
  }

  std::string of_columns(const InputArray<std::int64_t>& array) const {
    const std::span<const std::int64_t> columns = items_of(array, {positions_.size()});
    return of_each([&](const Game& game, std::size_t row) {
      return analysis::reply_of(
          game,
          Column(static_cast<int>(std::clamp<std::int64_t>(columns[row], -1, shape_.width()))));
    });
  }

  std::string of_preferences(const InputArray<double>& array) const {
    const std::span<const double> preferences = items_of(array, {positions_.size(), width()});
    return of_each([&](const Game& game, std::size_t row) {
      return analysis::reply_of(game, preferences.subspan(row * width(), width()));
    });
  }

  std::string of_agent() const {
    const analysis::BotEntry entry =
        analysis::bot_entry(settings_.text("agent"), shape_, settings_.duration("move_time"),
                            analysis::AdaptiveLimit::longest);
    const int threads = settings_.threads();
    const std::uint64_t seed = settings_.seed();
    LongCall call(settings_["progress"]);
    std::vector<Reply> replies;
    call.run([&] {
      const AgentRegistry registry;
      std::vector<analysis::Bot> bots = load_bots(entry, shape_, threads, registry, call.token());
      replies = ask_bots(bots, positions_, seed, call.token(),
                         [&](std::int64_t done) { call.report(done, std::ssize(positions_)); });
      call.report(std::ssize(replies), std::ssize(positions_));
    });
    return json_of(replies);
  }

  nb::tuple of_values(const InputArray<double>& array) const {
    const analysis::ValueGrade grade =
        grade_values(positions_, items_of(array, {positions_.size()}));
    return nb::make_tuple(positions_.size(), grade.mean_squared_error, grade.mean_absolute_error,
                          grade.right_outcome, grade.baseline);
  }

 private:
  std::size_t width() const { return shape_.width(); }

  std::string of_each(const std::function<Reply(const Game&, std::size_t row)>& reply_in) const {
    std::vector<Reply> replies;
    try {
      for (const ScoredPosition& position : positions_)
        replies.push_back(reply_in(position.game, replies.size()));
    } catch (const Error& error) {
      throw error.at(fmt::format("row {}", replies.size()));
    }
    return json_of(replies);
  }

  std::string json_of(const std::vector<Reply>& replies) const {
    return grade_json(analysis::GradeReport{.agent = printable(settings_.text("agent")),
                                            .shape = shape_,
                                            .positions = positions_,
                                            .replies = replies,
                                            .grade = grade_of(positions_, replies, unknown_),
                                            .mistakes_shown = static_cast<std::size_t>(
                                                settings_.integer("mistakes", 0, most_positions))});
  }

  Settings settings_;
  Shape shape_;
  Unknown unknown_;
  std::vector<ScoredPosition> positions_;
};

}  // namespace

void bind_grading(nb::module_& module) {
  module.def("sample_dataset",
             [](const nb::dict& values) { return DatasetMaker(values).sample(); });
  module.def("label_dataset", [](const nb::dict& values) { return DatasetMaker(values).label(); });
  module.def("read_dataset", [](const nb::dict& values) { return DatasetMaker(values).read(); });
  module.def("suite_source", [](const nb::dict& values) {
    return analysis::default_suite_source(Settings(values).shape());
  });
  nb::class_<Grader>(module, "Grader")
      .def(nb::init<nb::handle, const InputArray<std::int16_t>&, const Unknown&, const nb::dict&>())
      .def("of_columns", &Grader::of_columns)
      .def("of_preferences", &Grader::of_preferences)
      .def("of_agent", &Grader::of_agent)
      .def("of_values", &Grader::of_values);
}

}  // namespace connectk::python
