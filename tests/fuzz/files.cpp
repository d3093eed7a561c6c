// The targets that read files: those that people write, and those that connectk keeps.
#include <algorithm>
#include <array>
#include <variant>
#include <vector>

#include <fmt/core.h>

#include "core/notation/forms.hpp"
#include "core/notation/position_reader.hpp"
#include "solver/book/builder.hpp"
#include "solver/book/journal.hpp"
#include "solver/bytes.hpp"
#include "tests/fuzz/harness.hpp"
#include "tournament/config/config.hpp"
#include "tournament/config/event_header.hpp"
#include "tournament/config/yaml_tree.hpp"
#include "tournament/referee/cache.hpp"
#include "tournament/report/merge.hpp"
#include "tournament/run/game_log.hpp"
#include "tournament/run/log_reader.hpp"
#include "util/file.hpp"
#include "util/text.hpp"

namespace connectk::fuzz {
namespace {

namespace fs = std::filesystem;
using notation::format_fen;

const SolverOptions small_solver{.memory = 1 << 20, .threads = 1};

// Each entry's board, or else the place where it was refused.
std::vector<std::string> read_list(const std::string& text, const ReadOptions& options) {
  LineReader lines(LineReader::Text{"list", text});
  PositionReader reader(lines, options, [](const Error& note) { expect_printable(note.what()); });
  std::vector<std::string> readings;
  while (true) {
    try {
      const std::optional<Entry> entry = reader.next();
      if (!entry) return readings;
      const std::string& board = readings.emplace_back(format_fen(entry->game));
      const std::string written = format_position(entry->game);
      const Game again = surely([&] { return parse_position(written, options.shape); });
      expect(format_fen(again) == board, written);
    } catch (const Error& error) {
      expect_printable(error.what());
      readings.push_back(reader.place());
    }
  }
}

bool any_node(const YamlNode& node, bool (*test)(const YamlNode&)) {
  return test(node) || std::ranges::any_of(node.children, [test](const YamlNode& child) {
           return any_node(child, test);
         });
}

bool could_leave_folder(const YamlNode& node) {
  return node.text.starts_with('/') || contains(node.text, "..");
}

bool asks_for_long_work(const YamlNode& node) {
  return node.key == "only" || node.key == "sprt" ||
         ((node.key == "games" || node.key == "plies") && node.text.size() > 1);
}

// Reads the folder as `connectk report` does, and writes the standings and the page.
void report_on(const fs::path& folder) { merge_results({.folders = {folder}}); }

std::string sealed(std::string_view bytes) {
  std::string copy(bytes);
  solver::seal(copy);
  return copy;
}

}  // namespace

// The first byte chooses the board and how to read it.
void positions(std::string_view input) {
  constexpr std::array shapes{Shape(7, 6, 4), Shape(3, 3, 3), Shape(12, 4, 4),  Shape(4, 1, 2),
                              Shape(1, 5, 2), Shape(2, 2, 2), Shape(26, 18, 5), Shape(1, 1, 2)};
  if (input.empty()) return;
  const auto choice = static_cast<unsigned char>(input.front());
  const ReadOptions options{shapes[choice % 8],
                            choice / 8 % 2 ? FirstColumn::zero : FirstColumn::one,
                            static_cast<Values>(choice / 16 % 3)};
  const std::string text(input.substr(1));
  const std::vector<std::string> readings = read_list(text, options);
  if (const std::string flat = replaced(text, "\n", " "); printable(flat) == flat) {
    expect(read_list("\ufeff" + replaced(text, "\n", "\r\n"), options) == readings,
           "as on Windows");
  }
  parse_position(text, options.shape, options.first_column);
}

void config(std::string_view input) {
  static const AgentRegistry registry;
  static const fs::path folder = fresh_folder();
  if (!exists(folder / "bot.py")) {
    replace_file(folder / "bot.py", "");
    replace_file(folder / "openings.txt", "11\n12\n");
  }
  const YamlNode root = parse_yaml(input, "config");
  if (any_node(root, could_leave_folder)) return;
  std::stop_source hurry;
  if (any_node(root, asks_for_long_work)) hurry.request_stop();
  const GamesHeader header =
      header_of(parse_config(input, folder / "event.yaml", registry, {hurry.get_token()}));

  // The event must know its own results again.
  const GamesHeader kept = surely([&] { return parse_header(format_header(header)); });
  surely([&] { return Roster(kept, games_of(kept)); });
  const std::optional<std::string> conflict = find_conflict(kept, header);
  expect(!conflict, conflict.value_or(""));
}

void games(std::string_view input) {
  constexpr GameIndex most_reported = 2000;
  const fs::path folder = fresh_folder();
  replace_file(folder / games_file_name, input);
  Shape shape;
  bool small = true;
  const auto take_header = [&](const GamesHeader& header) {
    const std::string line = format_header(header);
    expect(format_header(surely([&] { return parse_header(line); })) == line, line);
    shape = header.shape;
    small = small && !header.event.empty() && games_of(header) <= most_reported;
  };
  const auto take_game = [&](const GameRecord& record, std::int64_t /*line*/) {
    const std::string line = format_record(record, shape);
    const auto again = surely([&] { return parse_later_line(line, shape); });
    expect(std::get<GameRecord>(again) == record, line);
  };
  File file(folder / games_file_name, File::Mode::read);
  read_log(file, {take_header, take_game}, "choose another");
  if (small) report_on(folder);
}

// The input is the cache of one small event, with no checksums. No line of it may cost the report.
void cache(std::string_view input) {
  constexpr std::string_view event =
      R"({"format":"connectk-games","version":1,"width":4,"height":4,"k":3,)"
      R"("event":{"name":"e","format":"round-robin","games":"2"},"players":[)"
      R"({"name":"a","agent":"random","random":true},{"name":"b","agent":"random","random":true}]}
{"id":1,"first":"a","second":"b","opening":"1","moves":"12121","result":"first","reason":"line"}
{"id":2,"first":"b","second":"a","opening":"1","moves":"123","result":"first","reason":"time"}
)";
  std::string text;
  for (const std::string_view line : split(input, '\n')) {
    text += fmt::format("{}\t{:016x}\n", line, solver::checksum(line));
  }
  const fs::path folder = fresh_folder();
  replace_file(folder / games_file_name, event);
  replace_file(folder / cache_file_name, text);
  surely([&] { report_on(folder); });
}

