// The one door from a shape chosen at run time to code templated on its geometry. Only factories
// use it, because each use compiles the code once for every geometry in the list.
#pragma once

#include <connectk/geometry.hpp>

#ifndef CONNECTK_EXTRA_GEOMETRIES
#define CONNECTK_EXTRA_GEOMETRIES
#endif

namespace connectk {

template <int Words>
using AnyConnectFour = Geometry<dynamic, dynamic, 4, Words>;

template <int Words>
using AnyGeometry = Geometry<dynamic, dynamic, dynamic, Words>;

template <class First, class... Rest, class Use>
auto with_first_geometry(Shape shape, Use use) {
  if constexpr (sizeof...(Rest) > 0) {
    if (!First::holds(shape)) return with_first_geometry<Rest...>(shape, use);
  }
  return use(First(shape));
}

// Returns use(geometry) for the quickest geometry that holds the shape.
template <class Use>
auto with_geometry(Shape shape, Use use) {
  return with_first_geometry<CONNECTK_EXTRA_GEOMETRIES ConnectFour, AnyConnectFour<1>,
                             AnyConnectFour<2>, AnyGeometry<1>, AnyGeometry<2>, AnyGeometry<8>>(
      shape, use);
}

}  // namespace connectk
