// Bits against std::bitset, and Position on every geometry against the plain grid.
#include <bitset>
#include <type_traits>
#include <typeinfo>

#include <connectk/position.hpp>

#include "core/with_geometry.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace connectk::test {
namespace {

template <int Words>
std::bitset<Bits<Words>::size> plain(const Bits<Words>& bits) {
  std::bitset<Bits<Words>::size> set;
  for (int i = Words - 1; i >= 0; --i) set = set << 64 | decltype(set)(bits.word(i));
  return set;
}

template <std::size_t Size>
std::bitset<Size> plain_sum(std::bitset<Size> sum, std::bitset<Size> carries) {
  while (carries.any()) {
    const auto both = sum & carries;
    sum ^= carries;
    carries = both << 1;
  }
  return sum;
}

// Mostly words that start or pass on a carry.
template <int Words>
Bits<Words> awkward_bits(Random& random) {
  Bits<Words> bits;
  for (int i = 0; i < Words; ++i) {
    bits.word(i) = random.pick(std::array<std::uint64_t, 7>{
        0, 0, 1, ~0ULL, ~0ULL, 1ULL << random.below(64), random.next()});
  }
  return bits;
}

template <int Words>
void check_bits() {
  Random random(Words);
  for (int round = 0; round < 500; ++round) {
    const auto a = awkward_bits<Words>(random);
    const auto b = awkward_bits<Words>(random);
    const auto x = plain(a);
    const auto y = plain(b);
    const int shift = 1 + random.below(63);
    REQUIRE(std::array{plain(a & b), plain(a | b), plain(a ^ b), plain(~a), plain(a << shift),
                       plain(a >> shift), plain(a + b), plain_sum(plain(a - b), y)} ==
            std::array{x & y, x | y, x ^ y, ~x, x << shift, x >> shift, plain_sum(x, y), x});
    REQUIRE(
        std::array{a == b, a < b, a.any(), a.several(), a.contains(b)} ==
        std::array{x == y, x.to_string() < y.to_string(), x.any(), x.count() > 1, (x & y) == y});

    std::vector<int> indexes;
    for (int index = 0; index < Bits<Words>::size; ++index) {
      if (x[index]) indexes.push_back(index);
    }
    std::vector<int> visited;
    a.for_each([&](int index) { visited.push_back(index); });
    REQUIRE(visited == indexes);
    REQUIRE(a.count() == std::ssize(indexes));
    const int index = random.below(Bits<Words>::size);
    REQUIRE(a.test(index) == x[index]);
    if (indexes.empty()) continue;
    REQUIRE(a.lowest() == indexes.front());
    REQUIRE(a.without_lowest() == (a ^ Bits<Words>::single(indexes.front())));
  }
}

// What a position knows, in terms that no geometry shapes.
struct Facts {
  using Cells = std::vector<Cell>;

