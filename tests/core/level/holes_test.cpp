#include "tests/support/holes.hpp"

#include <doctest/doctest.h>

#include <numbers>

#include "core/capture/auditor.hpp"
#include "core/capture/bodies_recorder.hpp"
#include "core/check/check.hpp"
#include "core/collision/outlines/overlap.hpp"
#include "core/collision/outlines/ring_fault.hpp"
#include "core/collision/shape_cast.hpp"
#include "core/game/legal_moves.hpp"
#include "core/io/level_file.hpp"
#include "core/level/placement.hpp"
#include "core/level/prefabs.hpp"
#include "tests/core/light/beams.hpp"
#include "tests/support/captures.hpp"
#include "tests/support/dressed_levels.hpp"

namespace moonbeam::test {
namespace {

// The frame with its outline and its hole running each way round.
std::vector<Object> frames_of_each_winding(const Kind& kind) {
    std::vector<Object> frames(4, square_frame("frame", kind));
    for (const std::size_t i : {1U, 3U}) std::ranges::reverse(std::get<PathShape>(frames[i].shape).points);
    for (const std::size_t i : {2U, 3U}) std::ranges::reverse(std::get<PathShape>(frames[i].shape).holes[0]);
    return frames;
}

std::vector<Problem> problems_of_holes(Holes holes) {
    Level level = corner_puzzle();
    Object rock = with_holes(chain("rock", Wall{}, rectangle({0, 0}, {100, 100}), true), std::move(holes));
    rock.position = {20, 420};
    level.objects.add(rock);
    return check_level(level);
}

LoadedLevel level_with_polygon_keys(const std::string& keys) {
    return parse_level(R"({"format": "moonbeam-level", "version": 1, "size": [100, 100], "objects": [
        {"id": "a", "type": "wall", "points": [[0, 0], [90, 0], [0, 90]], )" +
                           keys + "}]}",
                       "")
        .value();
}

TEST_CASE("what is in a hole is outside the shape") {
    for (const Object& frame : frames_of_each_winding(Wall{})) {
        const Outline outline = outline_of(frame);
        CHECK(encloses(outline, {150, 300}));
        CHECK_FALSE(encloses(outline, {300, 300}));
        CHECK(distance(outline, {300, 280}) == 80);
        CHECK(area_of(outline) == 400 * 400 - 200 * 200);
        const CastHit hit = cast_ray({300, 300}, {200, 200}, outline).value();
        CHECK(hit.point == Vec2{400, 400});
        CHECK(hit.fraction == 0.5);
    }
}

TEST_CASE("glass with a hole bends light by Snell's law at each of its four faces") {
    constexpr double heading = 12;
    const double inside =
        std::asin(std::sin(heading * std::numbers::pi / 180) / 1.5) * 180 / std::numbers::pi;
    for (const Object& frame : frames_of_each_winding(Glass{1.5, 0})) {
        const std::vector<Leg> path = legs({light("l", {50, 250}, heading), frame});
        REQUIRE(path.size() == 5);
        for (std::size_t i = 0; i < path.size(); ++i)
            CHECK(path[i].heading_in() == doctest::Approx(i % 2 == 0 ? heading : inside));
        // A light in the hole starts in air.
        CHECK(legs({light("l", {300, 300}, heading), frame})[1].heading_in() == doctest::Approx(inside));
    }
}

TEST_CASE("a mirror's front faces into its hole") {
    for (const Object& frame : frames_of_each_winding(Mirror{})) {
        const std::vector<Leg> path = legs({light("l", {300, 250}, 45), frame});
        REQUIRE(path.size() >= 4);
        CHECK(near(path[0].to, {400, 350}));
        CHECK(near(path[1].to, {350, 400}));
        CHECK(near(path[2].to, {200, 250}));
        CHECK(story({light("l", {150, 300}), frame}) == "absorb frame");
    }
}

TEST_CASE("a ball bounces within a hole, and its recording passes the audit") {
    Level level = level_of({ball("b", {300, 300}, 10, {120, 0}), square_frame("frame", Wall{})});
    Game game(level);
    game.run(60);
    CHECK(near(game.level().objects[0].position, {360, 300}, 1e-5));

    level.gravity = {0, 600};
    level.objects.set(0, std::make_shared<const Object>(ball("b", {300, 300}, 10, {120, 0}, 0)));
    Game falling(level);
    BodiesRecorder recorder;
    for (; falling.tick() < 90; falling.run()) recorder.record(falling);
    const Capture capture = std::move(recorder).finish();
    CHECK(audit_of(capture).contacts > 0);
    CHECK(audit_of(capture).findings.empty());
}

TEST_CASE("a piece may lie in a hole, but not across its side") {
    for (const Object& frame : frames_of_each_winding(Wall{})) {
        const auto fits = [&](const Object& piece) { return !placement_fault(level_of({piece, frame}), 0); };
        CHECK(fits(mirror("m", {300, 300}, 30)));
        CHECK(fits(circle("c", Mirror{}, {300, 300}, 100)));
        CHECK(fits(box("plug", Mirror{}, {300, 300}, {200, 200})));
        CHECK_FALSE(fits(mirror("m", {380, 300}, 0)));
        CHECK_FALSE(fits(mirror("m", {150, 300}, 90)));
        CHECK_FALSE(fits(circle("c", Mirror{}, {300, 300}, 101)));
        CHECK_FALSE(fits(box("lid", Mirror{}, {300, 300}, {400, 400})));
        CHECK_FALSE(fits(square_frame("twin", Mirror{})));
        CHECK(intrudes(outline_of(frame), outline_of(wall("w", {300, 300}, {450, 300}))));
    }
}

TEST_CASE("a shape in a hole collides with its sides, at any angle") {
    for (const double angle : {0.0, 17.0, 45.0, 90.0}) {
        Object frame = square_frame("frame", Wall{});
        frame.angle = angle;
        const Collider solid = Collider::of(outline_of(frame)).value();
        double area = 0;
        for (std::size_t part = 0; part < solid.part_count(); ++part)
            area += signed_area(solid.part(part).points);
        CHECK(area == doctest::Approx(120'000));
        CHECK(distance(solid, Collider::circle(to_level(frame, {300, 320}), 10)) == doctest::Approx(70));
        const Collision pressed = collide(solid, Collider::circle(to_level(frame, {395, 300}), 10));
        CHECK(pressed.depth == doctest::Approx(5));
        CHECK(near(pressed.normal, direction_of(angle + 180), 1e-6));
    }
    const Object stray = with_holes(square_frame("frame", Wall{}), {rectangle({450, 200}, {550, 300})});
    CHECK(Collider::of(outline_of(stray)).error().cause == PolygonFault::Cause::bad_hole);
}

TEST_CASE("holes follow a flip, a turn and a scaling") {
    const Object rock = with_holes(chain("rock", Wall{}, rectangle({0, 0}, {100, 100}), true),
                                   {rectangle({10, 20}, {30, 50})});
    const Placement placement{{500, 500}, 30, 2, true};
    const Outline outline = outline_of(placed(rock, placement));
    CHECK(area_of(outline) == doctest::Approx(4 * (100 * 100 - 20 * 30)));
    CHECK_FALSE(encloses(outline, placed(Vec2{28, 48}, placement)));
    CHECK(encloses(outline, placed(Vec2{32, 48}, placement)));
}

TEST_CASE("check names a bad hole, and its fix removes that one") {
    const std::vector<Vec2> good = rectangle({10, 10}, {30, 30});
    const std::vector<std::pair<std::vector<Vec2>, std::string>> cases{
        {rectangle({90, 40}, {110, 60}), "hole 2 crosses or runs along the outline"},
        {rectangle({80, 40}, {100, 60}), "hole 2 crosses or runs along the outline"},
        {rectangle({20, 20}, {40, 40}), "hole 2 crosses or runs along hole 1"},
        {rectangle({110, 40}, {130, 60}), "hole 2 lies outside the outline"},
        {rectangle({-10, -10}, {110, 110}), "hole 2 lies outside the outline"},
        {rectangle({15, 15}, {20, 20}), "hole 2 overlaps hole 1"},
        {rectangle({5, 5}, {90, 90}), "hole 2 overlaps hole 1"},
        {{{50, 50}, {60, 60}, {60, 50}, {50, 60}}, "hole 2 crosses itself"},
        {{{50, 50}, {60, 50}, {70, 50}}, "hole 2 has no area"}};
    for (const auto& [hole, words] : cases) {
        const std::vector<Problem> problems = problems_of_holes({good, hole});
        REQUIRE(problems.size() == 1);
        CHECK_MESSAGE(problems[0].message.starts_with(words), problems[0].message);
        CHECK(problems[0].object == "rock");
        Level level = corner_puzzle();
        level.objects.add(
            with_holes(chain("rock", Wall{}, rectangle({0, 0}, {100, 100}), true), {good, hole}));
        problems[0].fix.value().apply(level);
        CHECK(std::get<PathShape>(level.objects.find("rock")->shape).holes == Holes{good});
    }
    // Rings may touch at points.
    CHECK(problems_of_holes({good, rectangle({30, 30}, {50, 50}), {{100, 50}, {80, 40}, {80, 60}}}).empty());
    const Outline bay{{{0, 0}, {40, 0}, {40, 80}, {60, 80}, {60, 0}, {100, 0}, {100, 100}, {0, 100}}, true};
    const Object in_the_bay =
        with_holes(chain("u", Wall{}, bay.points, true), {rectangle({45, 10}, {55, 20})});
    CHECK(find_ring_fault(outline_of(in_the_bay)).value().cause == RingFault::Cause::outside);
}

TEST_CASE("holes are written only where there are some, and are read back") {
    const Level level = level_of({square_frame("frame", Glass{})});
    CHECK(parse_level(level_text(level), "").value().level == level);
    CHECK_FALSE(mentions(level_text(level_of({chain("c", Wall{}, rectangle({}, {9, 9}), true)})), "holes"));
}

TEST_CASE("a copy with points of its own keeps its own holes when its prefab changes") {
    const Object solid = chain("rock", Wall{}, rectangle({100, 100}, {500, 500}), true);
    const Object smaller = chain("rock", Wall{}, rectangle({100, 100}, {150, 150}), true);
    const Object frame = square_frame("rock", Wall{});
    CHECK(merged(solid, solid, frame, solid) == frame);
    CHECK(merged(solid, smaller, frame, smaller) == smaller);
    CHECK(merged(solid, frame, smaller, frame) == frame);
}

TEST_CASE("a copy may do without the holes of its prefab") {
    const Level level =
        level_in(level_file_with(R"("prefabs": [{"name": "p", "objects": [{"id": "a", "type": "wall",
        "points": [[0, 0], [90, 0], [0, 90]], "closed": true, "holes": [[[9, 9], [30, 9], [9, 30]]]}]}],
        "objects": [{"id": "c", "prefab": "p", "scale": 2}, {"id": "d", "prefab": "p", "overrides": {"a": {"holes": null}}}])"));
    CHECK(area_of(outline_of(level.objects[0])) == 2 * (90 * 90 - 21 * 21));
    CHECK(area_of(outline_of(level.objects[1])) == 90 * 90 / 2);
    CHECK(level_in(level_text(level)) == level);
}

TEST_CASE("a file that uses the key \"holes\" for something else opens, and keeps it") {
    for (const std::string value :
         {"18", R"("three")", "[[10, 20], [30, 40]]", "[[[10, 20], [30, 40]]]", R"({"par": 3})"}) {
        const LoadedLevel loaded = level_with_polygon_keys(R"("closed": true, "holes": )" + value);
        CHECK(loaded.warnings.size() == 1);
        CHECK_FALSE(outline_of(loaded.level.objects[0]).has_holes());
        CHECK(mentions(level_text(loaded.level), R"("holes": )" + value));
    }
}

}  // namespace
}  // namespace moonbeam::test
