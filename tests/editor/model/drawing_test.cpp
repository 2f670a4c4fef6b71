#include <doctest/doctest.h>

#include "core/check/check.hpp"
#include "core/game/game.hpp"
#include "editor/level/edits/terrain.hpp"
#include "editor/level/view/canvas_events.hpp"
#include "tests/rigs/editor_rig.hpp"

namespace moonbeam::test {
namespace {

bool is_solid_at(const Level& level, Vec2 point) {
    return std::ranges::any_of(level.objects,
                               [&](const Object& object) { return encloses(outline_of(object), point); });
}

double area_of_all(const Level& level) {
    double area = 0;
    for (const Object& object : level.objects) area += area_of(outline_of(object));
    return area;
}

bool canvas_shows(const EditorRig& rig, std::string_view text) {
    rig.catch_up();
    DisplayList list;
    draw_canvas(list, rig.editor);
    return std::ranges::count(list.texts, text) > 0;
}

void fill_in(EditorRig& rig, editor::Form form) {
    open_form(rig.shell, std::move(form));
    accept_form(rig.shell);
}

Level solved_corner() {
    Level level = corner_puzzle();
    level.solution = {{"m", {}, 225}};
    return level;
}

}  // namespace

TEST_CASE("ground is solid just where the last stroke over a point painted it") {
    struct Stroke {
        Segment line;
        bool erases = false;
    };
    constexpr double radius = 60;
    constexpr double doubt = 0.1 * radius;  // A brush's round ends are made of chords.
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Level level = level_of({});
        std::vector<Stroke> strokes;
        for (int i = 0; i < 14; ++i) {
            const Stroke& stroke =
                strokes.emplace_back(Stroke{{random.point(0, 1000), random.point(0, 1000)}, i % 3 == 2});
            const Area area = editor::stroke_area(std::array{stroke.line.a, stroke.line.b}, radius);
            if (stroke.erases) {
                editor::erase_ground(level, area);
            } else {
                editor::paint_ground(level, area, "");
            }
        }
        for (int i = 0; i < 300; ++i) {
            const Vec2 point = random.point(1, 999);
            std::optional<bool> solid = false;
            for (const Stroke& stroke : strokes) {
                const double gap = distance(stroke.line, point) - radius;
                if (gap < doubt) solid = gap < -doubt ? std::optional(!stroke.erases) : std::nullopt;
            }
            if (solid) CHECK(is_solid_at(level, point) == *solid);
        }
        for (const Problem& problem : check_level(level)) {
            CAPTURE(problem.message);
            CHECK(problem.severity == Severity::warning);
        }
    }
}

