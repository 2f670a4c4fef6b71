#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/scratch.hpp"

namespace moonbeam::test {

namespace fs = std::filesystem;

TEST_CASE("a save keeps the permissions and writes through a link") {
    const Scratch scratch;
    const fs::perms unusual = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
    fs::permissions(scratch.write("real/level.json", "old"), unusual);
    fs::create_symlink("real/level.json", scratch / "link.json");
    REQUIRE(save_level(corner_puzzle(), scratch / "link.json"));
    CHECK(fs::is_symlink(scratch / "link.json"));
    CHECK(fs::status(scratch / "real/level.json").permissions() == unusual);
    CHECK(scratch.read("real/level.json") == level_text(corner_puzzle()));
}

TEST_CASE("a save that fails part-way leaves the old file whole and nothing else") {
    const Scratch scratch;
    const fs::path path = scratch.write("level.json", "old");
    const auto saved = [&] {
        const FileSizeLimit limit(100);
        return save_level(corner_puzzle(), path);
    }();
    REQUIRE_FALSE(saved);
    CHECK(saved.error().message() == path.string() + ": cannot write the file: File too large");
    CHECK(scratch.read("level.json") == "old");
    CHECK(std::distance(fs::directory_iterator(scratch.path()), fs::directory_iterator()) == 1);
}

TEST_CASE("a level that could not be opened again is not saved") {
    const Scratch scratch;
    const auto saved = save_level(level_of({light("far", {2e6, 0})}), scratch / "level.json");
    REQUIRE_FALSE(saved);
    CHECK(saved.error().object == "far");
    CHECK_FALSE(fs::exists(scratch / "level.json"));
}

}  // namespace moonbeam::test
