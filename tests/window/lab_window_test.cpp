#include <doctest/doctest.h>

#include "editor/captures/panels/capture_panels.hpp"
#include "editor/lab/lab.hpp"
#include "editor/lab/panels/lab_panels.hpp"
#include "tests/rigs/window_rig.hpp"

namespace moonbeam::test {
namespace {

Vec2 lab_pixel(const WindowRig& rig, Vec2 point) {
    const Bounds canvas = ui::lay_out_lab(rig.layout(), 1).canvas;
    return canvas.min + editor::lab_view(canvas.size(), 1).to_pixels(point);
}

TEST_CASE("score in the Lab's bucket") {
    WindowRig rig;
    rig.launch({"lab", "7"});
    REQUIRE(rig.shows("Score 0"));
    // 1.4 s of flight at (336, -666) ends in the middle of the mouth.
    rig.drag(lab_pixel(rig, {120, 480}), lab_pixel(rig, {204, 313.5}));
    CHECK(rig.shows("Score 1"));
}

TEST_CASE("hit an enemy in the Lab's shooter") {
    WindowRig rig;
    rig.launch({"lab", "8"});
    REQUIRE(rig.shows("Hits 0"));
    rig.click(lab_pixel(rig, {180, 600}));
    CHECK(rig.shows("Hits 1"));
}

TEST_CASE("click a capture's finding and take it to the Lab") {
    WindowRig rig;
    rig.launch({MOONBEAM_LEVELS "/captures/box2d-tunnel.jsonl"});
    REQUIRE(rig.shows("frame 0"));
    const Vec2 first_finding = ui::lay_out_capture(rig.layout(), 1).left.min + Vec2{60, 45};
    CHECK(eventually([&] {
        rig.click(first_finding);
        return mentions(rig.title(), "frame 11");
    }));
    rig.keys({"l"});
    CHECK(rig.shows("Lab: Your own shapes"));
}

}  // namespace
}  // namespace moonbeam::test
