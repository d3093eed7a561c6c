#include "counting/position_count.hpp"

#include <map>

#include "counting/forecast.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::test {
namespace {

using counting::CountEnd;
using counting::CountOptions;
using counting::Method;
using counting::PlyCount;
using counting::Totals;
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
    PlyCount positions{ply, 0, 0};
    PlyCount sequences{ply, 0, 0};
    for (auto& [text, child] : children) {
      positions.reached += 1;
      sequences.reached += child.ways;
      if (child.grid.winning_cells().empty()) {
        open.push_back(std::move(child));
      } else {
        positions.wins += 1;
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
  REQUIRE(counts_of(shape, {.plies = plies, .memory = plenty, .method = Method::lists}) ==
          plain.positions);
  REQUIRE(counts_of(shape, {.sequences = true, .plies = plies, .memory = plenty}) ==
          plain.sequences);
}

Totals totals_of(Shape shape, CountOptions options) {
  options.method = Method::automata;
  Totals totals;
  REQUIRE(count_totals(shape, options, totals) == CountEnd::finished);
  return totals;
}

void compare_methods(Shape shape, int plies = Shape::max_bits) {
  INFO(describe(shape));
  CountOptions options{.plies = plies, .memory = plenty, .threads = 1, .method = Method::lists};
  const Counts listed = counts_of(shape, options);
  options.method = Method::automata;
  REQUIRE(counts_of(shape, options) == listed);
  if (plies < shape.cells()) return;
  Totals sum;
  for (const PlyCount& ply : listed) sum.add(ply);
  REQUIRE(totals_of(shape, options) == sum);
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

TEST_CASE("the two methods agree, ply by ply and in their totals") {
  for (int k = 2; k <= 6; ++k) {
    for (int width = 1; width <= 8; ++width) {
      for (int height = 1; height <= 7 && width * (height + 1) <= (k <= 3 ? 28 : 24); ++height) {
        compare_methods(Shape(width, height, k));
      }
    }
  }
  // The least board with diagonals of five, and a wide one, as far as lists go quickly.
  compare_methods(Shape(5, 5, 5), 15);
  compare_methods(Shape(13, 3, 3), 8);
}

// The figures are John Tromp's and Markus Böck's.
TEST_CASE("the automata give the published totals on any number of threads", "[threads]") {
  for (const int threads : {1, 3}) {
    REQUIRE(totals_of(Shape(5, 4, 4), {.threads = threads}).reached == 3'945'711);
    REQUIRE(totals_of(Shape(13, 2, 4), {.threads = threads}).reached == 14'027'829'516);
  }
}

// With no line to be had, the full boards of one row are all that have half of their discs X.
TEST_CASE("counts are exact beyond 64 bits") {
  const Counts row = counts_of(Shape(26, 1, 27), {.method = Method::automata});
  REQUIRE(row.back() == PlyCount{26, 10'400'600, 0});
  // The figure is from a plain count with unbounded integers, over how many columns hold each
  // stack.
  REQUIRE(totals_of(Shape(26, 2, 27), {}).reached.digits() == "1217277268060446792924");
  const counting::Count huge = counting::Count(~std::uint64_t{0}) * ~std::uint64_t{0} * 1000;
  REQUIRE(with_commas(huge) == "340,282,366,920,938,463,426,481,119,284,349,108,225,000");
}

TEST_CASE("a board that is out of reach is told so, with one that fits") {
  std::vector<counting::Shortfall> told;
  CountOptions options{.memory = 8 << 20, .threads = 1};
  options.on_shortfall = [&](const counting::Shortfall& shortfall) { told.push_back(shortfall); };
  Totals totals;
  REQUIRE(count_totals(Shape(7, 9, 4), options, totals) == CountEnd::out_of_memory);
  REQUIRE(told.size() == 1);
  REQUIRE(told[0].height_in_reach >= 3);
  REQUIRE(count_totals(Shape(7, told[0].height_in_reach, 4), options, totals) ==
          CountEnd::finished);
}

TEST_CASE("a count that fits is not refused on a forecast") {
  CountOptions options{.memory = 2 << 20, .threads = 1};
  options.on_shortfall = [](const counting::Shortfall&) { FAIL("it was told of a shortfall"); };
  Totals totals;
  REQUIRE(count_totals(Shape(3, 26, 2), options, totals) == CountEnd::finished);
  REQUIRE(totals.reached == 4197);
  options.plies = 8;
  REQUIRE(count_totals(Shape(), options, totals) == CountEnd::finished);
  REQUIRE(totals.reached == 261'234);
}

TEST_CASE("a low wide board is left to the automata, though it has few rows to forecast from") {
  for (int width = 8; width <= 14; ++width) {
    for (const int height : {2, 3}) {
      CAPTURE(width, height);
      const counting::Forecast forecast(Shape(width, height, 4), {.memory = plenty, .threads = 1},
                                        false);
      REQUIRE(forecast.bytes(Method::automata, height) < forecast.bytes(Method::lists, height));
    }
  }
}

TEST_CASE("the automata stop in either step, and keep to their memory") {
  for (const std::string_view step : {"step 1 of 2", "step 2 of 2"}) {
    std::stop_source source;
    CountOptions options{.threads = 1, .stop = source.get_token(), .method = Method::automata};
    options.on_progress = [&](std::string_view stage, double) {
      if (stage == step) source.request_stop();
    };
    REQUIRE(counts_of(Shape(5, 4, 4), options, CountEnd::stopped).empty());
  }
  REQUIRE(
      counts_of(Shape(), {.memory = 1 << 20, .method = Method::automata}, CountEnd::out_of_memory)
          .empty());
}

// The figures are from a plain count with unbounded integers.
TEST_CASE("counts go on past one word of key, and stop short of too many sequences") {
  const Counts positions = counts_of(Shape(5, 20, 2), {.memory = plenty, .method = Method::lists});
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
  options.on_progress = [&](std::string_view stage, double) {
    if (stage == "ply 12") source.request_stop();  // After the first of its many slices.
  };
  REQUIRE(counts_of(Shape(), options, CountEnd::stopped) == before);
}

}  // namespace connectk::test
