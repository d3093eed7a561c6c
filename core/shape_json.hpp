// A shape, as every file and every line of JSON gives it.
#pragma once

#include <connectk/shape.hpp>

#include "util/json_fields.hpp"
#include "util/json_writer.hpp"

namespace connectk {

inline JsonObject shape_json(Shape shape) {
  return JsonObject().add("width", shape.width()).add("height", shape.height()).add("k", shape.k());
}

inline Shape read_shape(const Fields& fields) {
  return {fields.number("width"), fields.number("height"), fields.number("k")};
}

}  // namespace connectk
