#include <doctest/doctest.h>

#include <atomic>
#include <thread>

#include "core/system/files.hpp"
#include "tests/support/scratch.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("a save removes what a killed save left in its folder and nothing else") {
    const Scratch scratch;
    const std::filesystem::path left = scratch.write(".moonbeam-4711-0.tmp", "half a lev");
    const std::vector others{scratch.write("notes.tmp", "mine"), scratch.write(".moonbeam-notes.tmp", "mine"),
                             scratch.write(".moonbeam-1-0.tmp.json", "mine"),
                             scratch.write(".moonbeam-2-0.tmp/inside", "mine")};
    REQUIRE(write_file(scratch / "level.json", "new"));
    CHECK_FALSE(std::filesystem::exists(left));
    for (const auto& other : others) CHECK(scratch.read(other) == "mine");
}

TEST_CASE("saves on two threads leave each other's temporary files alone") {
    const Scratch scratch;
    std::atomic<int> failures = 0;
    const auto save_often = [&](const char* name) {
        for (int i = 0; i < 50; ++i) failures += write_file(scratch / name, "text") ? 0 : 1;
    };
    std::thread other(save_often, "one.json");
    save_often("two.json");
    other.join();
    CHECK(failures == 0);
}

}  // namespace
}  // namespace moonbeam::test