// The input lacks the checksum.
void book(std::string_view input) {
  using solver::Book;
  const fs::path path = fresh_folder() / "book";
  replace_file(path, sealed(input));
  const Book read = Book::read(path);
  const auto [shape, plies, complete, deepest] = read.header();
  const Book written(shape, plies, complete, read.scores());
  surely([&] { written.verify(); });
  expect(written.scores() == read.scores() && written.size() == read.size());

  Game game(shape);
  for (int ply = 0; ply < 8 && !game.over(); ++ply) {
    expect(read.find(game) == written.find(game));
    read.bounds(game);
    game.play(game.legal_moves().front());
  }
  if (shape.cells() > 12 || plies > 3) return;
  surely([&] { return check_book(read, 0, 1, {small_solver}); });
  // A book that lies may give wrong answers, but an answer or an Error must come.
  SolverOptions options = small_solver;
  options.book_file = path;
  Solver(shape, options).solve_each_move(Game(shape));
}

// The input is the records, without their checksums, and maybe a torn one.
void journal(std::string_view input) {
  constexpr Shape shape(3, 3, 3);
  const std::size_t size = solver::book_key_size(shape) + 10;
  const fs::path path = fresh_folder() / "journal";
  const solver::BookJournal started(path, shape);
  File file(path, File::Mode::append);
  for (; input.size() >= size; input.remove_prefix(size)) file.write(sealed(input.substr(0, size)));
  file.write(input);

  const auto build = [&] {
    const solver::Book book = solver::build_book({shape, 1}, path, {small_solver}).value();
    book.verify();
    return book.scores();
  };
  expect(surely(build) == surely(build), "resuming gives the same book");
}

}  // namespace connectk::fuzz
