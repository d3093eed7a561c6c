#include "solver/search/engine.hpp"

#include "solver/search/engine_for.hpp"
#include "solver/search/with_traits.hpp"

namespace connectk::solver {

std::unique_ptr<Engine> make_engine(Shape shape, const EngineOptions& options) {
  return AllTraits::with(shape, [&]<class C>(C /*choice*/) -> std::unique_ptr<Engine> {
    using Plain = typename C::template SearchTraits<VectorUnit::none>;
    // The largest boards are left out: they would take longer to compile than all the others.
    if constexpr (CONNECTK_HAS_AVX2 && Plain::Facts::words < max_fact_words) {
      using Fast = typename C::template SearchTraits<VectorUnit::avx2>;
      if (options.unit == VectorUnit::avx2)
        return std::make_unique<EngineFor<Fast>>(shape, options);
    }
    return std::make_unique<EngineFor<Plain>>(shape, options);
  });
}

}  // namespace connectk::solver
