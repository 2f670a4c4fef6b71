#include <doctest/doctest.h>

#include "core/solve/analysis.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

// Either mirror can take either corner on the one way round the post.
Level with_second_mirror(const Mirror& options) {
    const PlayerRights rights{.grid = 40, .tray = true};
    Object second = with_rights(mirror("b", {}, 45, 30), rights);
    second.kind = options;
    Level level =
        level_of({light("moon", {40, 40}), with_rights(mirror("a", {}, 45, 30, true), rights), second,
                  box("post", Wall{}, {120, 40}, {40, 40}), box("home", House{}, {240, 120}, {20, 20})},
                 {280, 160});
    level.solution = {{"b", Vec2{80, 120}}, {"a", Vec2{80, 40}}};
    return level;
}

TEST_CASE("pieces that differ only in a look stand in for each other") {
    const Analysis analysis =
        analyse(with_second_mirror({.two_sided = true, .water = true}), {.work = 20'000});
    REQUIRE(analysis.intended_is_stored);
    CHECK(analysis.shortcuts.empty());
    CHECK(analysis.is_proved);

    CHECK(Puzzle(with_second_mirror({.two_sided = false, .water = true})).twins_of(1).size() == 1);
}

}  // namespace
}  // namespace moonbeam::test
