#include <cstdio>
#include <exception>
#include <vector>

#include <connectk/error.hpp>

#include "tools/tool.hpp"

int main(int argc, char** argv) try {
  connectk::tools::run(std::vector<std::string_view>(argv + 1, argv + argc));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
  const auto* const ours = dynamic_cast<const connectk::Error*>(&error);
  return ours && ours->kind() == connectk::Error::Kind::bad_input ? 2 : 1;
}
