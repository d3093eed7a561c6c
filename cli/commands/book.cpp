// connectk book: builds, merges and checks opening books.
#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>

#include <fmt/core.h>

#include "cli/interrupt.hpp"
#include "cli/options/arguments.hpp"
#include "cli/options/solver_flags.hpp"
#include "cli/output/console.hpp"
#include "core/shape_json.hpp"
#include "counting/position_count.hpp"
#include "solver/book/builder.hpp"
#include "util/quantities.hpp"
#include "util/text.hpp"

namespace connectk::cli {
namespace {

using solver::Book;
using solver::BookProgress;
using std::filesystem::path;

constexpr int most_parts = 100'000;

constexpr std::array<Option, 6> own_options{{
    {"plies", "N", "build: hold every position of up to N moves"},
    {"deepen", "NODES", "build: go on below each position that takes more nodes"},
    {"part", "I/N", "build: do only part I of N, to be merged later"},
    {"force", "", "build, merge: replace FILE if it exists"},
    {"sample", "N", "check: positions to solve again (default 100)"},
    {"seed", "N", "check: chooses the sample (default 1)"},
}};

void take_only(const Arguments& arguments, const std::vector<std::string_view>& names) {
  for (const Option& option : own_options) {
    if (arguments.has(option.name) && std::ranges::count(names, option.name) == 0) {
      throw Error(
          fmt::format("book {} takes no {}", arguments.operands().front(), flag_of(option.name)));
    }
  }
}

solver::BookPlan plan_from(const Arguments& arguments) {
  const Shape shape = arguments.shape();
  const std::optional<int> plies = arguments.integer("plies", 0, shape.cells());
  if (!plies) throw Error("book build needs --plies N, the moves to which the book is complete");
  const auto deepen_above = arguments.parsed("deepen", [](std::string_view text) -> std::uint64_t {
    return parse_integer(text, 1, std::numeric_limits<std::int64_t>::max());
  });
  const auto parse = [](std::string_view text) { return parse_part(text, most_parts); };
  const auto [part, parts] = arguments.parsed("part", parse).value_or(Part());
  return {shape, *plies, deepen_above, part, parts};
}

// Counting the positions takes a moment, where the build would list them until memory ran out.
void refuse_if_too_large(const solver::BookPlan& plan, const std::stop_token& stop) {
  const auto check_ply = [most = solver::most_book_positions()](const counting::PlyCount& count) {
    // A position and its mirror image are one to a book.
    if ((count.reached - count.wins).half().rounded() > static_cast<double>(most))
      throw solver::too_many_positions(count.ply);
  };
  counting::count_plies(
      plan.shape,
      {.plies = plan.plies, .stop = stop, .method = counting::Method::lists, .on_ply = check_ply});
}

void refuse_to_overwrite(const Arguments& arguments, const path& file) {
  std::error_code unknown;
  if (!file.has_filename() || is_directory(file, unknown)) {
    throw Error(quoted(file.string()) + " is not a file's name; give one such as my.book");
  }
  if (exists(file, unknown) && !arguments.has("force")) {
    throw Error(printable(file.string()) + " exists; choose another name, or give --force");
  }
}

// A book names its own board, so --board and -k can only confirm it.
void confirm_shape(const Arguments& arguments, const Book& book) {
  const Shape shape = book.header().shape;
  if (arguments.has("board") || arguments.has("k")) {
    if (arguments.shape() == shape) return;
    throw Error(fmt::format("the book is for {}; leave out --board and -k", describe(shape)));
  }
}

JsonObject as_json(const Book& book) {
  const auto [shape, plies, complete, deepest] = book.header();
  JsonObject object;
  object.add_all(shape_json(shape));
  object.add("positions", book.size()).add("plies", plies).add("complete", complete);
  return object.add("deepest", deepest).add("bytes", book.bytes().size());
}

std::string as_text(const Book& book) {
  const auto [shape, plies, complete, deepest] = book.header();
  return fmt::format("{}: {} in {} bytes\n{} to ply {}, and the deepest is at ply {}",
                     describe(shape), counted(std::ssize(book), "position"),
                     with_commas(std::ssize(book.bytes())), complete ? "Complete" : "Not complete",
                     plies, deepest);
}

Status save(const Arguments& arguments, const Book& book, const path& file) {
  refuse_to_overwrite(arguments, file);
  book.write(file);
  print_line(arguments.has("json") ? as_json(book).text() : as_text(book));
  return Status::done;
}

Status build(const Arguments& arguments, const std::vector<path>& files,
             const std::stop_token& stop) {
  take_only(arguments, {"plies", "deepen", "part", "force"});
  if (files.size() != 1) throw Error("book build takes one FILE, the book to write");
  const solver::BookPlan plan = plan_from(arguments);
  refuse_to_overwrite(arguments, files.front());
  refuse_if_too_large(plan, stop);
  const path journal = files.front().string() + ".journal";

  // Each ply has its own pace, and so its own line.
  std::optional<ProgressLine> line;
  const auto show = [&](const BookProgress& progress) {
    if (!line) line.emplace();
    line->show_bar(progress.done, progress.total, fmt::format("at ply {}", progress.ply));
    if (progress.done < progress.total) return;
    line.reset();
    report(fmt::format("ply {}: {} took {}", progress.ply, counted(progress.total, "position"),
                       counted(static_cast<std::int64_t>(progress.nodes), "node")));
  };
  const std::optional<Book> book =
      build_book(plan, journal, {solver_options(arguments), stop, show});
  line.reset();
  if (book) return save(arguments, *book, files.front());
  report(fmt::format("stopped; the same command resumes from {}", printable(journal.string())));
  return Status::interrupted;
}

Status merge(const Arguments& arguments, const std::vector<path>& files,
             const std::stop_token& stop) {
  take_only(arguments, {"force"});
  if (files.size() < 2) throw Error("book merge takes the FILE to write, and then the parts");
  refuse_to_overwrite(arguments, files.front());
  const std::optional<Book> book = solver::merge_books(std::span(files).subspan(1), stop);
  if (!book) return Status::interrupted;
  confirm_shape(arguments, *book);
  if (!book->header().complete) report("some parts are missing; they can be merged in later");
  return save(arguments, *book, files.front());
}

Status check(const Arguments& arguments, const std::vector<path>& files,
             const std::stop_token& stop) {
  take_only(arguments, {"sample", "seed"});
  if (files.size() > 1) throw Error("book check takes one FILE, or none for the built-in book");
  const int sample = arguments.integer("sample", 0, std::numeric_limits<int>::max()).value_or(100);
  const std::uint64_t seed = arguments.parsed("seed", parse_seed).value_or(1);
  const std::optional<Book> book =
      files.empty() ? Book::built_in(arguments.shape()) : Book::read(files.front());
  if (!book) {
    throw Error(
        fmt::format("no book is built in for {}; name a FILE", describe(arguments.shape())));
  }
  confirm_shape(arguments, *book);

  ProgressLine line;
  const auto show = [&](const BookProgress& progress) {
    line.show_bar(progress.done, progress.total, "positions");
  };
  const auto checked = check_book(*book, sample, seed, {solver_options(arguments), stop, show});
  line.clear();
  if (!checked) return Status::interrupted;
  if (arguments.has("json")) {
    print_line(as_json(*book).add("solved", checked->solved).add("faults", checked->faults).text());
  } else {
    print_line(as_text(*book));
    for (const std::string& fault : checked->faults) print_line(fault);
    print_line(fmt::format("Compared each with its children, and solved {} again: {}",
                           with_commas(checked->solved),
                           counted(std::ssize(checked->faults), "fault")));
  }
  return checked->faults.empty() ? Status::done : Status::failed;
}

Status run(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  const std::vector<path> files(operands.begin() + 1, operands.end());
  const std::string& action = operands.front();
  const Interrupt interrupt;
  if (action == "build") return build(arguments, files, interrupt.token());
  if (action == "merge") return merge(arguments, files, interrupt.token());
  if (action == "check") return check(arguments, files, interrupt.token());
  constexpr std::array<std::string_view, 3> actions{"build", "merge", "check"};
  throw Error(unknown_word("action", action, actions));
}

}  // namespace

extern Command book_command() {
  std::vector<Option> options{board_option, k_option};
  options.insert(options.end(), own_options.begin(), own_options.end());
  options.insert(options.end(), {threads_option, memory_option, json_option});
  return {
      .name = "book",
      .topic = Topic::research,
      .summary = "build, merge or check an opening book",
      .details =
          "'build FILE' solves the openings of a board. It keeps its work in FILE.journal, so the "
          "same command resumes it. 'merge FILE PART...' joins books into FILE. 'check [FILE]' "
          "tests a book, or the built-in one, against itself and the solver.",
      .operands = {"build|merge|check [FILE...]", 1, Operands::any_number},
      .options = options,
      .examples = {"book build 6x5.book --board 6x5 --plies 4 --deepen 20000",
                   "book build one.book --plies 8 --part 1/2",
                   "book merge all.book one.book two.book", "book check all.book --sample 1000"},
      .run = run,
  };
}

}  // namespace connectk::cli
