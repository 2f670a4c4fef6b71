#include <doctest/doctest.h>

#include "editor/level/view/canvas_events.hpp"
#include "tests/rigs/editor_rig.hpp"

namespace moonbeam::test {
namespace {

using Names = std::vector<std::string>;

Level wired_pair() {
    return level_of({circle("switch", Switch{}, {100, 100}, 20), box("gate", Gate{}, {300, 100}, {40, 40})});
}

Names channels_in(const Level& level) {
    Names channels;
    for (const Object& object : level.objects)
        channels.push_back(object.is<Gate>() ? std::get<Gate>(object.kind).channel
                                             : std::get<Switch>(object.kind).channel);
    return channels;
}

}  // namespace

TEST_CASE("a gate or a filter that is clicked onto a beam lies across it") {
    for (const editor::Tool tool : {editor::Tool::gate, editor::Tool::filter}) {
        for (const double heading : {0.0, 30.0, 90.0, 200.0}) {
            EditorRig rig(level_of({light("l", {500, 500}, heading)}));
            rig.editor.brush.tool = tool;
            rig.click(Vec2{500, 500} + direction_of(heading) * 200);
            CHECK(rig.newest().shape == Shape(SegmentShape{80}));
            CHECK(std::abs(dot(direction_of(rig.newest().angle), direction_of(heading))) < 1e-9);
            CHECK(rig.tab().canvas.shown().trace.legs.at(0).object == 1);
        }
    }
}

TEST_CASE("snapping never flattens a shape") {
    EditorRig rig;
    rig.key("W");
    rig.key("3");
    rig.drag({200, 200}, {206, 260});
    CHECK(bounds_of(rig.newest()) == Bounds{{200, 200}, {206, 260}});
    rig.drag({500, 200}, {440, 195});
    CHECK(bounds_of(rig.newest()) == Bounds{{440, 195}, {500, 200}});
    rig.drag({600, 200}, {600, 260});
    CHECK(bounds_of(rig.newest()) == Bounds{{600, 200}, {602, 260}});
    rig.drag({693, 193}, {707, 207});
    CHECK(bounds_of(rig.newest()).size() == Vec2{14, 14});

    rig.drag({400, 400}, {405, 401});
    CHECK(bounds_of(rig.newest()) == Bounds{{360, 360}, {440, 440}});
    rig.key("S");
    rig.drag({440, 400}, {366, 400});
    CHECK(bounds_of(rig.newest()) == Bounds{{360, 360}, {366, 440}});
}

TEST_CASE("a switch that is copied with its gate gets a channel of its own") {
    EditorRig rig(wired_pair());
    rig.key("Ctrl+A");
    rig.key("Ctrl+C");
    rig.key("Ctrl+D");
    rig.key("Ctrl+V");
    CHECK(channels_in(rig.level()) == Names{"a", "a", "b", "b", "c", "c"});
}

TEST_CASE("a gate that is copied alone and pieces that are cut and pasted keep their channel") {
    EditorRig rig(wired_pair());
    rig.click({300, 100});
    rig.key("Ctrl+D");
    CHECK(channels_in(rig.level()) == Names{"a", "a", "a"});
    rig.click({100, 100}, with_shift);
    rig.key("Ctrl+X");
    rig.key("Ctrl+V");
    CHECK(channels_in(rig.level()) == Names{"a", "a", "a"});
}

TEST_CASE("undo and redo bring back the selection of an edit that adds or removes objects") {
    EditorRig rig(corner_puzzle());
    rig.click({400, 100});
    rig.key("Ctrl+D");
    rig.key("Ctrl+Z");
    CHECK(rig.selected_ids() == Names{"m"});
    rig.key("Ctrl+Y");
    CHECK(rig.selected_ids() == Names{"m1"});
    rig.key("Delete");
    rig.key("Ctrl+Z");
    CHECK(rig.selected_ids() == Names{"m1"});

    rig.tab().rename_object(3, "vane");
    rig.key("Ctrl+Z");
    CHECK(rig.selected_ids() == Names{"m1"});
    rig.key("Right");
    rig.click({400, 400});
    rig.key("Ctrl+Z");
    CHECK(rig.selected_ids() == Names{"home"});
}

TEST_CASE("a selection is dragged by its middle until the pivot is put there") {
    EditorRig rig(level_of({house("a", {100, 100}), house("b", {300, 100}), house("c", {500, 100})}));
    rig.key("Ctrl+A");
    rig.drag({300, 100}, {300, 140});
    CHECK(rig.object("a").position == Vec2{100, 140});
    rig.click({300, 140});
    CHECK(rig.selected_ids() == Names{"b"});
    rig.key("Delete");
    rig.key("Ctrl+A");
    rig.drag({300, 140}, {300, 200});
    CHECK(rig.object("a").position == Vec2{100, 200});
    CHECK_FALSE(rig.tab().edited().pivot);
    rig.key("O");
    rig.drag({300, 200}, {400, 400});
    CHECK(rig.object("a").position == Vec2{100, 200});
    CHECK(rig.tab().edited().pivot == Vec2{400, 400});
}

}  // namespace moonbeam::test
