// The files of solver/data, which are built into the program.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <connectk/shape.hpp>

namespace connectk {

std::optional<std::string_view> solver_data(std::string_view path);

// The file for this shape, such as "7x6k4.weights" for the kind "weights", if there is one.
inline std::optional<std::string_view> solver_data(Shape shape, std::string_view kind) {
  return solver_data(std::to_string(shape.width()) + 'x' + std::to_string(shape.height()) + 'k' +
                     std::to_string(shape.k()) + '.' + std::string(kind));
}

}  // namespace connectk
