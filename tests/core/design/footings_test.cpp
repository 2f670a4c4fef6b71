#include <doctest/doctest.h>

#include "core/check/check.hpp"
#include "core/design/repair/harden.hpp"
#include "tests/support/holes.hpp"

namespace moonbeam::test {
namespace {

// The light comes so low to the house's side that new ground cannot have a terrace there.
Level bare_valley() {
    Level level =
        level_of({light("light", {80, 80}), box("home", House{}, {860, 420}, {80, 80})}, {960, 540});
    const std::array<std::tuple<Vec2, double, double>, 3> mirrors{{{{340, 80}, 282.534291411, 217.534291411},
                                                                   {{420, 380}, 298.973743213, 13.973743213},
                                                                   {{680, 100}, 236.76057503, 186.76057503}}};
    for (const auto& [place, start, solved] : mirrors) {
        const std::string id = "mirror" + std::to_string(level.solution.size());
        level.objects.add(with_rights(mirror(id, place, start), {.rotate = true}));
        level.solution.push_back({id, {}, solved});
    }
    return level;
}

bool is_held_up(const Level& level) {
    const Bounds home = bounds_of(*level.objects.find("home"));
    return std::ranges::any_of(level.objects, [&](const Object& wall) {
        const auto holds = [&](double share) {
            return encloses(outline_of(wall), {std::lerp(home.min.x, home.max.x, share), home.max.y + 0.01});
        };
        return wall.is<Wall>() && holds(0.3) && holds(0.5) && holds(0.7);
    });
}

TEST_CASE("a repair that lays ground stands the house on it") {
    bool has_ground = false;
    const auto lays_ground = [](const Repair& repair) {
        return repair.level.objects.find("ground1") != nullptr;
    };
    const Hardening hardening =
        harden(bare_valley(), {.threads = 1, .keep_going = [&](std::size_t) { return !has_ground; }},
               [&](const Hardening& early) { has_ground = std::ranges::any_of(early.repairs, lays_ground); });
    REQUIRE(has_ground);
    CHECK(is_held_up(std::ranges::find_if(hardening.repairs, lays_ground)->level));
}

TEST_CASE("a house that hovers gets a footing, unless it is too high") {
    Level level = bare_valley();
    level.objects.add(
        chain("slope", Wall{}, {{700, 490}, {850, 466}, {960, 462}, {960, 540}, {700, 540}}, true));
    Meter meter({.threads = 1});
    CHECK_FALSE(is_held_up(level));
    CHECK_FALSE(with_footings({level}, 0.05, meter));
    const Level footed = with_footings({level}, 0.25, meter).value().level;
    CHECK(is_held_up(footed));
    CHECK(footed.objects.size() == level.objects.size());
    CHECK(check_level(footed).empty());
    CHECK_FALSE(with_footings({footed}, 0.25, meter));
}

}  // namespace
}  // namespace moonbeam::test
