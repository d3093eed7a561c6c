#include "agents/search/evaluation.hpp"

#include "agents/search/value.hpp"

namespace connectk {
namespace {

using Levels = LaneBoard::Levels;

// Playing under one's own threat lets the opponent block it.
constexpr int promise_of_a_wasted_threat = -100;

// The levels up to the lowest of these, or all if there is none.
Levels up_to(Levels cells) { return cells ^ (cells - 1); }

int if_any(Levels cells, int worth) { return cells != 0 ? worth : 0; }

// One player's threats in a column.
struct ColumnThreats {
  // A threat right above one of the opponent's is never reached, nor is any above a timely one.
  ColumnThreats(Levels own, Levels theirs, Levels own_rows, const Weights& weights) {
    const Levels live = own & ~(theirs << 1);
    const Levels their_live = theirs & ~(own << 1);
    const Levels reached = live & up_to(their_live & ~own_rows);
    timely = reached & own_rows;
    untimely = reached & ~own_rows;
    worth = if_any(own & up_to(theirs), weights.lowest_threat) +
            if_any(timely, weights.timely_threat) + if_any(untimely, weights.untimely_threat) +
            if_any(live & own >> 1 & up_to(their_live), weights.stacked_threats) +
            if_any(own & 2, weights.next_threat);
  }

  Levels timely;
  Levels untimely;
  int worth;
};

// Who runs out of harmless moves first, after Victor Allis. A column that must be left at one of
// the opener's rows has an odd number of cells to spare, and so passes the turn.
class Zugzwang {
 public:
  void count(const ColumnThreats& openers, const ColumnThreats& closers) {
    openers_lead_ += if_any(openers.timely, 1) - if_any(closers.untimely, 1);
    shared_ += if_any(openers.timely & closers.untimely, 1);
    closer_is_timely_ |= closers.timely != 0;
  }

  // The second holds only if the first does not.
  bool opener_wins() const { return openers_lead_ > 0 || (openers_lead_ == 0 && shared_ % 2 != 0); }
  bool closer_wins() const { return closer_is_timely_ || shared_ > 0 || openers_lead_ <= -2; }

 private:
  int openers_lead_ = 0;  // In columns with a threat on the opener's rows.
  int shared_ = 0;        // The columns where both have the same one.
  bool closer_is_timely_ = false;
};

}  // namespace

Evaluation::Evaluation(Shape shape, const RoleWeights& weights)
    : weights_(weights),
      parity_(shape),
      windows_(shape, weights),
      from_the_centre_(shape, [](Column) { return true; }) {}

int Evaluation::lead(const LaneBoard& board) const {
  const int closers_lead = windows_.closers_lead() + closers_lead_in_threats(board);
  return value::estimate(board.to_move() == parity_.closer()
                             ? weights_.closer.tempo + closers_lead
                             : weights_.opener.tempo - closers_lead);
}

MoveOrder Evaluation::ordered(const LaneBoard& board, ColumnSet moves,
                              std::optional<Column> first) const {
  const auto promise_of = [&](Column column) {
    const bool wasteful = board.own_threats().one_up.test(column.index());
    return windows_.promise(board.landing(column), board.to_move()) +
           (wasteful ? promise_of_a_wasted_threat : 0);
  };
  MoveOrder order;
  for (const Column column : from_the_centre_) {
    if (!moves.test(column.index())) continue;
    order.add(column, column == first ? value::infinite : promise_of(column));
  }
  return order;
}

int Evaluation::closers_lead_in_threats(const LaneBoard& board) const {
  const LaneBoard::Threats& openers = board.threats_of(parity_.opener());
  const LaneBoard::Threats& closers = board.threats_of(parity_.closer());
  int lead = 0;
  Zugzwang zugzwang;
  (openers.ever | closers.ever).for_each([&](int column) {
    const Levels rows = parity_.closers_rows_from(board.landing(Column(column)).row);
    const Levels openers_levels = openers.levels[column];
    const Levels closers_levels = closers.levels[column];
    const ColumnThreats opener(openers_levels, closers_levels, ~rows, weights_.opener);
    const ColumnThreats closer(closers_levels, openers_levels, rows, weights_.closer);
    lead += closer.worth - opener.worth;
    zugzwang.count(opener, closer);
  });

  const auto worth_to = [&](const Weights& winner) {
    return winner.zugzwang + winner.late_zugzwang * board.ply() / board.shape().cells();
  };
  if (zugzwang.opener_wins()) return lead - worth_to(weights_.opener);
  return zugzwang.closer_wins() ? lead + worth_to(weights_.closer) : lead;
}

}  // namespace connectk
