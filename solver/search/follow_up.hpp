// Proofs with no search, after Victor Allis's rules. The player who has just moved (the prover)
// answers every move at once:
//
//    o o o o     o  claimed: the prover plays on top of the opponent's disc (claimeven)
//    x x x x     x  what the opponent gets that way
//    o ? o ?     ?  loose: the playable cell of a column with an odd number of empty ones.
//    x # x #        Loose cells are paired, and the prover takes the other one (baseinverse).
//
// If the opponent can complete no line against that, the prover does not lose. If the claimed cells
// complete a line of the prover's, it wins, and the opponent's lines that lie above that one come
// too late (aftereven).
//
// The loose cells can be paired only when the number of empty cells is even. When it is odd, the
// prover needs a threat on an x cell, and claims the x cells of that column instead. The column's
// top cell would be left without an answer, but the prover wins before play gets there.
//
// Only the parity of empty cells matters, so all this holds for every width, height and k.
#pragma once

#include <algorithm>
#include <optional>

#include "solver/search/baseinverse.hpp"
#include "solver/search/node.hpp"

namespace connectk::solver {

template <class S>
class FollowUp {
  using Board = typename S::Board;
  using Facts = typename S::Facts;
  using Proof = typename S::Proof;

 public:
  // A proof that the player who has just moved scores at least `least`.
  static std::optional<Proof> prove(const S& traits, const Node<S>& node, int least) {
    // These strategies let the opponent fill all but one column before it loses.
    if (least > traits.win_on_move(traits.geometry.cells() - traits.geometry.height() + 2)) {
      return std::nullopt;
    }
    const Board playable = node.position.playable();
    const Board buried = node.position.empty() ^ playable;
    Board claimed = buried & traits.top_rows;
    Board loose = playable & traits.top_rows;
    Board turning_threat;
    if ((traits.geometry.cells() - node.ply()) % 2 != 0) {
      const Board threats = node.their_threats & buried & ~claimed;
      if (threats.none()) return std::nullopt;
      turning_threat = Board::single(threats.lowest());
      const Board column = traits.geometry.cells_in(Column(traits.column_of(threats.lowest())));
      claimed ^= buried & column;
      loose ^= playable & column;
    }

    // Shifts turn most positions away before any line is looked at: the opponent has a line that
    // needs no loose cell, and lies above no cell of the prover's lines.
    const Board winning = traits.geometry.cells_of_lines(node.theirs() | claimed) & claimed;
    const bool wins = winning.any();
    if (!wins && least > 0) return std::nullopt;
    const Board spare_row = traits.geometry.all_cells() + traits.geometry.bottom_row();
    const Board conceded = (node.position.empty() ^ claimed ^ loose) & ~(spare_row - winning);
    if (traits.geometry.has_line(node.own() | conceded)) return std::nullopt;
    return FollowUp(traits, node, claimed).finish(loose, turning_threat, wins, least);
  }

 private:
  FollowUp(const S& traits, const Node<S>& node, Board claimed)
      : traits_(traits), node_(node), claimed_(claimed), unanswered_(traits.facts.all_lines()) {}

  std::optional<Proof> finish(Board loose, Board turning_threat, bool wins, int least) {
    Facts out_of_reach = node_.own_facts;  // The lines that the prover cannot count on.
    node_.position.playable().for_each([&](int bit) {
      const auto& cell = traits_.facts.cell(bit);
      const bool claims_next = claimed_.test(bit + 1);
      unanswered_ &= ~(claims_next ? cell.odd_above : cell.even_above);
      out_of_reach |= cell.through | (claims_next ? cell.even_above : cell.odd_above);
    });
    if (wins) {
      (traits_.facts.all_lines() & ~out_of_reach).for_each([&](int line) {
        consider_winning_line(line, turning_threat, least);
      });
    }
    if (bound() < least) return std::nullopt;
    pair_up(traits_, node_, loose, unanswered_);  // The rest pair up anyhow.
    if (dangers().any()) return std::nullopt;
    return Proof{bound(), unanswered_ | discs_};
  }

  // The opponent's lines that are neither answered by the strategy nor blocked already.
  Facts dangers() const { return unanswered_ & ~node_.their_facts; }

  // Takes a line that the claimed cells complete into the proof, if it is of any use.
  void consider_winning_line(int line, Board turning_threat, int least) {
    const Board missing = traits_.facts.line(line).cells & claimed_;
    Facts too_late = traits_.facts.all_lines();
    int spared = traits_.geometry.height();
    missing.for_each([&](int bit) {
      too_late &= traits_.facts.cell(bit).above();
      spared = std::min(spared, traits_.cells_above(bit));
    });
    const bool turns = missing == turning_threat && !turned_;
    const bool hastens = bound() < least && spared > spared_;
    if (!turns && !hastens && (too_late & dangers()).none()) return;
    turned_ |= turns;
    spared_ = std::max(spared_, spared);
    unanswered_ &= ~too_late;
    discs_ |= traits_.facts.line(line).discs & node_.their_facts;
  }

  int bound() const {
    if (spared_ < 0) return 0;
    const int latest = traits_.geometry.cells() - spared_;
    return traits_.win_on_move(latest - (latest - node_.ply()) % 2);
  }

  const S& traits_;
  const Node<S>& node_;
  Board claimed_;
  Facts unanswered_;  // The opponent's lines that the strategy does nothing about.
  Facts discs_;       // The prover's discs in the lines that it wins with.
  int spared_ = -1;   // How many cells are sure to be empty when the prover wins, if it does.
  bool turned_ = false;
};

}  // namespace connectk::solver
