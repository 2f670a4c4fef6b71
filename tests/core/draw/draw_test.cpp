#include <doctest/doctest.h>

#include "core/draw/object_art.hpp"
#include "core/draw/scene_art.hpp"
#include "core/draw/theme.hpp"
#include "core/light/tracer.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

DisplayList picture_of(const Level& level, const View& view) {
    DisplayList list;
    Sketch sketch(list, view);
    draw_scene(sketch, level, trace_light(level), {.grid = 20});
    return list;
}

}  // namespace

TEST_CASE("a mirror's backing is drawn behind its front") {
    const DisplayList list = picture_of(level_of({mirror("m", {400, 300}, 0)}), {});
    std::size_t backing = 0;
    for (const Command& command : list.commands) {
        if (command.color != theme::mirror_back) continue;
        ++backing;
        for (const Vec2 point : list.points_of(command)) CHECK(point.y > 300);
    }
    CHECK(backing > 3);
}

TEST_CASE("at a phone's zoom a small checkpoint is a star and a small round wall is round") {
    const auto corners_of_fills = [](const Object& object) {
        DisplayList list;
        const View view{.centre = object.position, .zoom = 1.0 / 3};
        Sketch sketch(list, view);
        draw_object(sketch, object);
        std::vector<std::uint32_t> corners;
        for (const Command& command : list.commands) {
            if (command.primitive == Primitive::convex || command.primitive == Primitive::polygon)
                corners.push_back(command.point_count);
        }
        return corners;
    };
    CHECK(corners_of_fills(circle("star", Checkpoint{}, {400, 300}, 12)) == std::vector<std::uint32_t>{10});
    CHECK(corners_of_fills(circle("rock", Wall{}, {400, 300}, 12)).at(0) > 6);
}

TEST_CASE("a picture stays small and near the screen at any zoom") {
    Random random(12);
    const Level level = random_level(random, 40, false);
    for (const double zoom : {1e-4, 1.0, 1e3, 1e7}) {
        const DisplayList list =
            picture_of(level, {.centre = outline_of(level.objects[1]).points.front(), .zoom = zoom});
        CHECK(list.commands.size() < 20'000);
        CHECK(Bounds{{}, {}}.grown(2e5).contains(bounds_of(list.points)));
    }
}

}  // namespace moonbeam::test
