#include "tournament/formats/matching.hpp"

#include <numeric>
#include <utility>

namespace connectk {
namespace {

constexpr int none = -1;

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
        outer_(mates_.size()) {
    std::iota(bases_.begin(), bases_.end(), 0);
    for (int vertex = 0; vertex < std::ssize(mates_); ++vertex) {
      if (mates_[vertex] == none && vertex != root && !matching.taken_[vertex]) {
        unpaired_.push_back(vertex);
      }
    }
    reach(root);
  }

  // If a path ends at another unpaired vertex, swaps its edges, which makes one more pair.
  bool augment() {
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows.
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      for (int to = 0; to < std::ssize(mates_); ++to) {
        if (finish_at_once() || follow(queue_[next], to)) return true;
      }
    }
    return false;
  }

 private:
  // In a dense graph the end is nearly always one edge away, and looking there first saves
  // shrinking a blossom for every other edge.
  bool finish_at_once() {
    for (; looked_from_ < queue_.size(); ++looked_from_) {
      for (const int end : unpaired_) {
        if (follow(queue_[looked_from_], end)) return true;
      }
    }
    return false;
  }

  bool follow(int from, int to) {
    if (!matching_.edges_[from][to] || matching_.taken_[to]) return false;
    if (bases_[from] == bases_[to] || mates_[from] == to) return false;
    if (outer_[to]) {
      shrink_blossom(from, to);
    } else if (parents_[to] == none) {
      parents_[to] = from;
      if (mates_[to] == none) {
        swap_path(to);
        return true;
      }
      reach(mates_[to]);
    }
    return false;
  }

  void reach(int vertex) {
    if (outer_[vertex]) return;
    outer_[vertex] = true;
    queue_.push_back(vertex);
  }

  void swap_path(int end) {
    while (end != none) {
      const int parent = parents_[end];
      mates_[end] = parent;
      end = std::exchange(mates_[parent], end);
    }
  }

  int base_above(int base) const {
    return mates_[base] == none ? none : bases_[parents_[mates_[base]]];
  }

  int common_base(int one, int other) const {
    std::vector<bool> passed(mates_.size());
    for (int base = bases_[one]; base != none; base = base_above(base)) passed[base] = true;
    int base = bases_[other];
    while (!passed[base]) base = base_above(base);
    return base;
  }

  void shrink_blossom(int one, int other) {
    const int base = common_base(one, other);
    std::vector<bool> inside(mates_.size());
    for (auto [vertex, across] : {std::pair(one, other), std::pair(other, one)}) {
      while (bases_[vertex] != base) {
        inside[bases_[vertex]] = true;
        inside[bases_[mates_[vertex]]] = true;
        parents_[vertex] = std::exchange(across, mates_[vertex]);
        vertex = parents_[across];
      }
    }
    for (int vertex = 0; vertex < std::ssize(mates_); ++vertex) {
      if (!inside[bases_[vertex]]) continue;
      bases_[vertex] = base;
      reach(vertex);
    }
  }

  const Matching& matching_;
  std::vector<int>& mates_;
  std::vector<int> parents_;
  std::vector<int> bases_;   // Of the blossom that holds each vertex.
  std::vector<bool> outer_;  // At an even distance from the root, so that paths go on from it.
  std::vector<int> unpaired_;
  std::vector<int> queue_;
  std::size_t looked_from_ = 0;
};

Matching::Matching(Graph edges)
    : edges_(std::move(edges)), mates_(edges_.size(), none), taken_(edges_.size()) {
  for (int vertex = 0; vertex < std::ssize(mates_); ++vertex) {
    if (mates_[vertex] == none) Search(*this, vertex).augment();
  }
}

bool Matching::take(int one, int other) {
  if (!edges_[one][other] || taken_[one] || taken_[other]) return false;
  taken_[one] = true;
  taken_[other] = true;
  const int left = mates_[one];
  const int right = mates_[other];
  for (const int mate : {left, right}) {
    if (mate != none) mates_[mate] = none;
  }
  // If two pairs were broken for this one, only a path from one of their halves can make up for it.
  if (left == other || left == none || right == none) return true;
  if (Search(*this, left).augment() || Search(*this, right).augment()) return true;
  mates_[left] = one;
  mates_[right] = other;
  taken_[one] = false;
  taken_[other] = false;
  return false;
}

}  // namespace connectk
