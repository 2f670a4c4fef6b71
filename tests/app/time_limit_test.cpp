#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "tests/support/heavy_levels.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("a search that runs out of seconds on a heavy level answers that it found no win") {
    const Scratch scratch;
    const std::string file = scratch.write("chain.json", level_text(spinning_chain(10'000)));
    const Finished solved = run_program({MOONBEAM_PROGRAM, "solve", file, "--shortcuts", "--seconds", "0"});
    CHECK(solved.status == 1);
    CHECK(solved.out.starts_with("none-found"));
    const Finished checked = run_program({MOONBEAM_PROGRAM, "check", file, "--deep", "--seconds", "0"});
    CHECK(checked.status == 0);
    CHECK(mentions(checked.out, "no win was found"));
}

}  // namespace
}  // namespace moonbeam::test
