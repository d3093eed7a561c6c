// Pairs as many vertices of a graph as can be, by Edmonds's blossom algorithm, and then lets the
// caller choose among all such matchings, one pair at a time.
#pragma once

#include <vector>

namespace connectk {

class Matching {
 public:
  using Graph = std::vector<std::vector<bool>>;  // Symmetric, with nothing on the diagonal.

  explicit Matching(Graph edges);

  // Takes both vertices out as a pair, unless they have no edge or one is out already, or that
  // would leave fewer pairs in all.
  bool take(int one, int other);

 private:
  class Search;

  Graph edges_;
  std::vector<int> mates_;
  std::vector<bool> taken_;
};

}  // namespace connectk
