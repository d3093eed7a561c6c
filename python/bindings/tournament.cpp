// Events in which Python's functions are one more type of agent.
#include <connectk/tournament.hpp>

#include "python/bindings/module.hpp"
#include "tournament/report/standings_json.hpp"
#include "util/text.hpp"

namespace connectk::python {
namespace {

class FunctionAgent final : public Agent {
 public:
  // The function returns a column, or else a text that shows what it was given instead.
  FunctionAgent(nb::handle function, LongCall& call) : function_(function), call_(call) {}

  void start_game(std::uint64_t /*seed*/) override {}

  Choice choose(const Game& game, const MoveLimits& limits) override {
    const Shape shape = game.shape();
    using Seconds = std::chrono::duration<double>;
    std::optional<double> seconds;
    if (const auto time = limits.time_to_think(game)) seconds = Seconds(*time).count();
    std::optional<double> overage;
    if (limits.overage) overage = Seconds(*limits.overage).count();
    int column = 0;
    std::string other;
    call_.ask_caller([&] {
      const nb::object answer = function_(kaggle_board(game), seconds, overage,
                                          std::array{shape.width(), shape.height(), shape.k()});
      if (!nb::try_cast(answer, column)) other = to_text(answer);
    });
    if (!other.empty()) throw Forfeit(Forfeit::Cause::illegal, "it returned " + quoted(other));
    return {Column(column)};
  }

 private:
  nb::handle function_;
  LongCall& call_;
};

AgentType function_type(const nb::dict& by_key, LongCall& call) {
  using enum AgentOption::Kind;
  std::map<std::string, nb::handle> functions;
  for (const auto [key, function] : by_key) functions[to_text(key)] = function;
  return {.name = "python",
          .options = {{.name = "function", .kind = text, .required = true},
                      {.name = "random", .kind = boolean, .default_value = "false"}},
          .make =
              [functions = std::move(functions), &call](const AgentSettings& settings, Shape) {
                const auto found = functions.find(settings.text("function"));
                if (found == functions.end()) throw Error("give the function itself as 'agent'");
                return std::make_unique<FunctionAgent>(found->second, call);
              },
          .traits =
              [](const AgentSettings& settings) {
                return AgentTraits{.random = settings.boolean("random")};
              }};
}

nb::tuple run_event(const nb::dict& values, const nb::dict& functions) {
  const Settings settings(values);
  LongCall call(settings["progress"]);
  AgentRegistry registry;
  if (!functions.empty()) registry.add(function_type(functions, call));
  const std::filesystem::path path = settings.path("config");
  const auto text = settings.has("text") ? std::optional(settings.text("text")) : std::nullopt;
  const auto report = [&](std::int64_t done, std::int64_t total) { call.report(done, total); };
  TournamentOptions options{
      .folder = settings.path("out"), .stop = call.token(), .progress = report};
  if (settings.has("concurrency")) options.concurrency = settings.integer("concurrency", 1, 1024);

  TournamentRun run;
  std::vector<std::string> warnings;
  options.warn = [&](const std::string& warning) { warnings.push_back(warning); };
  call.run([&] {
    const Preparation preparation{call.token(), report};
    const Tournament event = text ? Tournament::from_text(*text, path, registry, preparation)
                                  : Tournament(path, registry, preparation);
    warnings = event.plan().warnings;
    run = event.run(options);
    report(run.standings.games, run.standings.games);
  });
  return nb::make_tuple(standings_json(run.standings).text(), run.earlier_games, warnings);
}

}  // namespace

void bind_tournament(nb::module_& module) { module.def("run_event", run_event); }

}  // namespace connectk::python
