// The vector environment. Each step gives new arrays, so that a learner may keep them.
#include <array>
#include <mutex>

#include "analysis/vector_env.hpp"
#include "python/bindings/module.hpp"
#include "util/text.hpp"

namespace connectk::python {
namespace {

using analysis::EnvOptions;
using analysis::StepArrays;
using analysis::VectorEnv;

EnvOptions env_options(const Settings& settings) {
  constexpr std::array<std::string_view, 3> sides{"first", "second", "random"};
  EnvOptions options{
      .board = settings.board(),
      .count = static_cast<std::size_t>(settings.integer("num_envs", 1, 100'000'000)),
      .side = static_cast<EnvOptions::Side>(find_word("side", settings.text("side"), sides)),
      .threads = settings.threads()};
  if (settings.has("opponent")) options.opponent = settings.agent("opponent");
  if (!settings.has("starts")) return options;
  options.starts = settings.get("starts", [&](nb::handle given) {
    std::vector<Game> starts = Positions(given, options.board).open_games();
    if (starts.empty()) throw Error("expected at least one position");
    return starts;
  });
  return options;
}

class BoundEnv {
 public:
  explicit BoundEnv(const nb::dict& values)
      : env_(env_options(Settings(values))),
        with_last_boards_(Settings(values).flag("final_boards")) {}

  nb::tuple reset(const nb::dict& values) {
    const Settings settings(values);
    const auto seed = settings.has("seed") ? std::optional(settings.seed()) : std::nullopt;
    Array<std::int8_t> boards = new_array<std::int8_t>(board_rows_);
    Array<bool> legal = new_array<bool>(column_rows_);
    exclusively([&](const std::stop_token& stop) {
      env_.reset(seed, {boards.data(), legal.data()}, stop);
    });
    return nb::make_tuple(boards, legal);
  }

  nb::tuple step(const InputArray<std::int64_t>& array) {
    const std::size_t count = env_.options().count;
    const std::span<const std::int64_t> columns = items_of(array, {count});
    Array<std::int8_t> boards = new_array<std::int8_t>(board_rows_);
    Array<bool> legal = new_array<bool>(column_rows_);
    Array<float> rewards = new_array<float>({count});
    Array<bool> ended = new_array<bool>({count});
    StepArrays out{boards.data(), legal.data(), rewards.data(), ended.data()};
    std::optional<Array<std::int8_t>> last_boards;
    if (with_last_boards_) {
      out.last_boards = last_boards.emplace(new_array<std::int8_t>(board_rows_)).data();
      std::fill_n(out.last_boards, boards.size(), 0);
    }
    exclusively([&](const std::stop_token& stop) { env_.step(columns, out, stop); });
    return nb::make_tuple(boards, legal, rewards, ended, last_boards);
  }

  nb::object state() {
    std::optional<VectorEnv::State> state;
    exclusively([&](const std::stop_token&) { state = env_.state(); });
    if (!state) return nb::none();
    return nb::make_tuple(std::move(state->games), state->seed, state->steps);
  }

  void restore(const std::vector<Game>& games, std::uint64_t seed, std::uint64_t steps) {
    exclusively([&](const std::stop_token&) { env_.restore({games, seed, steps}); });
  }

  nb::tuple describe() const {
    const BoardArray& board = env_.options().board;
    const auto [low, high] =
        std::minmax({std::int8_t{0}, board.layout().discs[0][0], board.layout().discs[1][0]});
    return nb::make_tuple(board.dimensions(), low, high);
  }

 private:
  // Only an opponent can make a step long.
  void exclusively(const std::function<void(const std::stop_token&)>& work) {
    LongCall call;
    const auto locked = [&] {
      const std::scoped_lock lock(mutex_);
      work(call.token());
    };
    env_.options().opponent ? call.run(locked) : call.run_here(locked);
  }

  VectorEnv env_;
  bool with_last_boards_;
  std::mutex mutex_;
  Dimensions board_rows_ = rows_of(env_.options().count, env_.options().board.dimensions());
  Dimensions column_rows_{env_.options().count,
                          static_cast<std::size_t>(env_.options().board.shape().width())};
};

}  // namespace

void bind_env(nb::module_& module) {
  nb::class_<BoundEnv>(module, "VectorEnv")
      .def(nb::init<const nb::dict&>())
      .def("reset", &BoundEnv::reset)
      .def("step", &BoundEnv::step)
      .def("state", &BoundEnv::state)
      .def("restore", &BoundEnv::restore)
      .def("describe", &BoundEnv::describe);
}

}  // namespace connectk::python
