// A Kaggle ConnectX submission, which an adapter in Python turns into one more UGI engine.
#include <connectk/registry.hpp>

#include <utility>

#include <fmt/core.h>

#include "agents/built_in_types.hpp"
#include "agents/external/ugi_client.hpp"
#include "agents/submission.hpp"

namespace connectk {

// The files of external/python, built in by connectk_embed().
std::optional<std::string_view> python_source(std::string_view path);

namespace {

// The sources come as arguments, so nothing need be installed or written. The working folder leaves
// the path first, or a bot called random.py would stand in for Python's own module.
constexpr std::string_view bootstrap = R"(import sys
sys.path[:] = filter(None, sys.path)
while sys.argv[-2] != "kaggle_adapter":
    source, name = sys.argv.pop(), sys.argv.pop()
    helper = sys.modules[name] = type(sys)(name)
    exec(compile(source, f"<{name}>", "exec"), vars(helper))
exec(compile(sys.argv.pop(), f"<{sys.argv.pop()}>", "exec"))
)";

std::unique_ptr<Agent> make(const AgentSettings& settings, Shape shape) {
  const std::filesystem::path file = std::filesystem::absolute(settings.file("file"));
  const bool packed = is_archive(file.string()) && !has_main_file(file);
  std::vector<std::string> command = settings.list("python");
  command.insert(command.end(), {"-B", "-c", std::string(bootstrap), file.string(),
                                 settings.has("entry") ? settings.text("entry") : "",
                                 settings.boolean("strict") ? "true" : "false"});
  const auto add_module = [&command](const std::string& name) {
    command.insert(command.end(), {name, std::string(python_source(name + ".py").value_or(""))});
  };
  add_module("kaggle_adapter");
  add_module("kaggle_stand_in");
  if (packed) add_module("kaggle_archive");
  // Without a fixed hash, the order of a set of strings would differ from run to run.
  return external::make_ugi_client(
      {.launch = {std::move(command), settings.folder(), {"PYTHONHASHSEED=0"}},
       .notation = external::Notation::zero_based,
       .is_kaggle_adapter = true,
       .needs_scratch_folder = packed},
      shape);
}

AgentTraits traits(const AgentSettings& settings) {
  const std::filesystem::path file = settings.file("file");
  if (std::error_code unreachable; is_directory(file, unreachable) && !has_main_file(file)) {
    throw Error(fmt::format("the folder '{}' has no main.py; add one, or name the bot's file",
                            printable(file.string())));
  }
  return {.random = settings.boolean("random"), .needs_clock = true, .holds_process = true};
}

}  // namespace

AgentType kaggle_agent_type() {
  using enum AgentOption::Kind;
  return {
      .name = "kaggle",
      .summary =
          "Runs a bot that was written for Kaggle's ConnectX, unchanged. It runs with "
          "your rights, in no sandbox.",
      .options = {{.name = "file",
                   .kind = file,
                   .summary = "the Python file, or a folder or a .tar.gz with a main.py",
                   .required = true,
                   .may_be_folder = true},
                  {"entry", text, "the function to call, if not the file's last"},
                  {.name = "python",
                   .kind = list,
                   .summary = "the interpreter, or a command that ends in one",
                   .default_value = "python3"},
                  external::random_option(),
                  {.name = "strict",
                   .kind = boolean,
                   .summary = "its answers count as on Kaggle, where a numpy integer forfeits",
                   .default_value = "false"}},
      .make = make,
      .traits = traits,
  };
}

}  // namespace connectk
