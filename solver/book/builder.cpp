#include "solver/book/builder.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_set>
#include <utility>

#include <fmt/core.h>

#include <connectk/error.hpp>
#include <connectk/notation.hpp>

#include "solver/book/journal.hpp"
#include "util/parallel.hpp"
#include "util/platform.hpp"
#include "util/random.hpp"
#include "util/text.hpp"

namespace connectk::solver {
namespace {

// A position as its moves, a byte each. A Game is too large to keep by the million.
using Opening = std::string;
using Openings = std::vector<Opening>;

bool is_decided(const Game& game) { return bounds_without_search(game).score().has_value(); }

// The tree of one shape's positions. Once it is stopped, its lists are cut short.
class Tree {
 public:
  Tree(Shape shape, std::stop_token stop) : empty_(shape), stop_(std::move(stop)) {}

  Shape shape() const { return empty_.shape(); }
  bool stopped() const { return stop_.stop_requested(); }

  Game game(const Opening& opening) const {
    Game game = empty_;
    for (const char column : opening) game.play(Column(column));
    return game;
  }

  // The unfinished positions one move on, each once.
  Openings children(const Openings& parents) const {
    const std::int64_t most = most_book_positions();
    Openings children;
    std::unordered_set<BookKey> seen;
    for (const Opening& parent : parents) {
      if (stopped()) break;
      Game position = game(parent);
      for (const Column column : position.legal_moves()) {
        position.play(column);
        if (!position.over() && seen.insert(book_key(position)).second) {
          children.push_back(parent + static_cast<char>(column.index()));
        }
        position.undo();
      }
      if (std::ssize(children) > most) throw too_many_positions(std::ssize(parent) + 1);
    }
    return children;
  }

  // A list for each ply from 0 to `plies`.
  std::vector<Openings> levels(int plies) const {
    std::vector<Openings> levels{Openings(1)};
    while (std::ssize(levels) <= plies) levels.push_back(children(levels.back()));
    return levels;
  }

  // Positions with the same column heights share most of their proofs, and those with nearly the
  // same share many. So this is the order to solve them in, with all of them facing one way.
  Openings by_heights(const Openings& openings) const {
    std::vector<std::pair<std::string, Opening>> sorted;
    for (Opening opening : openings) {
      std::string heights(shape().width(), 0);
      for (const char column : opening) ++heights[column];
      if (const std::string image(heights.rbegin(), heights.rend()); image < heights) {
        heights = image;
        for (char& column : opening) column = static_cast<char>(shape().width() - 1 - column);
      }
      sorted.emplace_back(heights, opening);
    }
    std::ranges::sort(sorted);
    Openings result;
    result.reserve(sorted.size());
    for (auto& [heights, opening] : sorted) result.push_back(std::move(opening));
    return result;
  }

  Openings undecided(Openings openings) const {
    std::erase_if(openings,
                  [&](const Opening& opening) { return stopped() || is_decided(game(opening)); });
    return openings;
  }

