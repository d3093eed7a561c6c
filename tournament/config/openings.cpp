#include "tournament/config/openings.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <unordered_set>

#include <fmt/core.h>

#include <connectk/error.hpp>
#include <connectk/solver.hpp>

#include "core/notation/position_reader.hpp"
#include "util/line_reader.hpp"
#include "util/random.hpp"

namespace connectk {
namespace {

// After so many tries in a row that find nothing new, the openings have run out. A try that the
// filter refuses took a proof, and counts as many.
constexpr int patience = 50'000;
constexpr int tries_a_refusal = 25;
constexpr std::uint64_t solver_memory = std::uint64_t{128} << 20;

// Changing these changes the games that an unfinished event has yet to play. A proven opening costs
// many proofs at every start, so pairings share more of those.
constexpr int plain_spread = 4096;
constexpr int proven_spread = 16;
// Where few random games stay open, the spread is what so many tries find.
constexpr int tries_for_spread = 20'000;

void play_at_random(Game& game, int plies, Random& random) {
  while (game.ply() < plies && !game.over()) {
    const Column column(random.below(game.shape().width()));
    if (game.can_play(column)) game.play(column);
  }
}

void check_opening(const Game& game, const PositionReader& reader) {
  if (game.over()) throw Error("this game is already over; remove it").at(reader.place());
  if (game.ply() > std::ssize(game.moves())) {
    throw Error(
        "games are saved as moves, so an opening cannot be a board; write its moves, as in "
        "4453")
        .at(reader.place());
  }
}

void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Error("stopped while choosing openings", Error::Kind::failure);
}

std::function<bool(const Game&)> proven_openings(Shape shape, int length, int wanted,
                                                 const Preparation& preparation) {
  const auto solver = std::make_shared<Solver>(shape, SolverOptions{.memory = solver_memory});
  return [=, found = 0](const Game& game) mutable {
    const auto report = [&](const Solution& /*so_far*/) {
      if (preparation.progress) preparation.progress(found, wanted);
    };
    const bool only_draws = length > shape.cells();
    const Solution solution =
        solver->solve(game, {.weak = only_draws, .stop = preparation.stop, .on_progress = report});
    throw_if_stopped(preparation.stop);
    const bool fits =
        solution.bounds.outcome() == Outcome::draw ||
        (!only_draws && solution.bounds.lower.last_move(game.to_move(), shape) >= length);
    if (fits) ++found;
    report(solution);
    return fits;
  };
}

}  // namespace

std::uint64_t hash_of_position(const Game& game) {
  const Shape shape = game.shape();
  std::array<int, Shape::max_side> heights{};
  std::uint64_t hash = 0;
  std::uint64_t mirrored = 0;
  int player = 0;
  for (const Column column : game.moves()) {
    const int row = heights[column.index()]++;
    hash ^= Random::derive(player, shape.index_of({column.index(), row}));
    mirrored ^= Random::derive(player, shape.index_of({shape.mirror(column).index(), row}));
    player = 1 - player;
  }
  return std::min(hash, mirrored);
}

OpeningFilter opening_filter(Shape shape, std::optional<int> length, int wanted,
                             const Preparation& preparation, int agents) {
  const int usual_spread = length ? proven_spread : plain_spread;
  const int spread = agents > 2 ? usual_spread : 1;
  if (length) return {proven_openings(shape, *length, wanted + spread - 1, preparation), spread};
  const auto accept_all = [stop = preparation.stop](const Game& /*game*/) {
    throw_if_stopped(stop);
    return true;
  };
  return {accept_all, spread};
}

Openings Openings::random(Shape shape, int plies, int wanted, std::uint64_t seed,
                          const OpeningFilter& filter) {
  const Game empty(shape);
  Game game = empty;
  Random random(seed);
  std::unordered_set<std::uint64_t> seen;
  Openings openings(filter.spread);
  std::int64_t tries = 0;
  for (int misses = 0; !openings.holds_walks_of(wanted) && misses < patience; ++misses) {
    if (++tries == tries_for_spread)
      openings.spread_ = std::clamp(openings.size(), 1, filter.spread);
    game = empty;
    play_at_random(game, plies, random);
    if (game.over() || !seen.insert(hash_of_position(game)).second) continue;
    if (filter.accepts && !filter.accepts(game)) {
      misses += tries_a_refusal;
      continue;
    }
    openings.add(game);
    misses = 0;
  }
  if (seen.empty()) {
    throw Error(fmt::format("no game was still open after {} random moves; use fewer", plies));
  }
  if (openings.size() == 0) {
    throw Error(fmt::format(
        "the solver found no such opening of {} plies; change 'plies', or leave out 'only'",
        plies));
  }
  return openings;
}

Openings Openings::read(const std::filesystem::path& file, Shape shape, int wanted,
                        const OpeningFilter& filter, const std::stop_token& stop) {
  // To a LineReader, a bare "-" is standard input.
  LineReader lines(file == "-" ? "./-" : file.string(), stop);
  Openings openings(filter.spread);
  PositionReader reader(lines, {shape},
                        [&](const Error& note) { openings.notes_.emplace_back(note.what()); });
  std::unordered_set<std::uint64_t> seen;
  while (const std::optional<Entry> entry = reader.next()) {
    const Game& game = entry->game;
    check_opening(game, reader);
    if (!seen.insert(hash_of_position(game)).second) {
      ++openings.repeats_;
      continue;
    }
    std::uint64_t& hash = openings.fingerprint_;
    hash = Random::derive(hash, game.ply());
    for (const Column column : game.moves()) hash = Random::derive(hash, column.index());
    if (openings.holds_walks_of(wanted)) continue;
    if (!filter.accepts || filter.accepts(game)) openings.add(game);
  }
  throw_if_stopped(stop);
  if (seen.empty()) throw Error(lines.name() + " holds no opening; write one a line, as in 4453");
  if (openings.size() == 0) {
    throw Error(fmt::format("the solver found no such opening in {}; add more, or leave out 'only'",
                            lines.name()));
  }
  return openings;
}

void Openings::add(const Game& game) {
  moves_.insert(moves_.end(), game.moves().begin(), game.moves().end());
  starts_.push_back(moves_.size());
}

std::span<const Column> Openings::operator[](int index) const {
  index %= size();
  return std::span(moves_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
}

// Multiples of the golden ratio fall about evenly apart, however many of them there are.
std::span<const Column> Openings::operator[](OpeningChoice choice) const {
  const std::uint32_t fraction = static_cast<std::uint32_t>(choice.walk) * 0x9e3779b9U;
  const auto start = static_cast<int>(std::int64_t{fraction} * std::min(spread_, size()) >> 32);
  return (*this)[start + choice.step];
}

}  // namespace connectk
