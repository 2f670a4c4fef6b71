#include <doctest/doctest.h>

#include "core/check/check.hpp"
#include "core/collision/outlines/ring_fault.hpp"
#include "core/io/level_file.hpp"
#include "core/light/tracer.hpp"
#include "editor/level/edits/reshape.hpp"
#include "editor/level/edits/terrain.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/holes.hpp"

namespace moonbeam::test {
namespace {

const Holes& holes_in(const Object& object) {
    return std::get<PathShape>(object.shape).holes;
}

bool is_sound(const Level& level) {
    return std::ranges::none_of(
        level.objects, [](const Object& object) { return find_ring_fault(outline_of(object)).has_value(); });
}

Level random_boxes(Random& random) {
    std::vector<Object> boxes{square_frame("frame", Wall{})};
    for (int i = 0; i < 5; ++i) {
        const auto on_grid = [&](std::size_t least, std::size_t count) {
            return Vec2{static_cast<double>(least + random.below(count)),
                        static_cast<double>(least + random.below(count))} *
                   50;
        };
        boxes.push_back(box("box" + std::to_string(i), Wall{}, on_grid(2, 10), on_grid(1, 5),
                            i < 3 ? 0 : random.between(0, 90)));
    }
    return level_of(boxes);
}

// The edits that make sound shapes by themselves, with no door to refuse them.
void edit_terrain_at_random(Level& level, Random& random) {
    const std::array line{random.point(50, 600), random.point(50, 600), random.point(50, 600)};
    const Area brush = editor::stroke_area(std::span(line).first(1 + random.below(3)), random.between(2, 50));
    const Vec2 cell{std::round(line[0].x / 50) * 50 + 25, std::round(line[0].y / 50) * 50 + 25};
    editor::Indices some;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        if (random.below(2) == 0) some.push_back(i);
    }
    switch (random.below(7)) {
        case 0: return editor::paint_ground(level, brush, "");
        case 1: return editor::erase_ground(level, brush);
        case 2: return editor::paint_ground(level, editor::cell_area(std::array{cell}, 50), "");
        case 3: return editor::erase_ground(level, editor::cell_area(std::array{cell}, 50));
        case 4: editor::unite_shapes(level, some); return;
        case 5: editor::subtract_shapes(level, some); return;
        default:
            for (const std::size_t i : some)
                level.objects.edit(i, [&](Object& object) { editor::smooth_shape(object, level.bounds()); });
    }
}

void edit_by_hand_at_random(EditorRig& rig, Random& random) {
    const std::size_t index = random.below(rig.level().objects.size());
    const Outline outline = outline_of(rig.level().objects[index]);
    const std::size_t corner = random.below(outline.corner_count());
    const Segment edge = outline.edge(corner);
    rig.tab().edited().select({index});
    switch (random.below(5)) {
        case 0: return rig.drag(edge.a, edge.a + random.point(-150, 150));
        case 1: return rig.drag(lerp(edge.a, edge.b, 0.5), edge.a + random.point(-150, 150));
        case 2: rig.tab().edited().selected_vertex = corner; return rig.key("Delete");
        case 3: return rig.key(std::array{"X", "Y", "B"}.at(random.below(3)));
        default:
            rig.tab().edit_objects("Turn", {index}, true,
                                   [&](Object& object) { object.angle += random.between(0, 90); });
    }
}

TEST_CASE("no edit makes a level of sound shapes unsound") {
    std::size_t holes_seen = 0;
    for (std::uint32_t seed = 0; seed < (under_sanitizer ? 3 : 12); ++seed) {
        CAPTURE(seed);
        Random random(seed);
        EditorRig rig(random_boxes(random));
        for (int step = 0; step < 30 && !rig.level().objects.empty(); ++step) {
            CAPTURE(step);
            if (step % 2 == 0) {
                edit_by_hand_at_random(rig, random);
            } else {
                Level level = rig.level();
                edit_terrain_at_random(level, random);
                REQUIRE(is_sound(level));
                rig.tab().edit("Terrain", [&](Level& edited) { edited = level; });
            }
            REQUIRE(is_sound(rig.level()));
            for (const Object& object : rig.level().objects)
                holes_seen += outline_of(object).ring_count() - 1;
        }
        const Level reopened = parse_level(level_text(rig.level()), "").value().level;
        for (const Problem& problem : check_level(reopened))
            CHECK_MESSAGE(problem.severity == Severity::warning, problem.message);
    }
    CHECK(holes_seen > 0);
}

TEST_CASE("light passes under a hole that was cut out of glass as if it were not there") {
    const Object slab = box("slab", Glass{}, {480, 270}, {400, 200});
    const Object sun = light("sun", {250, 335}, 2);
    Level level = level_of({slab, box("cutter", Wall{}, {380, 270}, {60, 60}), sun});
    editor::subtract_shapes(level, {0, 1});
    CHECK(holes_in(level.objects[0]).size() == 1);
    const std::vector<Leg> cut = trace_light(level).legs;
    const std::vector<Leg> whole = trace_light(level_of({slab, sun})).legs;
    CHECK(std::ranges::equal(cut, whole,
                             [](const Leg& one, const Leg& other) { return near(one.to, other.to); }));
}

TEST_CASE("an edit turns the slit of an older level into a hole") {
    const Object slit = chain("rock", Wall{},
                              {{500, 500},
                               {298.204, 500},
                               {298.254, 450},
                               {298.204, 400},
                               {400, 400},
                               {400, 200},
                               {200, 200},
                               {200, 400},
                               {298.2, 400},
                               {298.25, 450},
                               {298.2, 500},
                               {100, 500},
                               {100, 100},
                               {500, 100}},
                              true);
    Level level = level_of({slit});
    editor::erase_ground(level, editor::cell_area(std::array{Vec2{500, 100}}, 20));
    CHECK(area_of(outline_of(level.objects[0])) == 400 * 400 - 200 * 200 - 100);
    CHECK(outline_of(level.objects[0]).corner_count() == 10);
    Object smoothed = slit;
    editor::smooth_shape(smoothed, level.bounds());
    CHECK(holes_in(smoothed).size() == 1);
}

TEST_CASE("a hole is picked through, and its points are moved, added and removed") {
    EditorRig rig(level_of({square_frame("frame", Wall{})}));
    rig.click({300, 300});
    CHECK(rig.selected_ids().empty());
    rig.click({150, 300});
    rig.drag({200, 200}, {240, 220});
    CHECK(holes_in(rig.newest()) == Holes{{{240, 220}, {400, 200}, {400, 400}, {200, 400}}});
    rig.key("Ctrl+Z");
    // Each side in turn, since the last edge of a ring is numbered next to the first of another.
    for (const Vec2 way : {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        rig.drag(Vec2{300, 300} + way * 100, Vec2{300, 300} + way * 140);
        CHECK(area_of(outline_of(rig.newest())) == 120'000 - 4000);
        rig.key("Delete");
        CHECK(area_of(outline_of(rig.newest())) == 120'000);
    }
    for (const Vec2 corner : {Vec2{200, 200}, {400, 400}}) {
        rig.click(corner);
        rig.key("Delete");
    }
    CHECK(holes_in(rig.newest()).empty());
}

TEST_CASE("an edit that would spoil a shape is refused, and says why") {
    const Level level = level_of(
        {square_frame("frame", Wall{}), chain("crate", Crate{}, rectangle({600, 200}, {800, 400}), true)});
    EditorRig rig(level);
    const auto was_refused = [&](std::string_view words) {
        rig.whole.update(rig.now += 0.02);
        return rig.level().objects == level.objects && rig.shell.notice &&
               mentions(rig.shell.notice->text, words);
    };
    rig.click({150, 300});
    rig.drag({400, 400}, {560, 400});
    CHECK(was_refused(R"(a hole of "frame" would not lie within its outline)"));
    rig.click({700, 300});
    rig.drag({800, 400}, {640, 240});
    CHECK(was_refused("needs a convex shape"));
}

TEST_CASE("a polygon that crosses itself cannot be finished until its last point is taken back") {
    EditorRig rig(level_of({}));
    rig.key("W");
    rig.key("4");
    for (const Vec2 point : {Vec2{100, 100}, {300, 300}, {300, 100}, {100, 300}}) rig.click(point);
    rig.key("Enter");
    REQUIRE(rig.tab().gesture);
    CHECK(mentions(rig.tab().gesture->hint(), "would cross itself"));
    rig.key("Backspace");
    rig.key("Enter");
    CHECK(area_of(outline_of(rig.newest())) == 20'000);
}

TEST_CASE("smoothing leaves a corner whose cut would break into a hole") {
    Object rock = with_holes(chain("rock", Wall{}, rectangle({100, 100}, {500, 500}), true),
                             {rectangle({110, 110}, {150, 150})});
    editor::smooth_shape(rock, {{}, {1000, 1000}});
    CHECK(area_of(outline_of(rock)) == 160'000 - 3 * 5000 - (1600 - 4 * 50));
}

}  // namespace
}  // namespace moonbeam::test
