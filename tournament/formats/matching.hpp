// Pairs as many vertices of a graph as can be, by Edmonds's blossom algorithm, and then lets the
// caller choose among all such matchings, one pair at a time.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tournament/formats/vertex_set.hpp"

namespace connectk {

class Matching {
 public:
  // Each vertex's neighbours. It is symmetric, and no vertex is its own neighbour.
  explicit Matching(std::vector<VertexSet> edges);

  // Takes `one` out, with the first of the `wishes` that is its neighbour, is not out already, and
  // leaves no fewer pairs in all. Returns that partner; without one, nothing is taken.
  std::optional<int> take(int one, std::span<const int> wishes);

 private:
  class Search;

  bool take_pair(int a, int b);
  VertexSet partners_of(int one);
  void join(int one, int other);
  void part(int one, int other);

  std::vector<VertexSet> edges_;
  std::vector<int> mates_;
  VertexSet left_;      // Not taken out yet.
  VertexSet unpaired_;  // Whether taken out or not.
};

}  // namespace connectk
