// A Kaggle ConnectX file, which an adapter in Python turns into one more UGI engine.
#include <connectk/registry.hpp>

#include <utility>

#include "agents/built_in_types.hpp"
#include "agents/external/ugi_client.hpp"

namespace connectk {

// The files of external/python, built in by connectk_embed().
std::optional<std::string_view> python_source(std::string_view path);

namespace {

// The sources come as arguments, so nothing need be installed or written. The working folder leaves
// the path first, or a bot called random.py would stand in for Python's own module.
constexpr std::string_view bootstrap = R"(import sys
sys.path[:] = filter(None, sys.path)
helper = sys.modules["kaggle_stand_in"] = type(sys)("kaggle_stand_in")
exec(compile(sys.argv.pop(), "<kaggle stand-in>", "exec"), vars(helper))
exec(compile(sys.argv.pop(), "<kaggle adapter>", "exec"))
)";

std::unique_ptr<Agent> make(const AgentSettings& settings, Shape shape) {
  std::vector<std::string> command = settings.list("python");
  command.insert(command.end(), {"-B", "-c", std::string(bootstrap),
                                 std::filesystem::absolute(settings.file("file")).string()});
  if (settings.has("entry")) command.push_back(settings.text("entry"));
  for (const std::string_view file : {"kaggle_adapter.py", "kaggle_stand_in.py"}) {
    command.emplace_back(python_source(file).value_or(""));
  }
  // Without a fixed hash, the order of a set of strings would differ from run to run.
  return external::make_ugi_client(
      {.launch = {std::move(command), settings.folder(), {"PYTHONHASHSEED=0"}},
       .notation = external::Notation::zero_based,
       .wants_share_of_clock = true},
      shape);
}

}  // namespace

AgentType kaggle_agent_type() {
  using enum AgentOption::Kind;
  return {
      .name = "kaggle",
      .summary =
          "Runs a Python file that was written for Kaggle's ConnectX, unchanged. It runs with "
          "your rights, in no sandbox.",
      .options = {{.name = "file", .kind = file, .summary = "the Python file", .required = true},
                  {"entry", text, "the function to call, if not the file's last"},
                  {.name = "python",
                   .kind = list,
                   .summary = "the interpreter, or a command that ends in one",
                   .default_value = "python3"},
                  external::random_option()},
      .make = make,
      .traits =
          [](const AgentSettings& settings) {
            return AgentTraits{
                .random = settings.boolean("random"), .needs_clock = true, .holds_process = true};
          },
  };
}

}  // namespace connectk
