// Which SearchTraits serves a shape: the first in the list that holds its board and its facts.
#pragma once

#include <type_traits>

#include "core/with_geometry.hpp"
#include "solver/search/node.hpp"

namespace connectk::solver {

template <class G, int FactWords>
struct Choice {
  template <VectorUnit Unit>
  using SearchTraits = solver::SearchTraits<G, FactWords, Unit>;

  explicit Choice(Shape /*shape*/) {}
  static constexpr bool holds(Shape shape) {
    return G::holds(shape) && FactLayout<FactWords>::holds(shape);
  }
};

// The fewest words, of the sizes that fill a table's lists evenly, for a fixed geometry's facts.
template <class G>
constexpr int fact_words_for() {
  constexpr Shape shape = G().shape();
  if (FactLayout<2>::holds(shape)) return 2;
  if (FactLayout<4>::holds(shape)) return 4;
  return FactLayout<8>::holds(shape) ? 8 : max_fact_words;
}

using SmallConnectFive = Geometry<dynamic, dynamic, 5, 1>;

template <class... Fixed>
struct TraitsList {
  // Returns use(choice), whose type names the SearchTraits.
  template <class Use>
  static auto with(Shape shape, Use use) {
    return with_first_geometry<Choice<Fixed, fact_words_for<Fixed>()>...,
                               Choice<AnyConnectFour<1>, 2>, Choice<AnyConnectFour<1>, 4>,
                               Choice<AnyConnectFour<2>, 4>, Choice<SmallConnectFive, 2>,
                               Choice<AnyGeometry<1>, 4>, Choice<AnyGeometry<2>, 8>,
                               Choice<AnyGeometry<8>, max_fact_words>>(shape, use);
  }
};

using AllTraits = TraitsList<CONNECTK_EXTRA_GEOMETRIES ConnectFour>;

}  // namespace connectk::solver
