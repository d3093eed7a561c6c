// The two tables of proofs.
//
// The partition table (after Ginsberg's partition search) files a proof under the column heights
// alone, so it serves every position that shares what the proof needs. But early in the game many
// positions share their heights, and a short list soon forgets. So a costly proof is also filed
// under its own position, which it shares with its mirror image.
#pragma once

#include <cmath>
#include <cstdint>

#include "solver/search/node.hpp"
#include "solver/search/proof_table.hpp"
#include "solver/search/tactics.hpp"

namespace connectk::solver {

template <class S>
class ProofTables {
  using Board = typename S::Board;
  using Proof = typename S::Proof;
  using ByHeights = ProofTable<Board, S::Facts::words, 7, S::unit>;
  using ByPosition = ProofTable<Board, S::Facts::words, 1>;

 public:
  using Place = typename ByHeights::Place;

  // Stores that wanted a new list. Each thread counts its own, and hands them in now and then.
  struct Claims {
    std::size_t by_heights = 0;
    std::size_t by_position = 0;
  };

  ProofTables(const S& traits, std::uint64_t bytes)
      : traits_(traits),
        by_heights_(height_slots(bytes)),
        by_position_((bytes - height_slots(bytes) * ByHeights::slot_bytes) /
                     ByPosition::slot_bytes) {}

  Place place_of(const Node<S>& node) const { return by_heights_.at(node.surface()); }

  // A position's own entry, in the orientation with the smaller key.
  struct OwnPlace {
    typename ByPosition::Place place;
    bool mirrored;
  };

  OwnPlace own_place_of(const Node<S>& node) const {
    const Board key = node.position.key();
    const Board image = traits_.geometry.mirror(key);
    return {by_position_.at(std::min(key, image)), image < key};
  }

  // The answer for a node, if either side has a proof for it there.
  template <class AnyPlace>
  static std::optional<Answer<S>> recall(const AnyPlace& place, const Node<S>& node, int target) {
    if (const auto proof = place.find(node.mover(), node.own_facts, target)) {
      return {{true, *proof}};
    }
    if (const auto proof = place.find(opponent(node.mover()), node.their_facts, 1 - target)) {
      return {{false, *proof}};
    }
    return std::nullopt;
  }

  std::optional<Answer<S>> recall(const OwnPlace& own, Node<S> node, int target) const {
    // The key is the whole position, so the facts need no test, nor mirroring before it.
    node.own_facts = node.their_facts = traits_.facts.all();
    std::optional<Answer<S>> answer = recall(own.place, node, target);
    if (answer && own.mirrored) answer->proof.need = traits_.facts.mirror(answer->proof.need);
    return answer;
  }

  bool store(const OwnPlace& own, Player prover, Proof proof, std::uint64_t work) const {
    if (own.mirrored) proof.need = traits_.facts.mirror(proof.need);
    return own.place.store(prover, proof, work);
  }

  template <class Hurry>
  void note(const Claims& claims, Hurry hurry) {
    by_heights_.note_claims(claims.by_heights, hurry);
    by_position_.note_claims(claims.by_position, hurry);
  }

 private:
  // Half of the memory, unless there are too few ways to fill the columns to use that much.
  std::size_t height_slots(std::uint64_t bytes) const {
    const double ways = std::pow(traits_.geometry.stride(), traits_.geometry.width());
    const std::uint64_t in_half = bytes / 2 / ByHeights::slot_bytes;
    return static_cast<std::size_t>(std::min(2 * ways, static_cast<double>(in_half)));
  }

  const S& traits_;
  ByHeights by_heights_;
  ByPosition by_position_;
};

}  // namespace connectk::solver
