#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "editor/level/edits/properties.hpp"
#include "editor/level/edits/structure.hpp"
#include "tests/rigs/editor_rig.hpp"

namespace moonbeam::test {
namespace {

using Role = editor::Handle::Role;
using Ids = std::vector<std::string>;

Level three_blocks() {
    return level_of({box("a", Wall{}, {100, 100}, {40, 40}), box("b", Wall{}, {160, 220}, {80, 40}),
                     box("c", Wall{}, {500, 300}, {40, 80})});
}

}  // namespace

TEST_CASE("click and box and Shift select") {
    EditorRig rig(three_blocks());
    rig.click({100, 100});
    CHECK(rig.selected_ids() == Ids{"a"});
    rig.click({500, 300}, with_shift);
    CHECK(rig.selected_ids() == Ids{"a", "c"});
    rig.click({100, 100}, with_shift);
    CHECK(rig.selected_ids() == Ids{"c"});
    rig.drag({20, 20}, {130, 210});
    CHECK(rig.selected_ids() == Ids{"a", "b"});
    rig.drag({400, 400}, {600, 250}, with_shift);
    CHECK(rig.selected_ids().size() == 3);
    rig.click({800, 20});
    CHECK(rig.selected_ids().empty());
    CHECK_FALSE(rig.tab().document().unsaved());
}

TEST_CASE("Alt-click reaches what lies beneath and locked or hidden objects are passed over") {
    EditorRig rig(level_of({house("low", {200, 200}), house("high", {200, 200})}));
    rig.click({200, 200});
    CHECK(rig.selected_ids() == Ids{"high"});
    rig.click({200, 200}, with_alt);
    CHECK(rig.selected_ids() == Ids{"low"});
    rig.click({200, 200}, with_alt);
    rig.key("Ctrl+L");
    rig.key("Right");
    rig.key("Delete");
    CHECK(rig.object("high").position == Vec2{200, 200});
    rig.click({200, 200});
    CHECK(rig.selected_ids() == Ids{"low"});
    rig.key("Ctrl+H");
    rig.key("Ctrl+A");
    CHECK(rig.selected_ids().empty());
}

TEST_CASE("a drag snaps to the grid and to ends and to the beam and Ctrl inverts it") {
    EditorRig rig(
        level_of({light("l", {0, 111}), mirror("m", {300, 300}, 0), wall("w", {603, 407}, {700, 500})}));
    rig.drag({300, 300}, {343, 257});
    CHECK(rig.object("m").position == Vec2{340, 260});
    rig.drag({340, 260}, {353, 267}, with_ctrl);
    CHECK(rig.object("m").position == Vec2{353, 267});
    rig.drag({353, 267}, {397, 116});
    CHECK(rig.object("m").position == Vec2{400, 111});
    rig.drag({400, 111}, {560, 410});
    CHECK(outline_of(rig.object("m")).points.back() == Vec2{603, 407});
}

TEST_CASE("the light follows in the middle of a drag and Esc cancels it") {
    EditorRig rig(corner_puzzle());
    rig.press({400, 400});
    rig.hover({240, 100});
    CHECK(rig.tab().canvas.shown().trace.all_houses_lit());
    rig.key("Esc");
    CHECK(rig.level() == corner_puzzle());
    CHECK(rig.tab().document().steps().empty());
}

TEST_CASE("handles turn and resize") {
    EditorRig rig(level_of({mirror("m", {300, 300}, 0), house("h", {600, 300})}));
    rig.click({300, 300});
    rig.drag(rig.handle(Role::turn), Vec2{300, 300} + direction_of(-90 + 37) * 100);
    CHECK(rig.object("m").angle == 37);
    rig.drag(rig.handle(Role::turn), Vec2{300, 300} + direction_of(-90 + 84) * 100, with_shift);
    CHECK(rig.object("m").angle == 90);
    rig.drag({300, 340}, {300, 400});
    CHECK(outline_of(rig.object("m")).points == std::vector<Vec2>{{300, 260}, {300, 400}});
    rig.click({600, 300});
    rig.drag({630, 330}, {700, 400});
    CHECK(bounds_of(rig.object("h")) == Bounds{{570, 270}, {700, 400}});
}

TEST_CASE("a selection turns about a pivot that can be moved") {
    EditorRig rig(three_blocks());
    rig.key("Ctrl+A");
    rig.hover({600, 100});
    rig.key("O");
    rig.drag(rig.handle(Role::pivot), {400, 400});
    rig.key("Z");
    CHECK(rig.object("a").position == Vec2{700, 100});
    CHECK(rig.object("a").angle == 90);
}

TEST_CASE("four quarter turns or two flips give the same bytes") {
    Level level =
        level_of({mirror("a", {100.1, 33.37}, -45.5), box("b", Wall{}, {412.345, 220.2}, {33.3, 41}, 400),
                  light("l", {7.7, 0.3}, 12.3), chain("c", Mirror{}, {{1.1, 2.2}, {50.05, 70.7}, {90, 3}})});
    level.objects.edit(0, [](Object& object) { object.player = {.rotate = true, .move = true}; });
    level.solution = {{"a", Vec2{300.3, 100.7}, 10.1}};
    EditorRig rig(level);
    rig.key("Ctrl+A");
    for (const std::string_view keys : {"ZZZZ", "XX", "YY"}) {
        for (const char key : keys) rig.key({&key, 1});
        CHECK(level_text(rig.level()) == level_text(level));
    }
    CHECK(rig.tab().document().position() == 8);
}

TEST_CASE("a puzzle that is flipped or turned whole is still solved by its solution") {
    Level level = corner_puzzle();
    level.objects.add(chain("bank", Mirror{}, {{380, 280}, {420, 320}}));
    level.objects.edit(2, [](Object& home) { home.position = {500, 300}; });
    level.solution = {{"m", {}, 225}};
    EditorRig rig(level);
    rig.key("Ctrl+A");
    for (const char* key : {"X", "Y", "Z", "Shift+Down"}) {
        rig.key(key);
        CHECK(rig.tab().canvas.derived().other()->lit().trace.all_houses_lit());
    }
}

TEST_CASE("align and distribute") {
    EditorRig rig(three_blocks());
    rig.key("Ctrl+A");
    rig.command("distribute across");
    CHECK(rig.object("b").position == Vec2{300, 220});
    rig.command("align bottom");
    for (const Object& object : rig.level().objects) CHECK(bounds_of(object).max.y == 340);
    rig.command("align left");
    for (const Object& object : rig.level().objects) CHECK(bounds_of(object).min.x == 80);
}

TEST_CASE("walls are drawn as chains and boxes and polygons") {
    EditorRig rig;
    rig.key("W");
    for (const Vec2 point : {Vec2{101, 99}, {200, 100}, {333, 333}}) rig.click(point);
    rig.key("Backspace");
    rig.click({200, 200});
    rig.hover({500, 500});
    rig.key("Enter");
    CHECK(outline_of(rig.newest()).points == std::vector<Vec2>{{100, 100}, {200, 100}, {200, 200}});
    rig.key("3");
    rig.drag({400, 400}, {500, 460});
    CHECK(bounds_of(rig.newest()) == Bounds{{400, 400}, {500, 460}});
    rig.key("4");
    for (const Vec2 point : {Vec2{600, 100}, {700, 100}, {700, 200}, {600, 100}}) rig.click(point);
    CHECK(signed_area(outline_of(rig.newest()).points) == 5000);
    CHECK(outline_of(rig.newest()).closed);
    CHECK(rig.tab().document().steps().size() == 3);
}

TEST_CASE("vertices are added and moved and removed") {
    EditorRig rig(level_of({wall("w", {100, 100}, {300, 100})}));
    rig.click({150, 100});
    rig.drag({200, 100}, {200, 200});
    rig.drag({300, 100}, {400, 100});
    CHECK(outline_of(rig.object("w")).points == std::vector<Vec2>{{100, 100}, {200, 200}, {400, 100}});
    rig.click({100, 100});
    rig.key("Delete");
    CHECK(outline_of(rig.object("w")).points == std::vector<Vec2>{{200, 200}, {400, 100}});
}

TEST_CASE("copies get new ids and bring their moves into another level") {
    Level level = corner_puzzle();
    level.solution = {{"m", {}, 225}};
    EditorRig rig(level);
    rig.click({400, 100});
    rig.key("Ctrl+D");
    CHECK(rig.selected_ids() == Ids{"m1"});
    CHECK(rig.object("m1").position == Vec2{420, 120});
    rig.key("Ctrl+X");
    CHECK(rig.level() == level);
    rig.key("Ctrl+N");
    rig.hover({205, 300});
    rig.key("Ctrl+V");
    CHECK(rig.object("m1").position == Vec2{200, 300});
    CHECK(rig.level().solution == std::vector<Move>{{"m1", {}, 225}});
    rig.clipboard = "not a level";
    rig.key("Ctrl+V");
    CHECK(rig.level().objects.size() == 1);
    CHECK(mentions(rig.shell.notice.value_or(editor::Notice{}).text, "Nothing to paste"));
}

TEST_CASE("renaming carries the solution along and refuses a taken id") {
    Level level = corner_puzzle();
    level.solution = {{"m", {}, 225}};
    CHECK(editor::rename_fault(level, 1, "home"));
    CHECK(editor::rename_fault(level, 1, ""));
    editor::rename(level, 1, "vane");
    CHECK(play_out(level, level.solution).value());
}

TEST_CASE("typed properties keep their type and text that looks like JSON stays text") {
    using editor::typed_form;
    using editor::value_from_typed;
    CHECK(value_from_typed("1.50") == Data{Data::Number{"1.50"}});
    CHECK(value_from_typed("gold coin") == Data{std::string("gold coin")});
    CHECK(value_from_typed("1 // half") == Data{std::string("1 // half")});
    for (const Data& value :
         {Data{std::string("true")}, Data{true}, Data{std::string("a\nb")}, Data{Data::List{Data{}}}}) {
        CHECK(value_from_typed(typed_form(value)) == value);
    }
}

TEST_CASE("an edit past the limits of a file is refused with a message") {
    EditorRig rig(level_of({light("l", {1e6, 0})}));
    rig.key("Ctrl+A");
    rig.key("Right");
    rig.wait(0.1);
    CHECK(rig.object("l").position.x == 1e6);
    CHECK(mentions(rig.shell.notice.value_or(editor::Notice{}).text, "Not done"));
}

}  // namespace moonbeam::test
