#include <doctest/doctest.h>

#include "core/game/game.hpp"
#include "core/io/level_file.hpp"
#include "editor/level/edits/layer_edits.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/view/object_tree.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/dressed_levels.hpp"

namespace moonbeam::test {
namespace {

using Ids = std::vector<std::string>;

Level three_posts() {
    return level_of({box("a", Wall{}, {100, 100}, {40, 40}), box("b", Wall{}, {200, 100}, {40, 40}),
                     box("c", Wall{}, {400, 300}, {40, 40})});
}

// Three copies of a switch with its gate, 200 apart.
struct DoorsRig : EditorRig {
    DoorsRig()
        : EditorRig(level_of(
              {circle("knob", Switch{}, {100, 100}, 20), box("bar", Gate{}, {300, 100}, {40, 40})})) {
        key("Ctrl+A");
        key("Ctrl+P");
        open_form(shell, editor::PrefabForm{"door"});
        accept_form(shell);
        editor.brush.tool = editor::Tool::prefab;
        editor.brush.prefab = "door";
        click({200, 300});
        click({200, 500});
        key("Esc");
        key("Esc");
    }

    void set(std::string_view id, const std::function<void(Object&)>& change) const {
        tab().edit_objects("Set", {level().objects.index_of(id).value()}, false, change);
    }
    double radius_of(std::string_view id) const { return std::get<CircleShape>(object(id).shape).radius; }
    bool has_overrides() const { return mentions(level_text(level()), "overrides"); }
};

std::string outline_of_tree(const Level& level, std::string_view query = "") {
    std::string text;
    for (const editor::TreeRow& row : editor::object_tree(level, query, {}))
        text += std::string(row.depth, '-') + row.name + " ";
    return text;
}

}  // namespace

TEST_CASE("a group selects and moves as one and a further click goes into it") {
    EditorRig rig(three_posts());
    rig.drag({50, 50}, {250, 150});
    rig.key("Ctrl+G");
    rig.key("Esc");
    rig.drag({100, 100}, {100, 200});
    CHECK(rig.object("b").position == Vec2{200, 200});
    rig.click({200, 200});
    CHECK(rig.selected_ids() == Ids{"b"});
    rig.click({100, 200});
    CHECK(rig.selected_ids() == Ids{"a"});
    rig.key("Ctrl+A");
    rig.command("Align right");
    CHECK(rig.object("a").position == Vec2{300, 200});
    rig.key("Ctrl+G");
    rig.key("Ctrl+D");
    CHECK(outline_of_tree(rig.level()) == "group2 -group1 --a --b -c group1 -group1 --a1 --b1 -c1 ");
    rig.key("Ctrl+Shift+G");
    CHECK(rig.object("c1").group.empty());
    CHECK(rig.object("a1").group == "group1");
    CHECK(outline_of_tree(rig.level(), "WALL b1") == "group1 -b1 ");
}

TEST_CASE("new objects go into the active layer and a locked or hidden one cannot be picked") {
    EditorRig rig(three_posts());
    rig.key("Ctrl+Shift+N");
    rig.key("H");
    rig.click({600, 600});
    CHECK(outline_of_tree(rig.level()) == "Layer 1 -house1  -a -b -c ");
    for (bool Layer::*flag : {&Layer::locked, &Layer::hidden}) {
        rig.tab().edit("Set", [&](Level& level) {
            editor::edit_layer(level, "Layer 1", [&](Layer& layer) { layer.*flag = true; });
        });
        rig.key("Ctrl+A");
        CHECK(rig.selected_ids() == Ids{"a", "b", "c"});
        rig.click({600, 600});
        CHECK(rig.selected_ids().empty());
        rig.key("Ctrl+Z");
    }
    rig.tab().edit("Reorder", [](Level& level) { editor::move_layer(level, "Layer 1", 0); });
    CHECK(outline_of_tree(rig.level()) == " -a -b -c Layer 1 -house1 ");
    rig.tab().edit("Remove", [](Level& level) { editor::remove_layer(level, "Layer 1"); });
    CHECK(editor::has_flat_tree(rig.level()));
}

TEST_CASE("every copy follows an edit of its prefab but for what it overrides") {
    DoorsRig rig;
    CHECK(rig.object("door3/bar").as<Gate>()->channel == "door3/a");
    rig.set("door3/knob", [](Object& knob) { knob.shape = CircleShape{5}; });
    rig.click({100, 100});
    rig.command("Edit the prefab");
    rig.set("door1/knob", [](Object& knob) { knob.shape = CircleShape{30}; });
    rig.drag({300, 100}, {400, 100});
    rig.key("Esc");
    CHECK(rig.radius_of("door2/knob") == 30);
    CHECK(rig.radius_of("door3/knob") == 5);
    CHECK(rig.object("door3/bar").position == Vec2{400, 500});
    rig.key("Ctrl+Z");
    CHECK(rig.object("door3/bar").position == Vec2{300, 500});
    rig.click({300, 500});
    SUBCASE("applied") {
        rig.command("Apply to the prefab");
        CHECK(rig.radius_of("door1/knob") == 5);
    }
    SUBCASE("reset") {
        rig.command("Reset overrides");
        CHECK(rig.radius_of("door3/knob") == 30);
    }
    SUBCASE("detached") {
        rig.command("Detach");
        rig.set("door1/knob", [](Object& knob) { knob.kind = Sleeper{}; });
        rig.click({300, 100});
        rig.command("Apply to the prefab");
        CHECK(rig.object("door2/knob").is<Sleeper>());
        CHECK(rig.object("door3/knob").is<Switch>());
    }
    CHECK_FALSE(rig.has_overrides());
    CHECK(level_in(level_text(rig.level())) == rig.level());
}

TEST_CASE("a copy that is moved and turned and flipped and scaled lies as plain objects would") {
    DoorsRig copy;
    DoorsRig plain;
    plain.click({100, 300});
    plain.command("Detach");
    plain.key("Esc");
    for (DoorsRig* rig : {&copy, &plain}) {
        rig->click({100, 300});
        rig->tab().edited().pivot = Vec2{333, 444};
        rig->drag(rig->handle(editor::Handle::Role::turn), {600, 200});
        for (const char* key : {"X", "Z", "Y", "Right"}) rig->key(key);
        open_form(rig->shell, editor::ScaleForm{70});
        accept_form(rig->shell);
    }
    CHECK_FALSE(copy.has_overrides());
    CHECK(copy.object("door2/bar").copy->placement.scale == 0.7);
    for (const char* id : {"door2/knob", "door2/bar"}) {
        CHECK(near(bounds_of(copy.object(id)).min, bounds_of(plain.object(id)).min, 1e-6));
        CHECK(near(bounds_of(copy.object(id)).max, bounds_of(plain.object(id)).max, 1e-6));
    }
}

TEST_CASE("objects join a prefab and a prefab cannot join itself") {
    DoorsRig rig;
    rig.key("H");
    rig.click({500, 100});
    rig.key("Esc");
    rig.click({100, 100}, with_shift);
    rig.command("Add to the prefab");
    CHECK(rig.object("door3/house1").position == Vec2{500, 500});
    CHECK(rig.level().objects.size() == 9);
    rig.command("Edit the prefab");
    rig.click({100, 300});
    const Level before = rig.level();
    rig.command("Add to the prefab");
    CHECK(rig.level() == before);
    rig.wait(0.1);
    CHECK(mentions(rig.shell.notice->text, "the prefab \"door\" would contain itself"));
}

TEST_CASE("a prefab within a prefab follows too") {
    Level level = level_in(dressed_level_text());
    Prefab door = *find_prefab(level.prefabs, "door");
    door.objects.edit(1, [](Object& bar) { bar.shape = SegmentShape{100}; });
    REQUIRE(redefine(level, door).has_value());
    CHECK(level.objects.find("street1/door1/bar")->shape == Shape(SegmentShape{150}));
    CHECK(level.objects.find("street1/door2/bar")->shape == Shape(SegmentShape{45}));
    CHECK(level.objects.find("door1/knob") == nullptr);
    CHECK(level_in(level_text(level)) == level);
}

TEST_CASE("a pasted copy brings its prefab and takes no other of that name") {
    DoorsRig rig;
    rig.click({100, 300});
    rig.key("Ctrl+C");
    rig.key("Ctrl+V");
    CHECK(rig.selected_ids() == Ids{"door4/knob", "door4/bar"});
    CHECK(rig.level().prefabs.size() == 1);
    rig.editor.add_tab(level_in(dressed_level_text()));
    rig.key("Ctrl+V");
    rig.key("Ctrl+V");
    CHECK(rig.level().prefabs.size() == 3);
    CHECK(rig.newest().copy->prefab == "door 2");
    CHECK(rig.newest().shape == Shape(BoxShape{{40, 40}}));
    CHECK(level_in(level_text(rig.level())) == rig.level());
}

TEST_CASE("the stored solution wins after its piece has become a part of a prefab") {
    Level level = corner_puzzle();
    level.solution = {{"m", {}, 225}};
    REQUIRE(editor::make_prefab(level, editor::index_range(0, level.objects.size()), "all", {40, 40})
                .has_value());
    REQUIRE(editor::rename_copy(level, {0, level.objects.size()}, "it").has_value());
    CHECK(level.solution.front().object == "it/m");
    CHECK(play_out(level, level.solution)->won_at.has_value());
}

TEST_CASE("whatever is done to groups and copies can be saved and undone") {
    const std::array commands{"Duplicate",
                              "Group",
                              "Ungroup",
                              "Delete",
                              "Flip vertically",
                              "Turn right",
                              "Detach",
                              "Reset overrides",
                              "Apply to the prefab",
                              "Edit the prefab",
                              "Add to the prefab",
                              "Bring to front",
                              "Smooth",
                              "Copy",
                              "Paste",
                              "Make a prefab…",
                              "Array in a ring…",
                              "New layer",
                              "Align top",
                              "Unite shapes",
                              "Swap front and back"};
    for (std::uint32_t seed = 0; seed < (under_sanitizer ? 2 : 30); ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Level start = level_in(dressed_level_text());
        EditorRig rig(start);
        for (int step = 0; step < 40 && !rig.level().objects.empty() && rig.level().objects.size() < 300;
             ++step) {
            const std::size_t first = random.below(rig.level().objects.size());
            rig.tab().edited().select(editor::index_range(
                first, std::min(rig.level().objects.size(), first + 1 + random.below(5))));
            const std::string label = commands[random.below(commands.size())];
            CAPTURE(label);
            rig.perform(*std::ranges::find(rig.shell.actions.all(), label, &editor::Action::label));
            accept_form(rig.shell);
            cancel_form(rig.shell);
            REQUIRE(level_in(level_text(rig.level())) == rig.level());
        }
        rig.tab().go_to(0);
        CHECK(rig.level() == start);
    }
}

}  // namespace moonbeam::test
