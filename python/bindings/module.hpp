// The parts of the module, one a file.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "python/bindings/arrays.hpp"
#include "python/bindings/long_call.hpp"

namespace connectk::python {

void bind_game(nb::module_& module);
void bind_solver(nb::module_& module);
void bind_env(nb::module_& module);
void bind_grading(nb::module_& module);
void bind_tournament(nb::module_& module);
void bind_counting(nb::module_& module);

}  // namespace connectk::python
