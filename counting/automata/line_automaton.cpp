#include "counting/automata/line_automaton.hpp"

#include <bit>

#include <connectk/lines.hpp>

namespace connectk::counting {
namespace {

// A bit for each line that is begun and not ended. A later line takes over the bit of an ended one.
using LineSet = std::uint64_t;

// A bit for each of the next cells, as far as a line's next cell can be: a column's height and one.
using CellSet = std::uint32_t;

// How the lines meet one cell.
struct Crossing {
  struct Threat {
    LineSet line;
    CellSet last_cell;
  };

  LineSet through = 0;
  LineSet begin = 0;
  LineSet end = 0;
  std::vector<Threat> threats;  // The lines that have one cell left after this one.
  std::vector<LineSet> ahead;   // For each of the next cells, the begun lines through it.
  std::vector<CellSet> over;    // For each of them, those that are higher in its column.
  CellSet above = 0;            // The same for this cell.
};

std::vector<Crossing> crossings_of(Shape shape) {
  const int height = shape.height();
  const auto index_of = [height](Cell cell) { return cell.column * height + cell.row; };
  std::vector<Crossing> crossings(shape.cells());
  std::vector<std::vector<Line>> beginning(shape.cells());
  for_each_line(shape.width(), height, shape.k(),
                [&](Line line) { beginning[index_of(line.first)].push_back(line); });

  const int reach = height + 1;
  const auto above = [&](int cell, int from) {
    const int top = std::min((cell / height + 1) * height - 1, from + reach);
    return (CellSet{1} << (top - from)) - (CellSet{1} << (cell - from));
  };
  for (int at = 0; at < shape.cells(); ++at) {
    crossings[at].ahead.resize(reach);
    crossings[at].above = above(at, at);
    for (int next = 1; next <= reach; ++next) crossings[at].over.push_back(above(at + next, at));
  }

  LineSet taken = 0;
  for (int at = 0; at < shape.cells(); ++at) {
    for (const Line line : beginning[at]) {
      const LineSet bit = ~taken & (taken + 1);
      if (bit == 0) throw OverBudget();
      taken |= bit;
      for (int n = 0; n < shape.k(); ++n) {
        const int cell = index_of(line.cell(n));
        crossings[cell].through |= bit;
        for (int from = std::max(at, cell - reach); from < cell; ++from) {
          crossings[from].ahead[cell - from - 1] |= bit;
        }
      }
      const int last = index_of(line.cell(shape.k() - 1));
      const int before_last = index_of(line.cell(shape.k() - 2));
      crossings[at].begin |= bit;
      crossings[last].end |= bit;
      crossings[before_last].threats.push_back({bit, CellSet{1} << (last - before_last - 1)});
    }
    taken &= ~crossings[at].end;
  }
  return crossings;
}

enum class Phase : std::uint8_t { unmarked, more_marks, all_marks, won };

// The lines that are of one colour so far and must not be completed. One that lacks just its last
// cell is kept as a ban on that cell, which makes the other lines through the cell harmless.
struct Side {
  LineSet lines = 0;
  CellSet banned = 0;

  bool may_take(const Crossing& cell) const { return (banned & 1) == 0 && (lines & cell.end) == 0; }

  void pass(const Crossing& cell) {
    banned >>= 1;
    for (const Crossing::Threat& threat : cell.threats) {
      if (lines & threat.line) banned |= threat.last_cell;
    }
  }

  LineSet harmless(const Crossing& cell) const {
    LineSet result = 0;
    for (CellSet rest = banned; rest != 0; rest &= rest - 1) {
      result |= cell.ahead[std::countr_zero(rest)];
    }
    return result;
  }
};

struct State {
  using Key = std::array<std::uint64_t, 3>;

  Side x;
  Side o;
  LineSet marked = 0;  // X's lines that hold every mark so far. One of them has to be completed.
  Phase phase = Phase::unmarked;
  bool topped = false;  // The rest of this column is empty.

  // No begun line is both X's and O's, so that stands for a marked one.
  Key key() const {
    const auto flags = static_cast<std::uint64_t>(phase) << 1 | (topped ? 1 : 0);
    return {x.lines | marked, o.lines | marked,
            flags << 60 | std::uint64_t{o.banned} << 30 | x.banned};
  }

