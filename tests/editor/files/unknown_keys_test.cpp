#include <doctest/doctest.h>
#include <fmt/core.h>

#include <set>

#include "core/game/game.hpp"
#include "core/io/exchange/exchange.hpp"
#include "core/io/json.hpp"
#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "editor/level/edits/layer_edits.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/dressed_levels.hpp"

namespace moonbeam::test {
namespace {

constexpr std::string_view every_record = R"({"format": "moonbeam-level", "version": 1, "size": [960, 540],
  "theme": {"base": "dusk", "beam": "#ffeecc"},
  "layers": [{"name": "back", "opacity": 0.3}, {"name": ""}],
  "prefabs": [
    {"name": "fan", "objects": [{"id": "blade", "type": "wall", "length": 9, "motion": {"spin": 3}, "player": {"rotate": true}}]},
    {"name": "mill", "objects": [{"id": "top", "prefab": "fan", "overrides": {"blade": {"length": 12}}}]}],
  "objects": [
    {"id": "moon", "type": "light", "position": [120, 80]},
    {"id": "vane", "type": "mirror", "position": [600, 80], "angle": 200, "length": 80, "player": {"rotate": true}},
    {"id": "home", "type": "house", "position": [600, 440], "size": [80, 80]},
    {"id": "cloud", "type": "wall", "position": [50, 400], "length": 9, "layer": "back", "motion": {"spin": 5}},
    {"id": "m", "prefab": "mill", "position": [200, 300]},
    {"id": "f", "prefab": "fan", "position": [300, 300], "overrides": {"blade": {"player": {"step": 5}, "motion": {"spin": 7}}}}],
  "solution": [{"object": "vane", "angle": 225}]})";

// Puts a key of its own into every JSON object. Gives their names.
void plant_keys(Data& data, std::set<std::string>& planted) {
    if (auto* list = std::get_if<Data::List>(&data.value)) {
        for (Data& item : *list) plant_keys(item, planted);
    } else if (auto* map = std::get_if<Data::Map>(&data.value)) {
        for (DataEntry& entry : *map) plant_keys(entry.data, planted);
        const std::string key = fmt::format("new{}", planted.size());
        map->push_back({key, parse_json(R"({"deep": [1.0, null]})").value().root});
        planted.insert(key);
    }
}

std::string with_planted_keys(std::string_view text, std::set<std::string>& planted) {
    Data root = parse_json(std::string(text)).value().root;
    plant_keys(root, planted);
    return json_text(root);
}

void check_all_are_in(const std::string& text, const std::set<std::string>& planted) {
    for (const std::string& key : planted)
        CHECK_MESSAGE(mentions(text, fmt::format(R"("{}": {{"deep": [1.0, null]}})", key)), key);
}

}  // namespace

TEST_CASE("an unknown key in any record of a level harms nothing and is kept through edits") {
    std::set<std::string> planted;
    EditorRig rig;
    open_level(rig.editor, rig.home.write("a.json", with_planted_keys(every_record, planted)));
    REQUIRE(planted.size() == 25);
    CHECK(rig.level().theme.base == ThemeName::dusk);
    CHECK(rig.level().layers.at(0).opacity == 0.3);
    CHECK(rig.object("m/top/blade").shape == Shape(SegmentShape{12}));
    CHECK(play_out(rig.level(), rig.level().solution)->won_at.has_value());
    for (const std::string& key : planted) {
        CHECK_MESSAGE(
            std::ranges::any_of(rig.tab().file.warnings,
                                [&](const FileError& each) { return mentions(each.cause, '"' + key + '"'); }),
            key);
    }

    rig.command("Make puzzle");
    REQUIRE(rig.tab().document().position() == 1);
    rig.key("Ctrl+A");
    for (const char* command : {"Flip vertically", "Turn right", "Bring to front", "New layer"})
        rig.command(command);
    rig.tab().try_edit("Edit", [](Level& level) {
        level.theme.skyline = Skyline::pines;
        editor::rename_layer(level, "back", "far");
        editor::move_layer(level, "far", 2);
        Prefab fan{"fan", find_prefab(level.prefabs, "fan")->objects};
        fan.objects.edit(0, [](Object& blade) { blade.motion.speed = 20; });
        return redefine(level, fan).and_then([&] { return editor::rename_prefab(level, "fan", "rotor"); });
    });
    rig.key("Ctrl+S");
    check_all_are_in(rig.home.read("a.json"), planted);
    const Level saved = level_in(rig.home.read("a.json"));
    CHECK(saved == rig.level());
    CHECK(saved.layers.back().opacity == 0.3);
    CHECK(saved.objects.find("f/blade")->motion.speed == 20);
}

