// A journal as the search uses it. What it held at the start is looked up by bitboards, with no
// lock; what is added later, the tables have anyway.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include "core/notation/forms.hpp"
#include "solver/bounds.hpp"
#include "solver/journal/journal.hpp"
#include "solver/search/tactics.hpp"

namespace connectk::solver {

template <class S>
class JournalIndex {
  using Board = typename S::Board;

 public:
  JournalIndex(const S& traits, Journal& journal) : traits_(traits), journal_(journal) {
    const auto& geometry = traits.geometry;
    for (const auto& [fen, record] : journal.records()) {
      const Discs discs = discs_in(fen);
      known_[discs] = record.bounds;
      known_[{geometry.mirror(discs.first), geometry.mirror(discs.second),
              geometry.mirror(discs.neutral)}] = record.bounds;
    }
  }

  // The journal keeps no needs, so the proof needs all that the prover has.
  [[gnu::noinline]] std::optional<Answer<S>> recall(const Node<S>& node, int target) const {
    const auto found = known_.find(discs_of(node));
    if (found == known_.end()) return std::nullopt;
    const int lower = found->second.lower.value();
    const int upper = found->second.upper.value();
    if (lower >= target) return {{true, {lower, node.own_facts}}};
    if (upper < target) return {{false, {-upper, node.their_facts}}};
    return std::nullopt;
  }

  [[gnu::noinline]] void store(const Node<S>& node, const Answer<S>& answer,
                               std::uint64_t nodes) const {
    if (nodes < journal_.least_nodes()) return;
    const Discs discs = discs_of(node);
    const auto letter_at = [&](Cell cell) {
      const int bit = traits_.geometry.bit_of(cell);
      if (discs.first.test(bit)) return notation::fen_letter(Player::first);
      if (discs.second.test(bit)) return notation::fen_letter(Player::second);
      return discs.neutral.test(bit) ? neutral_letter : notation::fen_letter(std::nullopt);
    };
    const Score proven(answer.proof.bound);
    const Bounds bounds = answer.reached
                              ? Bounds{proven, Score(traits_.win_on_move(node.ply() + 1))}
                              : Bounds{-Score(traits_.win_on_move(node.ply() + 2)), -proven};
    journal_.add(Journal::key_of(traits_.geometry.shape(), letter_at), {bounds, nodes});
  }

 private:
  static constexpr char neutral_letter = 'n';

  struct Discs {
    Board first;
    Board second;
    Board neutral;

    friend bool operator==(const Discs&, const Discs&) = default;
  };

  struct Hash {
    std::size_t operator()(const Discs& discs) const noexcept {
      return static_cast<std::size_t>((discs.first.hash() ^ (discs.second.hash() >> 7)) >> 32);
    }
  };

  static Discs discs_of(const Node<S>& node) {
    return node.mover() == Player::first ? Discs{node.own(), node.theirs(), node.neutral}
                                         : Discs{node.theirs(), node.own(), node.neutral};
  }

  Discs discs_in(std::string_view fen) const {
    Discs discs;
    Cell cell{0, traits_.geometry.height() - 1};
    int gap = 0;
    for (const char letter : fen) {
      if (letter >= '0' && letter <= '9') {
        gap = gap % 10 * 10 + (letter - '0');
        continue;
      }
      cell.column += std::exchange(gap, 0);
      if (letter == '/') {
        cell = {0, cell.row - 1};
      } else if (cell.row >= 0 && cell.column < traits_.geometry.width()) {
        Board& players = letter == notation::fen_letter(Player::first) ? discs.first : discs.second;
        (letter == neutral_letter ? discs.neutral : players) |=
            Board::single(traits_.geometry.bit_of(cell));
        ++cell.column;
      }
    }
    return discs;
  }

  const S& traits_;
  Journal& journal_;
  std::unordered_map<Discs, Bounds, Hash> known_;
};

}  // namespace connectk::solver