  static State of(const Key& key) {
    constexpr CellSet cells = (1 << 30) - 1;
    return {{key[0] & ~key[1], static_cast<CellSet>(key[2]) & cells},
            {key[1] & ~key[0], static_cast<CellSet>(key[2] >> 30) & cells},
            key[0] & key[1],
            static_cast<Phase>(key[2] >> 61),
            (key[2] >> 60 & 1) != 0};
  }

  // These put a letter in the cell, and are false if no such board is accepted.

  bool leave_empty(const Crossing& cell) {
    x.lines &= ~cell.through;
    o.lines &= ~cell.through;
    marked &= ~cell.through;
    topped = true;
    return move_on(cell);
  }

  bool put_o(const Crossing& cell) {
    if (!o.may_take(cell)) return false;
    o.lines |= cell.begin;
    x.lines &= ~cell.through;
    marked &= ~cell.through;
    return move_on(cell);
  }

  bool put_x(const Crossing& cell) {
    if (!x.may_take(cell)) return false;
    x.lines |= cell.begin;
    o.lines &= ~cell.through;
    if (marked & cell.end) return phase == Phase::all_marks && win(cell);
    return move_on(cell);
  }

  bool put_mark(const Crossing& cell, Phase next) {
    bool completes = !x.may_take(cell);
    x.lines |= cell.begin;
    o.lines &= ~cell.through;
    if (phase == Phase::unmarked) {
      marked = x.lines & cell.through;
      x.lines &= ~cell.through;
    } else {
      if (completes) return false;  // That line lacks the earlier marks.
      x.lines |= marked & ~cell.through;
      marked &= cell.through;
      completes = (marked & cell.end) != 0;
    }
    phase = next;
    topped = true;
    if (completes) return next == Phase::all_marks && win(cell);
    return move_on(cell);
  }

 private:
  // The other marked lines may now be completed or not.
  bool win(const Crossing& cell) {
    phase = Phase::won;
    marked = 0;
    return move_on(cell);
  }

  // Forgets all that cannot matter, so that few states are left to be merged.
  bool move_on(const Crossing& cell) {
    x.pass(cell);
    o.pass(cell);
    topped = topped && cell.above != 0;
    CellSet out_of_reach = topped ? cell.above : 0;
    for (CellSet rest = x.banned & o.banned & ~out_of_reach; rest != 0; rest &= rest - 1) {
      out_of_reach |= cell.over[std::countr_zero(rest)];
    }
    x.banned |= out_of_reach;
    o.banned |= out_of_reach;
    const LineSet lost = x.harmless(cell);
    x.lines &= ~lost;
    marked &= ~lost;
    o.lines &= ~o.harmless(cell);
    return marked != 0 || phase == Phase::unmarked || phase == Phase::won;
  }
};

struct LineRules {
  using Key = State::Key;
  static constexpr Key dead{0, 0, ~std::uint64_t{0}};

  static Key start() { return State().key(); }

  template <class Emit>
  void step(int index, const Key& key, Emit emit) const {
    const Crossing& cell = crossings[index];
    const State state = State::of(key);
    if (State next = state; next.leave_empty(cell)) emit(empty_cell, next.key());
    if (state.topped) return;
    if (State next = state; next.put_x(cell)) emit(disc_x, next.key());
    if (State next = state; next.put_o(cell)) emit(disc_o, next.key());
    if (state.phase > Phase::more_marks) return;
    if (State next = state; next.put_mark(cell, Phase::more_marks)) emit(mark, next.key());
    if (State next = state; next.put_mark(cell, Phase::all_marks)) emit(last_mark, next.key());
  }

  // A state that still waits for a marked line has died with the last of them.
  static StateId verdict(const Key& /*key*/) { return 1; }

  std::vector<Crossing> crossings;
};

}  // namespace

Automaton line_automaton(Shape shape, Budget& budget, const OnLevel& on_level) {
  return build_automaton(LineRules{crossings_of(shape)}, shape.cells(), budget, on_level);
}

}  // namespace connectk::counting
