#include <doctest/doctest.h>

#include "tests/core/light/beams.hpp"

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

// Every other side is an arc that bulges out or in.
std::vector<Object> room_with_arcs(const Outline& room, Random& random) {
    std::vector<Object> pieces = room_of_pieces(room);
    for (std::size_t i = 0; i < pieces.size(); i += 2) {
        const Segment edge = room.edge(i);
        const double sweep = random.between(5, 40);
        const Vec2 half = direction_of(sweep / 2);
        const Vec2 bulge = left_of(normalized(edge.b - edge.a)) * (i % 4 == 0 ? 1 : -1);
        const double radius = length(edge) / 2 / half.y;
        pieces[i] = arc(pieces[i].id, Mirror{true}, lerp(edge.a, edge.b, 0.5) - bulge * (radius * half.x),
                        radius, heading_of(bulge), sweep);
    }
    return pieces;
}

TEST_CASE("closed rooms of arcs and segments leak nothing") {
    Random random(21);
    std::size_t cornered = 0;
    for (std::size_t room = 0; room < 40; ++room) {
        const Outline outline{room_corners(random, 5 + room % 4), true};
        Level level = level_of(room_with_arcs(outline, random));
        for (int i = 0; i < 500; ++i) {
            const Vec2 target =
                outline.points[random.below(outline.points.size())] +
                direction_of(random.between(0, 360)) * std::pow(10.0, random.between(-12, -3));
            const Vec2 from = room_centre + random.point(-10, 10);
            level.objects.add(light(std::to_string(i), from, heading_of(target - from)));
        }
        const Trace trace = trace_light(level, {.bounces_per_light = 12});
        REQUIRE(std::ranges::count(trace.legs, Event::edge, &Leg::event) == 0);
        cornered += static_cast<std::size_t>(std::ranges::count(trace.legs, Event::corner, &Leg::event));
    }
    CHECK(cornered > 8000);
}

}  // namespace moonbeam::test
