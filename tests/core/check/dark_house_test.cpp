#include "core/check/dark_house.hpp"

#include <doctest/doctest.h>

#include "core/light/tracer.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

// A beam runs along y = 100 towards a house, which is the first object.
DarkReason reason_past(std::vector<Object> objects) {
    objects.insert(objects.begin(), {house("home", {700, 100}), light("l", {100, 100})});
    const Scene scene(level_of(objects));
    return why_dark(scene, trace_light(scene), 0).value();
}

}  // namespace

TEST_CASE("a piece is blamed for a dark house only if the house is lit without it") {
    const Object vane = mirror("vane", {300, 100}, 45, 80, true);
    const Object passing = light("passing", {100, 40});
    for (const Object& behind :
         {wall("w", {500, 60}, {500, 200}), wall("w", {800, 60}, {800, 200}),
          wall("w", {500, 150}, {500, 200}), mirror("w", {500, 100}, 45, 80, true),
          box("w", Glass{}, {500, 100}, {40, 40}), circle("w", Glass{}, {500, 130}, 40),
          chain("w", Splitter{}, {{480, 80}, {520, 120}})}) {
        CAPTURE(behind.position);
        const Trace without =
            trace_light(level_of({house("home", {700, 100}), light("l", {100, 100}), behind}));
        const DarkReason reason = reason_past({vane, behind, passing});
        CHECK(mentions(reason.text, "\"vane\" turns it away") == without.all_houses_lit());
        CHECK(mentions(reason.text, "misses it by 30 units") != without.all_houses_lit());
    }
}

TEST_CASE("a dark house names a thick wall alone but both of two walls") {
    const Object block = box("block", Wall{}, {300, 100}, {100, 100});
    CHECK(reason_past({block}).text ==
          "A beam is heading for it, but the wall \"block\" blocks it at (250, 100).");
    CHECK(
        reason_past({block, wall("fence", {500, 0}, {500, 200})}).text ==
        "A beam is heading for it, but the wall \"block\" blocks it at (250, 100), and the wall \"fence\" is "
        "in the way too.");
}

}  // namespace moonbeam::test
