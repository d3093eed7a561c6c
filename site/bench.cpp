// The solver alone as a WebAssembly module, for bench.js. It is no part of the site.
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <connectk/notation.hpp>
#include <connectk/solver.hpp>

#include "util/json_writer.hpp"
#include "util/text.hpp"

namespace connectk {

// Solves the positions, one a line, on one thread with no book. Returns a JSON object.
extern "C" const char* bench_solve(int width, int height, int k, std::uint32_t memory,
                                   const char* positions) {
  const Shape shape(width, height, k);
  Solver solver(shape, {.memory = memory, .threads = 1, .use_book = false});
  std::vector<JsonObject> solutions;
  for (const std::string_view line : split(positions, '\n')) {
    const Solution solution = solver.solve(parse_position(line, shape));
    solutions.push_back(JsonObject()
                            .add("score", solution.bounds.lower.value())
                            .add("nodes", solution.nodes)
                            .add("seconds", solution.time.count()));
  }
  static std::string returned;
  returned = JsonObject().add("solutions", solutions).text();
  return returned.c_str();
}

}  // namespace connectk