 private:
  Game empty_;
  std::stop_token stop_;
};

// Solves one position a thread, in order, on fresh tables that the threads share. `record` is
// called by one thread at a time.
void solve_all(const Tree& tree, const Openings& openings, const BookOptions& options,
               BookProgress progress,
               const std::function<void(const Game&, BookJournal::Record)>& record) {
  if (tree.stopped()) return;
  if (options.on_progress) options.on_progress(progress);
  if (openings.empty()) return;
  const int threads = threads_or_all(options.solver.threads);
  const int workers = static_cast<int>(std::min<std::int64_t>(threads, std::ssize(openings)));
  Solver solver(tree.shape(), {options.solver.memory, threads / workers, false});

  std::stop_source ending;
  const std::stop_callback pass_on(options.stop, [&] { ending.request_stop(); });
  std::mutex mutex;
  const auto solve = [&](const Game& game) {
    const Solution solution = solver.solve(game, {.stop = ending.get_token()});
    const std::optional<Score> score = solution.bounds.score();
    if (!score) return;
    const std::scoped_lock lock(mutex);
    record(game, {*score, solution.nodes});
    ++progress.done;
    progress.nodes += solution.nodes;
    if (options.on_progress) options.on_progress(progress);
  };
  run_jobs(std::ssize(openings), workers, ending.get_token(), [&](int /*worker*/, std::int64_t n) {
    stopping_on_error(ending, [&] { solve(tree.game(openings[n])); });
  });
}

// Puts positions of one ply into the journal, unless they are there.
void solve_missing(const Tree& tree, const Openings& openings, BookJournal& journal,
                   const BookOptions& options) {
  BookProgress progress{.ply = static_cast<int>(openings.front().size()),
                        .total = std::ssize(openings)};
  Openings missing;
  for (const Opening& opening : openings) {
    if (const auto record = journal.find(book_key(tree.game(opening)))) {
      ++progress.done;
      progress.nodes += record->nodes;
    } else {
      missing.push_back(opening);
    }
  }
  solve_all(
      tree, tree.by_heights(missing), options, progress,
      [&](const Game& game, BookJournal::Record record) { journal.add(book_key(game), record); });
}

// Runs of neighbours are dealt out in turn, so that parts are about equal and tables stay warm.
Openings share_of(const Openings& openings, const BookPlan& plan) {
  constexpr std::int64_t runs_a_part = 16;
  const std::int64_t runs = std::min<std::int64_t>(runs_a_part * plan.parts, std::ssize(openings));
  Openings share;
  for (std::int64_t n = 0; n < std::ssize(openings); ++n) {
    const std::int64_t run = n * runs / std::ssize(openings);
    if (run % plan.parts == plan.part - 1) share.push_back(openings[n]);
  }
  return share;
}

// Adds to `scores` what minimax proves, from the deepest level up.
std::optional<Book> with_ancestors(const Tree& tree, const std::vector<Openings>& levels,
                                   BookScores scores) {
  const auto find = [&](const Game& game) {
    const auto found = scores.find(book_key(game));
    return found == scores.end() ? std::nullopt : std::optional(found->second);
  };
  const int plies = static_cast<int>(levels.size()) - 1;
  bool complete = true;
  for (int ply = plies; ply >= 0; --ply) {
    for (const Opening& opening : levels[ply]) {
      if (tree.stopped()) break;
      const Game game = tree.game(opening);
      if (find(game) || is_decided(game)) continue;
      const std::optional<Score> score = bounds_from_children(game, find).score();
      if (score) scores.emplace(book_key(game), *score);
      complete = complete && score;
    }
  }
  if (tree.stopped()) return std::nullopt;
  return Book(tree.shape(), plies, complete, scores);
}

std::string fault(const Game& game, std::string_view cause) {
  return fmt::format("{}: {}", format_moves(game.moves(), game.shape()), cause);
}

// Walks the book from the empty board, and returns the positions that it holds.
Openings compare_with_children(const Tree& tree, const Book& book,
                               std::vector<std::string>& faults) {
  const BookHeader& header = book.header();
  const auto find = [&](const Game& game) { return book.find(game); };
  Openings held;
  for (Openings level(1); !level.empty();) {
    Openings parents;
    for (const Opening& opening : level) {
      if (tree.stopped()) break;
      const Game game = tree.game(opening);
      const std::optional<Score> score = find(game);
      if (score || game.ply() < header.plies) parents.push_back(opening);
      if (score) {
        held.push_back(opening);
        const auto [lower, upper] = bounds_from_children(game, find);
        if (lower <= *score && *score <= upper) continue;
        faults.push_back(fault(game, fmt::format("the book has {}, but its children give {} to {}",
                                                 score->value(), lower.value(), upper.value())));
      } else if (header.complete && game.ply() <= header.plies && !is_decided(game)) {
        faults.push_back(fault(game, "it is missing"));
      }
    }
    level = tree.children(parents);
  }
  return held;
}

}  // namespace

std::int64_t most_book_positions() {
  constexpr std::uint64_t bytes_a_position = 1024;  // In all lists and maps, with room to spare.
  return static_cast<std::int64_t>(available_memory() / bytes_a_position);
}

Error too_many_positions(std::int64_t ply) {
  return Error(fmt::format("the positions of {} moves do not fit in memory; use fewer plies", ply),
               Error::Kind::failure);
}

std::optional<Book> build_book(const BookPlan& plan, const std::filesystem::path& journal_path,
                               const BookOptions& options) {
  const Tree tree(plan.shape, options.stop);
  const std::vector<Openings> levels = tree.levels(plan.plies);
  BookJournal journal(journal_path, plan.shape);
  BookScores scores;
  // Each ply gets fresh tables: on its parent's, a hard child would look cheap.
  for (Openings batch = share_of(tree.by_heights(tree.undecided(levels.back())), plan);
       !batch.empty();) {
    solve_missing(tree, batch, journal, options);
    Openings expensive;
    for (const Opening& opening : batch) {
      const BookKey key = book_key(tree.game(opening));
      const std::optional<BookJournal::Record> record = journal.find(key);
      if (!record) return std::nullopt;
      scores.emplace(key, record->score);
      if (plan.deepen_above && record->nodes > *plan.deepen_above) expensive.push_back(opening);
    }
    batch = tree.undecided(tree.children(expensive));
  }
  return with_ancestors(tree, levels, std::move(scores));
}

std::optional<Book> merge_books(std::span<const std::filesystem::path> paths,
                                const std::stop_token& stop) {
  const Shape shape = Book::read(paths.front()).header().shape;
  int plies = 0;
  BookScores scores;
  for (const std::filesystem::path& path : paths) {
    const Book book = Book::read(path);
    const std::string name = printable(path.string());
    if (book.header().shape != shape) {
      throw Error(fmt::format("{}: the book is for {}, but {} is for {}", name,
                              describe(book.header().shape), printable(paths.front().string()),
                              describe(shape)));
    }
    plies = std::max(plies, book.header().plies);
    for (const auto& [key, score] : book.scores()) {
      if (scores.emplace(key, score).first->second == score) continue;
      throw Error(name + ": a score differs from that in an earlier book; check both");
    }
  }
  const Tree tree(shape, stop);
  return with_ancestors(tree, tree.levels(plies), std::move(scores));
}

std::optional<BookCheck> check_book(const Book& book, int sample, std::uint64_t seed,
                                    const BookOptions& options) {
  book.verify();
  const Tree tree(book.header().shape, options.stop);
  BookCheck check;
  Openings held = compare_with_children(tree, book, check.faults);
  if (const std::int64_t strays = std::ssize(book) - std::ssize(held); strays > 0) {
    check.faults.push_back(fmt::format("no game reaches {}", counted(strays, "position")));
  }

  Random(seed).shuffle(held);
  held.resize(std::min<std::size_t>(held.size(), sample));
  solve_all(
      tree, held, options, {.total = std::ssize(held)},
      [&](const Game& game, BookJournal::Record record) {
        ++check.solved;
        if (book.find(game) == record.score) return;
        check.faults.push_back(fault(
            game, fmt::format("a search gives {}, which the book does not", record.score.value())));
      });
  if (tree.stopped()) return std::nullopt;
  std::ranges::sort(check.faults);
  return check;
}

}  // namespace connectk::solver
