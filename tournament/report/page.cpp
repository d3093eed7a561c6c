#include "tournament/report/page.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include <connectk/error.hpp>

#include "tournament/run/results_folder.hpp"
#include "util/file.hpp"
#include "util/text.hpp"

namespace connectk {

// The files of web/ that CMake builds in.
std::optional<std::string_view> report_source(std::string_view path);

namespace {

constexpr std::array styles{"style/base.css",         "board/board.css",
                            "report/style/page.css",  "report/style/tables.css",
                            "report/style/plots.css", "report/style/games.css",
                            "report/style/agent.css"};

// Each after those that it imports. They become one module, so their top-level names must differ.
constexpr std::array scripts{"board/board.js",        "dom.js",
                             "report/address.js",     "report/names.js",
                             "report/figures.js",     "report/bars.js",
                             "report/standings.js",   "report/versions.js",
                             "report/cross-table.js", "report/outcomes.js",
                             "report/times.js",       "report/accuracy.js",
                             "report/commentary.js",  "report/diagram.js",
                             "report/forfeits.js",    "report/replay.js",
                             "report/games.js",       "report/worst-moves.js",
                             "report/agent.js",       "report/report.js"};

std::string source(std::string_view path) {
  if (const std::optional<std::string_view> text = report_source(path)) return std::string(*text);
  throw Error(fmt::format("this build lacks web/{}", path), Error::Kind::failure);
}

std::string without_imports(std::string script) {
  for (std::size_t start = 0; (start = script.find("\nimport ", start)) != std::string::npos;) {
    script.erase(start, script.find(';', start) + 1 - start);
  }
  return script;
}

}  // namespace

void write_report(const std::filesystem::path& folder, const PageSources& sources) {
  std::string style;
  for (const char* path : styles) style += source(path);
  std::string script;
  for (const char* path : scripts) script += without_imports(source(path));
  // Without "<", no text can end its element.
  const std::string data = replaced(page_data(sources).text(), "<", "\\u003c");
  const std::string content = fmt::format(
      "<style>\n{}</style>\n<script type=\"module\">\n{}</script>\n"
      "<script type=\"application/json\" id=\"data\">{}</script>",
      style, script, data);
  replace_file(folder / report_file_name,
               replaced(source("report/report.html"), "<!-- content -->", content));
}

}  // namespace connectk
