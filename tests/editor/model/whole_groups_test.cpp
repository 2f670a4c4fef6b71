#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/dressed_levels.hpp"

namespace moonbeam::test {
namespace {

// `roof` has the further keys of the group's third member.
Level hut_with(const std::string& roof) {
    return level_in(level_file_with(R"("layers": [{"name": "off", "hidden": true}], "objects": [
        {"id": "left", "type": "wall", "position": [300, 300], "size": [60, 60], "group": "hut"},
        {"id": "right", "type": "wall", "position": [400, 300], "size": [60, 60], "group": "hut"},
        {"id": "roof", "type": "wall", "position": [340, 240], "size": [160, 20], "group": "hut")" +
                                    roof + "}]"));
}

}  // namespace

TEST_CASE("whatever is done to a group is done to its hidden members as if they were seen") {
    using Act = std::function<void(EditorRig&)>;
    const std::vector<Act> selections{[](EditorRig& rig) {
                                          rig.click({300, 300});
                                      },
                                      [](EditorRig& rig) {
                                          rig.drag({200, 400}, {290, 310});
                                      },
                                      [](EditorRig& rig) { rig.key("Ctrl+A"); }};
    std::vector<Act> edits{[](EditorRig& rig) { rig.drag({300, 300}, {300, 500}); }};
    for (const char* chord : {"Ctrl+D", "Delete", "Z", "X", "Y", "Ctrl+X", "Ctrl+P", "Ctrl+G", "Down"}) {
        edits.emplace_back([chord](EditorRig& rig) {
            rig.key(chord);
            accept_form(rig.shell);
        });
    }
    for (const Act& select : selections) {
        for (const Act& edit : edits) {
            const auto outcome = [&](const std::string& roof) {
                EditorRig rig(hut_with(roof));
                select(rig);
                edit(rig);
                CHECK(rig.tab().document().position() == 1);
                std::vector<std::pair<std::string, Bounds>> places;
                for (const Object& object : rig.level().objects)
                    places.emplace_back(object.id, bounds_of(object));
                return places;
            };
            const auto when_seen = outcome("");
            CHECK(outcome(R"(, "hidden": true)") == when_seen);
            CHECK(outcome(R"(, "layer": "off")") == when_seen);
        }
    }
}

TEST_CASE("a locked member of a group is duplicated with it but stays where it is") {
    EditorRig rig(hut_with(R"(, "locked": true)"));
    rig.drag({300, 300}, {300, 500});
    CHECK(rig.object("right").position.y > 400);
    CHECK(rig.object("roof").position == Vec2{340, 240});
    rig.key("Ctrl+D");
    CHECK(rig.level().objects.size() == 6);
}

TEST_CASE("a copy's overrides are reset one at a time") {
    using editor::Override;
    const auto copy_with = [](const std::string& overrides) {
        return level_in(level_file_with(R"("prefabs": [{"name": "p", "objects": [
            {"id": "a", "type": "wall", "length": 5}, {"id": "b", "type": "mirror", "length": 9},
            {"id": "c", "type": "wall", "length": 7}, {"id": "d", "type": "house", "size": [9, 9]}]}],
            "objects": [{"id": "it", "prefab": "p", "angle": 30, "overrides": {)" +
                                        overrides + "}}]"));
    };
    const std::string c_and_d =
        R"("c": {"type": "light", "length": null}, "d": {"size": null, "radius": 4, "hold": 1})";
    const Level start =
        copy_with(R"("a": null, "b": {"length": 3, "player": {"step": 5, "move": true}}, )" + c_and_d);
    const auto listed = [](const Level& level) {
        return editor::overrides_in(level, run_at(level.objects, 0));
    };
    const std::vector<Override> all{
        {"a", ""},     {"b", "length"}, {"b", "player.step"}, {"b", "player.move"},
        {"c", "type"}, {"d", "hold"},   {"d", "shape"}};
    REQUIRE(listed(start) == all);
    Level stepwise = start;
    for (const Override& each : all) {
        Level level = start;
        editor::reset_override(level, run_at(level.objects, 0), each);
        std::vector<Override> others = all;
        std::erase(others, each);
        CHECK(listed(level) == others);
        CHECK(level_in(level_text(level)) == level);
        editor::reset_override(stepwise, run_at(stepwise.objects, 0), each);
    }
    CHECK(stepwise == copy_with(""));
}

}  // namespace moonbeam::test
