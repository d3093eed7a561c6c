// Uses what the public headers of version 0.1 declare, as a program of that time would. It must
// compile and link; nothing calls it. Never change it.
#include <connectk/agent.hpp>
#include <connectk/bits.hpp>
#include <connectk/error.hpp>
#include <connectk/game.hpp>
#include <connectk/geometry.hpp>
#include <connectk/lines.hpp>
#include <connectk/notation.hpp>
#include <connectk/position.hpp>
#include <connectk/registry.hpp>
#include <connectk/score.hpp>
#include <connectk/shape.hpp>
#include <connectk/solver.hpp>
#include <connectk/standings.hpp>
#include <connectk/tournament.hpp>

using namespace connectk;
using namespace std::chrono_literals;

template <class... T>
void use(const T&... /*values*/) {}

void use_errors() {
  const Error error("text", Error::Kind::failure);
  const Forfeit forfeit(Forfeit::Cause::time, "text");
  use<std::runtime_error, Error>(error.at("place"), forfeit);
  use(Error("text").kind() == Error::Kind::bad_input, forfeit.cause(), Forfeit::Cause::illegal,
      Forfeit::Cause::crash);
}

void use_shapes(Shape shape, Column column, Cell cell) {
  static_assert(Shape() == Shape(7, 6, 4) && Shape::playable(26, 18, 2));
  static_assert(Shape::min_k <= 2 && Shape::max_k >= 1'000'000'000);
  static_assert(Shape::max_side >= 26 && Shape::max_bits >= 512);
  static_assert(index_of(opponent(Player::first)) == 1 && player_at(1) == Player::second);
  use(column.index(), column.number(), Column() < Column(1), cell < Cell{.column = 1, .row = 2});
  use(shape.width(), shape.height(), shape.k(), shape.cells(), shape.index_of(cell),
      shape.mirror(column), shape.nth_from_centre(0), describe(shape));
}

void use_lines(const LineTable& table, LineId id) {
  static_assert(count_lines(7, 6, 4) == 69 && count_lines(7, 6, 4, Direction::vertical) == 21);
  static_assert(directions == std::array{Direction::horizontal, Direction::vertical,
                                         Direction::diagonal, Direction::antidiagonal});
  for_each_line(7, 6, 4, [](Line line) { use(line.first, step_of(line.direction), line.cell(1)); });
  use(table.size(), table[id] == Line{}, table.begin(), table.end(), table.through({0, 0}));
}

void use_games(Shape shape, const Discs& discs, Column column, Player player) {
  Game game(shape, discs);
  use(Game(), Game(shape), game.shape(), game.lines(), game.ply(), game.to_move(), game.setup(),
      game.at({0, 0}), game.height_of(column), game.discs_on(0, player), game.over(), game.winner(),
      game.winning_cells(), game.last_cell(), game.can_play(column), game.legal_moves(),
      game.would_win(column, player), game.play(column), game.result() == win_for(player));
  game.undo();
  use(Result::open, Result::first_wins, Result::second_wins, Result::draw);
  use(format_moves(game.moves(), shape), format_position(game), parse_moves("4", shape),
      parse_position("4", shape), parse_position("3", shape, FirstColumn::zero), FirstColumn::one);
}

void use_scores(Score score, const Game& game) {
  static_assert(Score::win_on_move(41, Shape()).value() == 1 && -Score(1) < Score());
  use(name_of(score.outcome()), score.last_move(Player::first, game.shape()), final_score(game),
      describe(score, game), Outcome::loss, Outcome::draw, Outcome::win);
}

void use_bits(Bits<2> a, const Bits<2>& b) {
  static_assert(Bits<2>::words == 2 && Bits<2>::size == 128 && words_for(8, 8) == 2);
  a.word(0) = Bits<2>::Word{1};
  a.for_each([](int /*index*/) {});
  use(Bits<2>(), Bits<2>(1), Bits<2>::single(3), b.word(1), a.test(0), a.any(), a.none(),
      a.several(), a.contains(b), a.count(), a.lowest(), a.without_lowest(), a.hash());
  use(a & b, a | b, a ^ b, ~a, a + b, a - b, a << 1, a >> 1, a == b, a < b);
  use(((a &= b) |= b) ^= b);
}

template <class G>
void use_bitboards(const G& g, const Game& game, Column column) {
  Position<G> p(g, game);
  const typename Position<G>::Board discs = p.own();
  use<typename G::Board>(discs);
  use(G::max_width, G::holds(g.shape()), g.width(), g.height(), g.k(), g.cells(), g.stride(),
      g.lines(), g.bit_of(g.cell_of(0)), g.all_cells(), g.bottom_row(), g.cells_in(column),
      g.completing(discs), g.has_line(discs), g.cells_of_lines(discs), g.mirror(discs));
  use(Position(g), p.geometry(), p.ply(), p.full(), p.theirs(), p.occupied(), p.empty(),
      p.playable(), p.threats_of(discs), p.own_threats(), p.winning_moves(), p.safe_moves(),
      p.safe_moves(p.their_threats()), p.mirrored(), p.key());
  p.play(p.landing(column));
  p.play(column);
}

void use_geometries(const Game& game, Column column) {
  use_bitboards(ConnectFour(), game, column);
  use_bitboards(Geometry<dynamic, dynamic, dynamic>(game.shape()), game, column);
  use_bitboards(Geometry<dynamic, dynamic, 4, 2>(game.shape()), game, column);
}

void use_solver(const Game& game, const std::stop_token& stop) {
  Solver first(game.shape(), {.memory = 0, .threads = 1, .use_book = true, .book_file = "a.book"});
  Solver solver = std::move(first);
  solver = Solver(game.shape());
  const SolveOptions options{.weak = true,
                             .time_limit = 1s,
                             .stop = stop,
                             .on_progress = [](const Solution& /*so_far*/) {},
                             .threads = 1};
  const Solution solution = solver.solve(game, options);
  const Bounds bounds{.lower = Score(), .upper = Score()};
  use(solution.bounds == -bounds, bounds.score(), bounds.outcome(), solution.columns[0]->lower,
      solution.nodes, solution.time.count());
  use(solver.shape(), solver.solve(game), solver.solve_each_move(game),
      solver.solve_each_move(game, options), solver.find_move(game, Score(), game.moves()),
      solver.find_move(game, Score(), game.moves(), options));
}

class Whole final : public Agent {
 public:
  void load(const LoadLimits& limits) override { Agent::load(limits); }
  void start_game(std::uint64_t /*seed*/) override {}
  std::string log() const override { return Agent::log(); }

  Choice choose(const Game& game, const MoveLimits& limits) override {
    use(limits.time_allowed(game), limits.time_to_think(game));
    return {.column = {}, .proven = Score(), .estimate = 0.5, .depth = 1, .nodes = 1, .time = 1ms};
  }
};

std::unique_ptr<Agent> make_whole(const AgentSettings& s, Shape /*shape*/) {
  use(s.has("a"), s.folder(), s.integer("a"), s.real("a"), s.duration("a"), s.size("a"),
      s.boolean("a"), s.text("a"), s.file("a"), s.list("a"));
  return std::make_unique<Whole>();
}

void use_agents(const Game& game, const std::stop_token& stop) {
  using enum AgentOption::Kind;
  use(integer, real, duration, size, boolean, text, file, list);
  const AgentOption option{.name = "a",
                           .kind = word,
                           .summary = "text",
                           .least = 0,
                           .most = 1,
                           .words = {"b"},
                           .default_value = "b",
                           .required = false};
  const auto traits = [](const AgentSettings& /*settings*/) {
    return AgentTraits{.random = true, .needs_clock = true, .holds_process = false};
  };
  AgentRegistry registry;
  registry.add(AgentType{
      .name = "whole", .summary = "", .options = {option}, .make = make_whole, .traits = traits});
  const AgentSpec spec{.type = "whole", .options = {{"a", {"b"}}}, .folder = "."};
  registry.check(parse_agent_spec("whole:a=b"));
  use(registry.types().size(), registry.type("whole"), registry.traits(spec));

  const std::unique_ptr<Agent> agent = registry.make(spec, game.shape());
  const GameClock clock{.left = 1s, .increment = 1ms};
  agent->load({.time = 1s, .stop = stop});
  agent->choose(game, {.move_time = 1s, .stop = stop, .clocks = {clock, clock}, .margin = 1ms});
}

void use_standings(const Standings& all) {
  const Standing& row = all.agents.front();
  const Rating& rating = row.rating;
  const Tally& tally = row.against.front();
  const Placing& placing = row.placing;
  use(all.first_move.elo, all.games, all.distinct_games, all.rated_games, all.notes, all.verdict);
  use(row.name, row.total, row.forfeits, row.above_next.has_value(), row.above[0].has_value());
  use(rating.elo, rating.low, rating.high, placing.points, placing.buchholz, placing.rounds_won);
  use(tally.wins, tally.draws, tally.losses, tally.games(), tally.points());
  const SprtState sprt = all.sprt.value_or(SprtState());
  use(sprt.model, sprt.elo0, sprt.elo1, sprt.llr, sprt.lower_bound, sprt.upper_bound, sprt.pairs,
      sprt.accepted);
}

void use_tournaments(const std::stop_token& stop) {
  const auto progress = [](std::int64_t /*done*/, std::int64_t /*all*/) {};
  const Tournament event("a.yaml", AgentRegistry(),
                         Preparation{.stop = stop, .progress = progress});
  const TournamentPlan& plan = event.plan();
  use(plan.name, plan.format, plan.shape, plan.agents, plan.games, plan.may_end_early,
      plan.openings, plan.limits, plan.most_concurrency, plan.warnings);
  const Shard shard{.number = 1, .count = 2};
  const TournamentOptions options{
      .folder = ".", .concurrency = 1, .stop = stop, .progress = progress, .shard = shard};
  const TournamentRun run = event.run(options);
  use(Tournament("a.yaml"), event.dry_run(options), shard.games_among(4), run.standings,
      run.earlier_games, run.finished, run.logs);
}