TEST_CASE("shapes are united and subtracted and smoothed") {
    EditorRig rig(
        level_of({box("rock", Wall{}, {200, 200}, {200, 200}), box("bite", Wall{}, {300, 200}, {100, 100})}));
    rig.key("Ctrl+A");
    rig.key("Ctrl+U");
    CHECK(rig.selected_ids() == std::vector<std::string>{"rock"});
    CHECK(area_of_all(rig.level()) == 45'000);
    rig.key("Ctrl+Z");
    rig.key("Ctrl+A");
    rig.key("Ctrl+Shift+U");
    CHECK(area_of_all(rig.level()) == 35'000);

    EditorRig cave(
        level_of({box("rock", Wall{}, {200, 200}, {200, 200}), box("hole", Wall{}, {200, 200}, {100, 100})}));
    cave.key("Ctrl+A");
    cave.key("Ctrl+Shift+U");
    REQUIRE(cave.level().objects.size() == 1);
    CHECK(area_of_all(cave.level()) == 30'000);
    CHECK_FALSE(is_solid_at(cave.level(), {210, 200}));
    // The outside loses four triangles of 50 by 50, and the cave four of 25 by 25.
    cave.key("J");
    CHECK(area_of_all(cave.level()) == 30'000 - 4 * 1250 + 4 * 312.5);

    // Two corners lie on the level's edge and stay. Each of the others loses a triangle of 50 by 50.
    EditorRig hill(level_of({box("hill", Wall{}, {500, 900}, {200, 200})}));
    hill.key("Ctrl+A");
    hill.key("J");
    CHECK(area_of_all(hill.level()) == 40'000 - 2 * 1250);
}

TEST_CASE("a board puzzle with a tray is laid out by a few clicks") {
    EditorRig rig;
    rig.key("Ctrl+B");
    rig.drag({305, 115}, {295, 245});
    CHECK(bounds_of(rig.newest()) == Bounds{{270, 90}, {330, 270}});
    rig.drag({360, 240}, {420, 240});
    CHECK(rig.level().objects.size() == 1);
    rig.click({420, 240}, with_shift);
    CHECK(area_of_all(rig.level()) == 4 * 60 * 60);
    rig.key("L");
    rig.click({70, 50});
    rig.key("M");
    rig.click({590, 70});
    rig.click({620, 400});
    rig.key("H");
    rig.click({610, 410});
    CHECK(rig.tab().canvas.shown().trace.all_houses_lit());
    const std::size_t piece = rig.level().objects.index_of("mirror1").value();
    rig.tab().edit_objects("Set", {piece}, false, [](Object& object) { object.player.tray = true; });
    rig.command("Make puzzle");
    CHECK(rig.object("mirror1").player == PlayerRights{.rotate = true, .step = 90, .grid = 60, .tray = true});
    CHECK(rig.level().solution.at(0).position == Vec2{600, 60});
    CHECK(rig.problems().empty());
}

TEST_CASE("duplicates and arrays repeat an offset and an angle") {
    EditorRig rig(level_of({mirror("m", {500, 300}, 0)}));
    rig.key("Ctrl+A");
    SUBCASE("duplicate") {
        rig.key("Ctrl+D");
        rig.drag({520, 320}, {600, 340});
        rig.key("Ctrl+D");
        rig.key("Ctrl+D");
        CHECK(rig.newest().position == Vec2{800, 420});
    }
    SUBCASE("row") {
        fill_in(rig, editor::RowForm{5, {30, -10}});
        CHECK(rig.newest().position == Vec2{620, 260});
        CHECK(rig.selected_ids().size() == 5);
    }
    SUBCASE("ring") {
        fill_in(rig, editor::RingForm{4, {500, 500}});
        CHECK(rig.newest().position == Vec2{300, 500});
        CHECK(rig.newest().angle == 270);
    }
    SUBCASE("half a ring, upright") {
        fill_in(rig, editor::RingForm{3, {500, 500}, 180, false});
        CHECK(rig.newest().position == Vec2{500, 700});
        CHECK(rig.newest().angle == 0);
    }
    SUBCASE("cancelled") {
        open_form(rig.shell, editor::RowForm{});
        CHECK(rig.level().objects.size() == 3);
        cancel_form(rig.shell);
        CHECK(rig.level().objects.size() == 1);
    }
}

TEST_CASE("a puzzle still wins when it is scaled or its level is resized") {
    EditorRig rig(solved_corner());
    const Vec2 before = rig.object("home").position;
    SUBCASE("about an anchor") {
        fill_in(rig, editor::ResizeForm{rig.level().size + Vec2{200, 100}, editor::Anchor::bottom});
        CHECK(rig.object("home").position == before + Vec2{100, 100});
    }
    SUBCASE("with its contents") {
        fill_in(rig, editor::ResizeForm{rig.level().size * 2, editor::Anchor::centre, true});
        CHECK(rig.object("home").position == before * 2);
    }
    SUBCASE("by a corner") {
        rig.key("Ctrl+A");
        const Bounds was = editor::bounds_of(rig.level(), rig.tab().selected());
        const Vec2 grip = rig.handle(editor::Handle::Role::scale);
        rig.drag(grip, lerp(grip, was.max, 0.5));
        CHECK(near(editor::bounds_of(rig.level(), rig.tab().selected()).min, was.centre(), 1e-6));
    }
    CHECK(play_out(rig.level(), rig.level().solution)->won_at.has_value());
}

TEST_CASE("the canvas gives lengths and angles and changes nothing by measuring") {
    EditorRig rig(level_of({light("l", {100, 450}), mirror("m", {400, 450}, 315)}));
    rig.key("Q");
    rig.drag({100, 100}, {400, 500});
    CHECK(canvas_shows(rig, "500.0 at 53.1°"));
    rig.key("Shift+Q");
    for (const Vec2 point : {Vec2{200, 200}, {400, 200}, {300, 100}}) rig.click(point);
    CHECK(canvas_shows(rig, "45.00°"));
    rig.key("S");
    rig.key("Shift+L");
    CHECK(canvas_shows(rig, "400.0, 450.0"));
    CHECK(canvas_shows(rig, "in 0.0°, out 270.0°"));
    CHECK(rig.tab().document().steps().empty());
    rig.press({100, 450});
    rig.hover({100, 250}, with_ctrl);
    CHECK(canvas_shows(rig, "200.0 at 270.0°"));
}

TEST_CASE("similar objects are those of the same kind and standing") {
    Object far = house("far", {500, 100});
    far.scenery = true;
    EditorRig rig(
        level_of({house("a", {100, 100}), far, house("b", {300, 100}), mirror("m", {700, 100}, 0)}));
    rig.click({100, 100});
    rig.key("Shift+S");
    CHECK(rig.selected_ids() == std::vector<std::string>{"a", "b"});
}

}  // namespace moonbeam::test