TEST_CASE("an unknown key in any record of a pack is kept through its changes") {
    std::set<std::string> planted;
    const Level full = level_in(std::string(every_record));
    const std::string pack = pack_text({.levels = {"a.json"}, .theme = full.theme, .prefabs = full.prefabs});
    EditorRig rig;
    rig.home.write("a.json", dressed_level_text());
    open_file(rig.editor, rig.home.write("pack.json", with_planted_keys(pack, planted)));
    open_level(rig.editor, rig.home / "a.json");
    CHECK(rig.editor.pack->prefabs().size() == 2);
    share_prefab(rig.editor, "street");
    share_theme(rig.editor);
    rig.command("Add this level to the pack");
    check_all_are_in(rig.home.read("pack.json"), planted);
    CHECK(rig.editor.pack->prefabs().size() == 4);
    CHECK(rig.editor.pack->pack().theme.skyline == Skyline::pines);
}

TEST_CASE("an unknown key in any record comes back from Tiled") {
    std::set<std::string> planted;
    Level level = level_in(with_planted_keys(every_record, planted));
    level.layers.front().unknown_keys.push_back({"unfit for XML", {"\\ \xEF\xBF\xBF"}});
    editor::rename_layer(level, "back", R"(a "\n")");
    for (const std::string& map : {tmj_text(level), tmx_text(level)}) {
        const Imported back = import_level_with(map, "").value();
        check_all_are_in(level_text(back.level), planted);
        CHECK(back.level.layers == level.layers);
        CHECK(back.level.objects.find("f/blade")->copy == level.objects.find("f/blade")->copy);
    }
}

TEST_CASE("a detached copy leaves its unknown keys to its first part") {
    std::set<std::string> planted;
    Level level = level_in(with_planted_keys(every_record, planted));
    editor::detach_copies(level, editor::index_range(0, level.objects.size()));
    check_all_are_in(level_text(level), planted);

    level = level_in(level_file_with(R"("prefabs": [
        {"name": "p", "objects": [{"id": "a", "type": "wall", "length": 9, "tag": 1}, {"id": "b", "type": "light"}]},
        {"name": "outer", "objects": [{"id": "i", "prefab": "p", "inner": 1}]}],
      "objects": [{"id": "c", "prefab": "p", "tag": 2, "radius": 3, "scenery": true, "mine": 4}, {"id": "o", "prefab": "outer"}])"));
    editor::remove_prefab(level, "p");
    const std::string text = level_text(level);
    CHECK(mentions(text,
                   R"("tag": 1, "unused_tag": 2, "unused_radius": 3, "unused_scenery": true, "mine": 4})"));
    CHECK(mentions(text, R"("tag": 1, "inner": 1})"));
    CHECK(mentions(text, R"({"id": "o", "prefab": "outer"})"));
    CHECK(level_in(text).objects == level.objects);
}

TEST_CASE("a value that does not fit harms only its own key and outlasts an edit that needs the key") {
    EditorRig rig(level_in(level_file_with(
        R"("theme": {"base": "dusk", "skyline": "volcano"}, "layers": [{"name": "a", "opacity": "half", "locked": true}])")));
    CHECK(rig.level().theme.base == ThemeName::dusk);
    CHECK(rig.level().layers.at(0).locked);
    rig.tab().edit("Edit", [](Level& level) { level.theme.skyline = Skyline::pines; });
    CHECK(mentions(level_text(rig.level()), R"("skyline": "pines", "unused_skyline": "volcano")"));
    CHECK(mentions(level_text(rig.level()), R"("opacity": "half")"));
}

}  // namespace moonbeam::test
