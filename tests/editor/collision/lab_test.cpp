#include <doctest/doctest.h>

#include "editor/lab/lab_scene.hpp"
#include "tests/rigs/editor_rig.hpp"

namespace moonbeam::test {
namespace {

std::string reading(const editor::Lab& lab, std::string_view label) {
    const std::vector<editor::Reading> rows = lab.scene().readings();
    const auto found = std::ranges::find(rows, label, &editor::Reading::label);
    return found != rows.end() ? found->value : "missing";
}

void drag_in(editor::Lab& lab, Vec2 from, Vec2 to, double seconds_after = 0) {
    lab.scene().press({from, {}}, {});
    lab.scene().move({to, {}});
    lab.scene().release();
    for (int i = 0; i < seconds_after * 10; ++i) lab.advance(0.1);
}

TEST_CASE("the Lab's presets show the cases that they name") {
    editor::Lab lab;
    for (const auto& [preset, name] :
         {std::pair{1U, "touching"}, {2U, "collinear"}, {3U, "apart"}, {0U, "crossing"}}) {
        lab.scene().choose(0, preset);
        CHECK(reading(lab, "Case") == name);
    }
    drag_in(lab, {520, 540}, {260, 300});
    CHECK(reading(lab, "Case") == "apart");
    lab.show(1);
    CHECK(reading(lab, "Traced") == reading(lab, "2β – α"));
    lab.show(2);
    CHECK(reading(lab, "Nearest hit") == "wall");
    CHECK(reading(lab, "Shortcut") == "mirror");
    lab.scene().choose(0, 1);
    CHECK(reading(lab, "Shortcut") == "wall");
}

TEST_CASE("a ball scores only by entering from above and straight down counts") {
    const Segment mouth{{100, 300}, {200, 300}};
    CHECK_FALSE(editor::enters_from_above(mouth, {{250, 400}, {140, 290}}));
    CHECK(editor::enters_from_above(mouth, {{150, 290}, {150, 310}}));
    editor::Lab lab;
    lab.show(6);
    lab.scene().choose(0, 1);
    drag_in(lab, {100, 100}, {100, 100}, 5);
    CHECK(reading(lab, "Score") == "1 of 1");
}

TEST_CASE("a throw changes the timeline from its tick on and not the level") {
    const Level level = level_of({ball("b", {100, 100}, 20)});
    EditorRig rig(level);
    rig.key("]");
    rig.drag({100, 100}, {130, 100});
    for (const auto& [tick, x] : {std::pair{361, 820.0}, {0, 100.0}, {61, 220.0}}) {
        rig.tab().canvas.playhead.tick = tick;
        CHECK(near(rig.tab().canvas.shown().level.objects[0].position, {x, 100}));
    }
    CHECK(rig.level() == level);
    rig.key("Home");
    rig.click({100, 100});
    rig.drag(rig.handle(editor::Handle::Role::velocity), {100, 200});
    CHECK(rig.object("b").body()->velocity == Vec2{0, 400});
}

}  // namespace
}  // namespace moonbeam::test
