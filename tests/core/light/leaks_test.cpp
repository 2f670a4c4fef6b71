#include <doctest/doctest.h>

#include "tests/core/light/beams.hpp"
#include "tests/support/rooms.hpp"

namespace moonbeam::test {
namespace {

constexpr Vec2 room_centre{500, 500};

// Star-shaped about the centre, so some joints point inwards.
std::vector<Vec2> room_corners(Random& random, std::size_t count) {
    std::vector<Vec2> corners;
    for (std::size_t i = 0; i < count; ++i) {
        const double angle =
            360 * (static_cast<double>(i) + random.between(0, 0.4)) / static_cast<double>(count);
        corners.push_back(room_centre + direction_of(angle) * random.between(200, 480));
    }
    return corners;
}

// Each piece is given by its centre, angle and length, so that its ends meet the next only up to rounding.
std::vector<Object> room_of_pieces(const Outline& room) {
    std::vector<Object> pieces;
    for (std::size_t i = 0; i < room.edge_count(); ++i) {
        const Segment edge = room.edge(i);
        pieces.push_back(mirror("m" + std::to_string(i), tidy(lerp(edge.a, edge.b, 0.5)),
                                tidy(heading_of(edge.a - edge.b)), tidy(length(edge))));
    }
    return pieces;
}

struct LeakCount {
    std::size_t beams = 0;
    std::size_t escaped = 0;
    std::size_t cornered = 0;
};

LeakCount shine_at_joints(bool separate_pieces) {
    Random random(separate_pieces ? 4 : 5);
    LeakCount count;
    for (std::size_t room = 0; room < 100; ++room) {
        const Outline outline{room_corners(random, room % 2 == 0 ? 7 : 5 + room % 11), true};
        Level level =
            level_of(separate_pieces ? room_of_pieces(outline)
                                     : std::vector{chain("room", Mirror{true}, outline.points, true)});
        for (int i = 0; i < 1000; ++i) {
            // Dead on, or off by anything from far below the touch distance to far above it.
            const double off = i % 4 == 0 ? 0 : std::pow(10.0, random.between(-12, -3));
            const Vec2 target = outline.points[random.below(outline.points.size())] +
                                direction_of(random.between(0, 360)) * off;
            const Vec2 from = room_centre + random.point(-50, 50);
            level.objects.add(light(std::to_string(i), from, heading_of(target - from)));
        }
        const Trace trace = trace_light(level, {.bounces_per_light = 12});
        REQUIRE(trace.legs == trace_light(Scene(level, Indexing::none), {.bounces_per_light = 12}).legs);
        for (const Beam& beam : trace.beams) {
            const Leg& last = trace.legs_of(beam).back();
            // A beam that grazes a joint may be absorbed there; anywhere else it has met a mirror from
            // outside.
            const bool at_joint =
                std::ranges::any_of(outline.points, [&](Vec2 joint) { return touches(joint, last.to); });
            ++count.beams;
            count.cornered += last.event == Event::corner ? 1 : 0;
            count.escaped += last.event == Event::edge || (last.event == Event::absorb && !at_joint) ? 1 : 0;
        }
    }
    return count;
}

}  // namespace

TEST_CASE("none of 100000 beams aimed at the joints of closed mirror rooms escapes") {
    for (const bool separate_pieces : {false, true}) {
        CAPTURE(separate_pieces);
        const LeakCount count = shine_at_joints(separate_pieces);
        CHECK(count.beams == 100'000);
        CHECK(count.escaped == 0);
        CHECK(count.cornered > 50'000);
        CHECK(count.cornered < 90'000);
    }
}

TEST_CASE("closed rooms of segments and arcs leak nothing at any joint or size or place") {
    Escapes count;
    for (std::uint32_t room = 0; room < 2 * room_varieties; ++room) {
        CAPTURE(room);
        shine_in_room(room, 250, count, [](const Level& level) {
            REQUIRE(trace_light(level, {.bounces_per_light = 4}).legs ==
                    trace_light(Scene(level, Indexing::none), {.bounces_per_light = 4}).legs);
        });
        REQUIRE(count.escaped == 0);
    }
    // Stopping every beam at every joint would leak nothing either.
    CHECK(count.went_on > count.beams / 2);
}

TEST_CASE("a beam that grazes a bulging wall just before a joint stays in") {
    Escapes count;
    for (const std::uint32_t room : {1492U, 3216U, 4271U, 9457U}) shine_in_room(room, 1000, count);
    CHECK(count.escaped == 0);
}

TEST_CASE("a beam that lands on or beside a smooth joint is reflected once") {
    // Each runs along y = 400 at the joint, which is at (600, 400).
    const std::vector<Object> before{mirror("before", {500, 400}, 180, 200),
                                     arc("before", Mirror{}, {600, 500}, 100, 225, 90),
                                     arc("before", Mirror{true}, {600, 300}, 100, 135, 90)};
    const std::vector<Object> after{mirror("after", {625, 400}, 180, 50),
                                    arc("after", Mirror{}, {600, 600}, 200, 280, 20),
                                    arc("after", Mirror{true}, {600, 350}, 50, 45, 90)};
    for (const Object& first : before) {
        for (const Object& second : after) {
            for (int tenths = -100; tenths <= 100; ++tenths) {
                CAPTURE(tenths);
                const double miss = tenths * touch_distance / 10;
                const std::vector<Leg> path = legs({light("l", {570 + miss, 430}, -45), first, second});
                REQUIRE(path.size() == 2);
                REQUIRE(near(path[1].to, {1000, 800}, 1e-3));
            }
        }
    }
}

}  // namespace moonbeam::test
