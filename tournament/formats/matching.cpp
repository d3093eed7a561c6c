#include "tournament/formats/matching.hpp"

#include <numeric>
#include <utility>

namespace connectk {
namespace {

constexpr int none = VertexSet::none;

}  // namespace

// Grows a tree of paths from an unpaired root, whose edges are by turns outside and inside the
// matching. An odd cycle, a blossom, can be walked either way, and so counts as one vertex.
class Matching::Search {
 public:
  Search(Matching& matching, int root)
      : matching_(matching),
        mates_(matching.mates_),
        parents_(mates_.size(), none),
        bases_(mates_.size()),
        unseen_(matching.left_) {
    std::iota(bases_.begin(), bases_.end(), 0);
    unseen_.remove(root);
    reach(root);
  }

  // If a path ends at another unpaired vertex, swaps its edges, which makes one more pair.
  bool augment() {
    // Blossoms cost the most, and in a dense graph a path is nearly always found without them.
    for (std::size_t grown = 0, shrunk = 0; shrunk < queue_.size();) {
      if (grown == queue_.size()) {
        shrink_blossoms_at(queue_[shrunk++]);
      } else if (grow_from(queue_[grown++])) {
        return true;
      }
    }
    return false;
  }

  // After a failure: the vertices that could be unpaired in the root's place.
  const VertexSet& outer() const { return outer_; }

 private:
  bool finish_from(int from) {
    const int end = (matching_.edges_[from] & unseen_ & matching_.unpaired_).first();
    if (end == none) return false;
    parents_[end] = from;
    swap_path(end);
    return true;
  }

  bool grow_from(int from) {
    if (finish_from(from)) return true;
    for (int to = none; (to = (matching_.edges_[from] & unseen_).first()) != none;) {
      parents_[to] = from;
      unseen_.remove(to);
      unseen_.remove(mates_[to]);
      reach(mates_[to]);
      if (finish_from(mates_[to])) return true;
    }
    return false;
  }

  void reach(int vertex) {
    if (outer_.has(vertex)) return;
    outer_.add(vertex);
    queue_.push_back(vertex);
  }

  void swap_path(int end) {
    while (end != none) {
      const int parent = parents_[end];
      const int next = mates_[parent];
      matching_.join(parent, end);
      end = next;
    }
  }

  int base_above(int base) const {
    return mates_[base] == none ? none : bases_[parents_[mates_[base]]];
  }

  int common_base(int one, int other) const {
    VertexSet passed;
    for (int base = bases_[one]; base != none; base = base_above(base)) passed.add(base);
    int base = bases_[other];
    while (!passed.has(base)) base = base_above(base);
    return base;
  }

  VertexSet& blossom_of(int vertex) {
    blossoms_.resize(mates_.size());
    blossoms_[bases_[vertex]].add(vertex);
    return blossoms_[bases_[vertex]];
  }

  void shrink_blossoms_at(int from) {
    const VertexSet& neighbours = matching_.edges_[from];
    for (int to = none; (to = ((neighbours & outer_) - blossom_of(from)).first()) != none;) {
      shrink_blossom(from, to);
    }
  }

  void shrink_blossom(int one, int other) {
    const int base = common_base(one, other);
    VertexSet inside;
    for (auto [vertex, across] : {std::pair(one, other), std::pair(other, one)}) {
      while (bases_[vertex] != base) {
        inside |= blossom_of(vertex);
        inside |= blossom_of(mates_[vertex]);
        parents_[vertex] = std::exchange(across, mates_[vertex]);
        vertex = parents_[across];
      }
    }
    blossom_of(base) |= inside;
    inside.for_each([&](int vertex) {
      bases_[vertex] = base;
      reach(vertex);
    });
  }

  Matching& matching_;
  const std::vector<int>& mates_;
  std::vector<int> parents_;
  std::vector<int> bases_;           // Of the blossom that holds each vertex.
  std::vector<VertexSet> blossoms_;  // By their bases.
  VertexSet unseen_;
  VertexSet outer_;  // At an even distance from the root, so that paths go on from them.
  std::vector<int> queue_;
};

Matching::Matching(std::vector<VertexSet> edges)
    : edges_(std::move(edges)), mates_(edges_.size(), none) {
  for (int vertex = 0; vertex < std::ssize(mates_); ++vertex) left_.add(vertex);
  unpaired_ = left_;
  for (int vertex = 0; vertex < std::ssize(mates_); ++vertex) {
    if (mates_[vertex] == none) Search(*this, vertex).augment();
  }
}

std::optional<int> Matching::take(int one, std::span<const int> wishes) {
  if (!left_.has(one)) return std::nullopt;
  VertexSet allowed = edges_[one] & left_;
  for (const int other : wishes) {
    if (!allowed.has(other)) continue;
    if (take_pair(one, other)) return other;
    // Hundreds more may fail, each after a whole search. This finds them all at once.
    allowed = allowed & partners_of(one);
  }
  return std::nullopt;
}

bool Matching::take_pair(int a, int b) {
  const int mate_a = mates_[a];
  const int mate_b = mates_[b];
  left_.remove(a);
  left_.remove(b);
  if (mate_a != none) part(a, mate_a);
  if (mate_b != none) part(b, mate_b);
  // If two pairs were broken for this one, only a path from one of their halves can make up for it.
  if (mate_a == b || mate_a == none || mate_b == none) return true;
  if (Search(*this, mate_a).augment() || Search(*this, mate_b).augment()) return true;
  join(a, mate_a);
  join(b, mate_b);
  left_.add(a);
  left_.add(b);
  return false;
}

// For a vertex that every largest matching pairs: those that one of the rest can leave unpaired.
VertexSet Matching::partners_of(int one) {
  const int mate = mates_[one];
  left_.remove(one);
  part(one, mate);
  VertexSet partners;
  (unpaired_ & left_).for_each([&](int root) {
    Search search(*this, root);
    search.augment();
    partners |= search.outer();
  });
  join(one, mate);
  left_.add(one);
  return partners;
}

void Matching::join(int one, int other) {
  mates_[one] = other;
  mates_[other] = one;
  unpaired_.remove(one);
  unpaired_.remove(other);
}

void Matching::part(int one, int other) {
  for (const int vertex : {one, other}) {
    mates_[vertex] = none;
    unpaired_.add(vertex);
  }
}

}  // namespace connectk