  Cells own, theirs, mirrored, own_threats, their_threats, playable, winning, safe, key;
  bool full = false;
};

bool has_winning_move(const Grid& grid, char mark) {
  for (int column = 0; column < grid.width(); ++column) {
    int row = 0;
    while (grid.at(column, row) != '.') ++row;
    if (grid.has_room(column) && grid.in_line(column, row, mark)) return true;
  }
  return false;
}

Facts facts_of(Grid grid, Shape shape) {
  const char own = grid.discs() % 2 == 0 ? 'x' : 'o';
  const char theirs = own == 'x' ? 'o' : 'x';
  Facts facts{.full = grid.full()};
  for (int column = 0; column < shape.width(); ++column) {
    for (int row = 0; row <= shape.height(); ++row) {
      const char mark = grid.at(column, row);
      const bool lowest_gap = mark == '.' && (row == 0 || grid.at(column, row - 1) != '.');
      const bool empty = mark == '.' && row < shape.height();
      const auto note = [&](Facts::Cells& cells, bool truth) {
        if (truth) cells.push_back({column, row});
      };
      note(facts.own, mark == own);
      note(facts.theirs, mark == theirs);
      note(facts.mirrored, grid.at(shape.width() - 1 - column, row) == own);
      note(facts.key, mark == own || lowest_gap);
      note(facts.own_threats, empty && grid.in_line(column, row, own));
      note(facts.their_threats, empty && grid.in_line(column, row, theirs));
      if (!empty || !lowest_gap) continue;
      note(facts.playable, true);
      note(facts.winning, grid.in_line(column, row, own));
      grid.drop(column);
      note(facts.safe, !has_winning_move(grid, theirs));
      grid.lift(column);
    }
  }
  return facts;
}

template <class G>
Facts facts_of(const Position<G>& position) {
  const auto cells = [&](typename G::Board board) {
    Facts::Cells list;
    board.for_each([&](int bit) { list.push_back(position.geometry().cell_of(bit)); });
    return list;
  };
  return {cells(position.own()),
          cells(position.theirs()),
          cells(position.geometry().mirror(position.own())),
          cells(position.own_threats()),
          cells(position.their_threats()),
          cells(position.playable()),
          cells(position.winning_moves()),
          cells(position.safe_moves()),
          cells(position.key()),
          position.full()};
}

void require_same(const Facts& found, const Facts& expected) {
  REQUIRE(found.own == expected.own);
  REQUIRE(found.theirs == expected.theirs);
  REQUIRE(found.mirrored == expected.mirrored);
  REQUIRE(found.own_threats == expected.own_threats);
  REQUIRE(found.their_threats == expected.their_threats);
  REQUIRE(found.playable == expected.playable);
  REQUIRE(found.winning == expected.winning);
  REQUIRE(found.safe == expected.safe);
  REQUIRE(found.key == expected.key);
  REQUIRE(found.full == expected.full);
}

// Replays a game that nobody has won, given the facts after each number of moves.
template <class G>
void replay_on(const Game& game, const std::vector<Facts>& expected) {
  if (!G::holds(game.shape())) return;
  INFO(typeid(G).name());
  const G geometry(game.shape());
  REQUIRE(std::ranges::equal(geometry.lines(), game.lines()));
  Position<G> position(geometry);
  require_same(facts_of(position), expected.front());
  for (const Column column : game.moves()) {
    position.play(column);
    require_same(facts_of(position), expected[position.ply()]);
  }
  require_same(facts_of(Position<G>(geometry, game)), expected.back());
}

template <class... Geometries>
void replay_on_each(const Game& game, const std::vector<Facts>& expected) {
  (replay_on<Geometries>(game, expected), ...);
}

template <class Expected>
bool is_chosen_for(Shape shape) {
  return with_geometry(shape, []<class G>(const G&) { return std::is_same_v<G, Expected>; });
}

// It would dangle.
static_assert(!std::is_constructible_v<Position<ConnectFour>, ConnectFour>);
static_assert(!std::is_constructible_v<Position<ConnectFour>, ConnectFour, const Game&>);

}  // namespace

TEST_CASE("bits behave as one long unsigned number") {
  check_bits<1>();
  check_bits<2>();
  check_bits<3>();
  check_bits<8>();
}

TEST_CASE("a position agrees with the grid on every geometry that holds its shape") {
  Random random(3);
  for (const Shape shape : awkward_shapes()) {
    INFO(describe(shape));
    for (int round = 0; round < 1 + 300 / shape.cells(); ++round) {
      Game game(shape);
      std::vector<Facts> expected;
      while (!game.winner()) {
        expected.push_back(facts_of(grid_of(game), shape));
        if (game.over()) break;
        game.play(random_move(game, true, random));
      }
      if (game.winner()) game.undo();
      replay_on_each<ConnectFour, AnyConnectFour<1>, AnyConnectFour<2>, AnyGeometry<1>,
                     AnyGeometry<2>, AnyGeometry<8>, Geometry<8, 7, 5>, Geometry<16, 11, 5>,
                     Geometry<3, 3, 4>, Geometry<dynamic, 4, 2, 1>>(game, expected);
    }
  }
}

TEST_CASE("each shape gets the quickest geometry that holds it") {
  CHECK(is_chosen_for<ConnectFour>({7, 6, 4}));
  CHECK(is_chosen_for<AnyConnectFour<1>>({16, 3, 4}));
  CHECK(is_chosen_for<AnyConnectFour<2>>({13, 4, 4}));
  CHECK(is_chosen_for<AnyGeometry<1>>({16, 3, 3}));
  CHECK(is_chosen_for<AnyGeometry<2>>({16, 7, 5}));
  CHECK(is_chosen_for<AnyGeometry<8>>({13, 9, 4}));
}

}  // namespace connectk::test
