#include "counting/position_count.hpp"

#include <map>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::test {
namespace {

using counting::CountEnd;
using counting::CountOptions;
using counting::PlyCount;
using Counts = std::vector<PlyCount>;

constexpr std::uint64_t plenty = 256 << 20;

Counts counts_of(Shape shape, CountOptions options, CountEnd expected = CountEnd::finished) {
  Counts counts;
  options.on_ply = [&](const PlyCount& count) { counts.push_back(count); };
  REQUIRE(counting::count_plies(shape, options) == expected);
  return counts;
}

struct PlainCounts {
  Counts positions{{0, 1, 0}};
  Counts sequences{{0, 1, 0}};
};

// Goes on until the games end, or a ply has more than `most` open positions.
PlainCounts count_plainly(Shape shape, std::size_t most) {
  struct Reached {
    Grid grid;
    std::int64_t ways = 0;
  };
  PlainCounts counts;
  std::vector<Reached> open{{Grid(shape.width(), shape.height(), shape.k()), 1}};
  for (int ply = 1; ply <= shape.cells() && !open.empty() && open.size() <= most; ++ply) {
    std::map<std::string, Reached> children;
    for (auto& [grid, ways] : open) {
      for (int column = 0; column < shape.width(); ++column) {
        if (!grid.has_room(column)) continue;
        grid.drop(column);
        children.try_emplace(grid.text(), Reached{grid}).first->second.ways += ways;
        grid.lift(column);
      }
    }
    open.clear();
    PlyCount positions{ply};
    PlyCount sequences{ply};
    for (auto& [text, child] : children) {
      ++positions.reached;
      sequences.reached += child.ways;
      if (child.grid.winning_cells().empty()) {
        open.push_back(std::move(child));
      } else {
        ++positions.wins;
        sequences.wins += child.ways;
      }
    }
    counts.positions.push_back(positions);
    counts.sequences.push_back(sequences);
  }
  return counts;
}

void compare_with_plain_count(Shape shape, std::size_t most) {
  INFO(describe(shape));
  const PlainCounts plain = count_plainly(shape, most);
  const int plies = plain.positions.back().ply;
  REQUIRE(counts_of(shape, {.plies = plies, .memory = plenty}) == plain.positions);
  REQUIRE(counts_of(shape, {.sequences = true, .plies = plies, .memory = plenty}) ==
          plain.sequences);
}

}  // namespace

TEST_CASE("counts agree with a plain grid on whole games") {
  for (const Shape shape :
       {Shape(3, 4, 3), Shape(4, 3, 3), Shape(3, 4, 4), Shape(2, 8, 4), Shape(2, 12, 3),
        Shape(3, 12, 2), Shape(5, 3, 2), Shape(5, 2, 5), Shape(2, 2, 2)}) {
    compare_with_plain_count(shape, 10'000);
  }
}

TEST_CASE("counts agree with a plain grid on the first plies of awkward boards") {
  for (const Shape shape : awkward_shapes()) compare_with_plain_count(shape, 60);
}

// The figures are from a plain count with unbounded integers.
TEST_CASE("counts go on past one word of key, and stop short of too many sequences") {
  const Counts positions = counts_of(Shape(5, 20, 2), {.memory = plenty});
  REQUIRE(positions.size() == 62);
  REQUIRE(Counts(positions.begin() + 59, positions.end()) ==
          Counts{{59, 99, 87}, {60, 31, 24}, {61, 14, 14}});
  const Counts sequences =
      counts_of(Shape(5, 26, 2), {.sequences = true, .memory = plenty}, CountEnd::too_many);
  REQUIRE(sequences.back() == PlyCount{60, 7'043'417'442'804'637'716, 4'239'134'731'645'795'428});
}

// The figures are Stefan Edelkamp's and Peter Kissmann's (OEIS A212693), and RGcompiler's.
TEST_CASE("any number of threads gives the published counts", "[threads]") {
  for (const int threads : {1, 3}) {
    const Counts positions =
        counts_of(Shape(), {.plies = 11, .memory = plenty, .threads = threads});
    REQUIRE(positions.size() == 12);
    REQUIRE(positions[11] == PlyCount{11, 4'568'683, 273'261});
    const Counts sequences =
        counts_of(Shape(), {.sequences = true, .plies = 8, .memory = plenty, .threads = threads});
    REQUIRE(sequences.back().reached == 5'673'234);
  }
}

TEST_CASE("a count that runs out of memory has reported only whole plies", "[threads]") {
  for (const std::uint64_t memory : {1 << 10, 40 << 10, 700 << 10}) {
    const Counts counts =
        counts_of(Shape(), {.memory = memory, .threads = 2}, CountEnd::out_of_memory);
    const int plies = counts.back().ply;
    REQUIRE(counts == counts_of(Shape(), {.plies = plies, .memory = plenty}));
    // The last ply is never held, so asking for no more succeeds.
    REQUIRE(counts == counts_of(Shape(), {.plies = plies, .memory = memory}));
  }
}

TEST_CASE("a count stops when asked, and leaves out the ply that it was in") {
  const Counts before = counts_of(Shape(), {.plies = 11, .memory = plenty});
  std::stop_source source;
  CountOptions options{.memory = plenty, .stop = source.get_token()};
  options.on_progress = [&](int ply, double) {
    if (ply == 12) source.request_stop();  // After the first of its many slices.
  };
  REQUIRE(counts_of(Shape(), options, CountEnd::stopped) == before);
}

}  // namespace connectk::test
