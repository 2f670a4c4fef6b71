#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "editor/level/view/present_values.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

constexpr std::size_t gated_house = 1;
constexpr std::size_t house_gate = 2;

// One beam runs through a gate to a house, and another lights the gate's switch.
Level gated_level() {
    return level_of({light("l", {100, 100}), house("home", {700, 100}),
                     chain("gate", Gate{}, {{400, 60}, {400, 140}}), light("l2", {100, 400}),
                     circle("switch", Switch{}, {700, 400}, 20)});
}

// The cloud leaves the beam free for a little over a second at a time.
Level gated_level_with_cloud() {
    Level level = gated_level();
    level.objects.add(
        with_motion(box("puff", Wall{true}, {550, 60}, {80, 40}), {.path = {{0, 80}}, .speed = 30}));
    return level;
}

}  // namespace

TEST_CASE("gates have answered in the editor's picture and the level keeps them shut") {
    EditorRig rig(gated_level_with_cloud());
    CHECK(rig.tab().canvas.shown().trace.all_houses_lit());
    CHECK(rig.tab().canvas.shown().level.objects.find("puff")->position == Vec2{550, 60});
    CHECK(present_values(rig.tab().canvas, house_gate) ==
          std::vector<editor::PresentValue>{{"Gate", "open"}});

    rig.press({700, 400});
    rig.hover({700, 500});
    CHECK_FALSE(rig.tab().canvas.shown().trace.all_houses_lit());
    rig.key("Esc");
    rig.key("Tab");
    CHECK(rig.tab().canvas.playhead.tick == 0);
    rig.drag({400, 80}, {440, 80});
    CHECK(bounds_of(rig.object("gate")).min.x == 440);
    CHECK_FALSE(std::get<Gate>(rig.object("gate").kind).open);
}

TEST_CASE("every shipped level with gates that waits for nothing is drawn lit when solved") {
    std::size_t looked_at = 0;
    for (const std::filesystem::path& file : shipped_level_files()) {
        const Level level = load_level(file).value().level;
        if (!has_gates(level) || has_motion(level) || has_bodies(level)) continue;
        CAPTURE(file);
        EditorRig rig(level);
        rig.key("Tab");
        CHECK(rig.tab().canvas.shown().trace.meets_goals());
        ++looked_at;
    }
    CHECK(looked_at > 0);
}

TEST_CASE("a pack's thumbnail shows gates that have answered") {
    EditorRig rig;
    rig.home.write("a.json", level_text(gated_level()));
    open_file(rig.editor, rig.home.write("pack.json", pack_text({.levels = {"a.json"}})));
    rig.catch_up();
    const Still& thumbnail = rig.editor.pack->entries().at(0).thumbnail;
    CHECK(thumbnail.trace.all_houses_lit());
    CHECK(std::get<Gate>(thumbnail.level.objects[house_gate].kind).open);
}

TEST_CASE("a copied scene keeps a gate shut that its switch has shut") {
    Level level = gated_level();
    level.objects.edit(house_gate, [](Object& gate) { gate.kind = Gate{.open = true}; });
    EditorRig rig(level);
    rig.perform(ActionId::copy_scene);
    CHECK(still_of(parse_level(rig.clipboard, "").value().level).trace.legs.at(0).to == Vec2{400, 100});
}

TEST_CASE("a house that a cloud keeps from filling names the cloud until the level changes") {
    EditorRig rig(gated_level_with_cloud());
    REQUIRE(eventually([&] {
        rig.wait(0.02);
        return rig.tab().canvas.derived().checker().interruption_of(gated_house) != nullptr;
    }));
    CHECK(mentions(rig.tab().canvas.derived().checker().interruption_of(gated_house)->text,
                   "the cloud \"puff\" blocks it"));
    rig.key("Ctrl+M");
    CHECK(mentions(rig.prompt().text, "the cloud \"puff\" blocks it"));
    rig.answer("OK");
    rig.click({550, 60});
    rig.key("Delete");
    CHECK(rig.tab().canvas.derived().checker().interruption_of(gated_house) == nullptr);
}

TEST_CASE("a moving body has present values once the timeline has left tick 0") {
    EditorRig rig(level_of({ball("b", {100, 100}, 10, {120, -30})}));
    CHECK(present_values(rig.tab().canvas, 0).empty());
    rig.tab().canvas.playhead.tick = 60;
    CHECK(present_values(rig.tab().canvas, 0) ==
          std::vector<editor::PresentValue>{
              {"Position", "220.00, 70.00"}, {"Angle", "0.00"}, {"Velocity", "120.00, -30.00"}});
}

}  // namespace moonbeam::test
