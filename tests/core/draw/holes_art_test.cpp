#include <doctest/doctest.h>

#include "core/collision/polygon.hpp"
#include "core/draw/object_art.hpp"
#include "tests/support/holes.hpp"

namespace moonbeam::test {
namespace {

// By the even-odd rule, as every painter does it.
bool is_filled_at(const DisplayList& list, Vec2 pixel) {
    return std::ranges::any_of(list.commands, [&](const Command& command) {
        bool inside = false;
        list.for_each_ring(command, [&](std::span<const Vec2> ring) {
            inside = inside != (side_of_polygon(ring, pixel) == Side::inside);
        });
        return inside && (command.primitive == Primitive::polygon || command.primitive == Primitive::convex);
    });
}

TEST_CASE("no kind fills its hole, however near the view is") {
    for (const Kind& kind : std::vector<Kind>{Wall{}, Wall{.cloud = true}, Mirror{}, Mirror{.water = true},
                                              Glass{}, Filter{}, Splitter{}, Gate{}, Zone{}, Switch{}}) {
        for (const double zoom : {1.0, 40.0}) {
            CAPTURE(name_of(kind));
            View view;
            view.centre = {200, 370};
            view.zoom = zoom;
            DisplayList list;
            Sketch sketch(list, view);
            draw_object(sketch, square_frame("frame", kind));
            CHECK(is_filled_at(list, view.to_pixels({197, 370})));
            CHECK_FALSE(is_filled_at(list, view.to_pixels({203, 370})));
        }
    }
}

}  // namespace
}  // namespace moonbeam::test
