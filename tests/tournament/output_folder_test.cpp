#include "tournament/run/output_folder.hpp"

#include "agents/external/scratch_folder.hpp"
#include "tests/support/catch.hpp"
#include "util/file.hpp"

namespace connectk::test {
namespace {

TEST_CASE("the output of games is bounded over all runs") {
  const external::ScratchFolder scratch;
  const std::filesystem::path folder = scratch.path() / "output";
  CHECK(OutputFolder(folder, 8 << 10).add(1, "one"));
  OutputFolder resumed(folder, 8 << 10);
  CHECK(resumed.add(2, "two"));
  CHECK_FALSE(resumed.add(3, "three"));
  CHECK(read_file(folder / "game-2.log", 100) == "two");
  CHECK_FALSE(exists(folder / "game-3.log"));
  CHECK_THAT(resumed.warning(), says("holds 8K"));
}

}  // namespace
}  // namespace connectk::test
