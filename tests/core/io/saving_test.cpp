#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/scratch.hpp"

namespace moonbeam::test {

namespace fs = std::filesystem;

TEST_CASE("a level that could not be opened again is not saved") {
    const Scratch scratch;
    const auto saved = save_level(level_of({light("far", {2e6, 0})}), scratch / "level.json");
    REQUIRE_FALSE(saved);
    CHECK(saved.error().object == "far");
    CHECK_FALSE(fs::exists(scratch / "level.json"));
}

}  // namespace moonbeam::test
