#include <doctest/doctest.h>
#include <fmt/core.h>

#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/replay_file.hpp"
#include "core/level/prefabs.hpp"
#include "tests/core/io/import_support.hpp"
#include "tests/support/dressed_levels.hpp"

namespace moonbeam::test {
namespace {

std::string refusal_of(std::string_view keys) {
    const auto loaded = parse_level(level_file_with(keys), "a.json");
    return loaded ? "" : loaded.error().message();
}

constexpr std::string_view post_prefab =
    R"("prefabs": [{"name": "post", "objects": [{"id": "p", "type": "mirror", "position": [10, 0], "length": 8}]}])";

}  // namespace

TEST_CASE("a level with structure and art saves to the bytes that it was read from") {
    const auto loaded = parse_level(dressed_level_text(), "");
    REQUIRE(loaded.has_value());
    CHECK(loaded->warnings.empty());
    CHECK(level_text(loaded->level) == dressed_level_text());
}

TEST_CASE("a copy is flipped then scaled then turned then moved") {
    const Level level = level_in(level_file_with(fmt::format(
        R"({}, "objects": [{{"prefab": "post", "position": [100, 200], "angle": 90, "scale": 3, "flipped": true}}])",
        post_prefab)));
    const Object& part = level.objects[0];
    CHECK(part.id == "post1/p");
    CHECK(part.position == Vec2{100, 170});
    CHECK(part.angle == 90);
    CHECK(part.shape == Shape(SegmentShape{24}));
}

TEST_CASE("copies have their own ids and channels at any depth") {
    const Level level = level_in(dressed_level_text());
    const auto channel = [&](std::string_view id) { return level.objects.find(id)->as<Gate>()->channel; };
    CHECK(channel("street1/door1/bar") == "street1/door1/a");
    CHECK(channel("street1/door2/bar") == level.objects.find("street1/door2/knob")->as<Switch>()->channel);
    CHECK(channel("street1/door2/bar") != channel("street1/door1/bar"));
    CHECK(level.objects.find("street1/door2/bar")->shape == Shape(SegmentShape{45}));
    CHECK(level.objects.find("door1/knob") == nullptr);
    CHECK(*level.objects.find("door1/bar")->as<Gate>() == Gate{"door1/a", true, false});
}

TEST_CASE("a prefab that cannot be expanded is refused with its name") {
    CHECK(mentions(
        refusal_of(
            R"("prefabs": [{"name": "egg", "objects": [{"prefab": "hen"}]}, {"name": "hen", "objects": [{"prefab": "egg"}]}])"),
        R"(the prefab "egg" contains itself)"));
    CHECK(mentions(refusal_of(R"("objects": [{"prefab": "ghost"}])"), R"(the prefab "ghost" is not among)"));
    CHECK(mentions(
        refusal_of(fmt::format(
            R"({}, "objects": [{{"prefab": "post", "overrides": {{"p": {{"length": -1}}}}}}])", post_prefab)),
        R"("length" needs a number)"));
    CHECK(mentions(refusal_of(fmt::format(
                       R"({}, "objects": [{{"prefab": "post", "position": [1000000, 0]}}])", post_prefab)),
                   "beyond"));
    CHECK(mentions(refusal_of(fmt::format(
                       R"({}, "objects": [{{"id": "a", "prefab": "post"}}, {{"id": "a", "prefab": "post"}}])",
                       post_prefab)),
                   "already used"));
    std::string lights = R"({"type": "light"})";
    std::string copies = R"({"prefab": "crowd"})";
    for (int i = 0; i < 800; ++i) {
        lights += R"(, {"type": "light"})";
        copies += R"(, {"prefab": "crowd"})";
    }
    CHECK(mentions(
        refusal_of(fmt::format(R"("prefabs": [{{"name": "crowd", "objects": [{}]}}], "objects": [{}])",
                               lights, copies)),
        R"(the prefab "crowd" expands past the limit of 500000 objects)"));
}

TEST_CASE("prefabs that nothing uses count towards the limits") {
    // Each holds ten of the one before, so "p5" has 100,000 objects.
    const auto prefabs = [](std::string_view innermost, int wrappers) {
        std::string list = fmt::format(R"({{"name": "p0", "objects": [{}]}})", innermost);
        for (int depth = 1; depth <= 5; ++depth) {
            std::string copies;
            for (int i = 0; i < 10; ++i)
                copies += fmt::format(R"({}{{"prefab": "p{}"}})", i > 0 ? "," : "", depth - 1);
            list += fmt::format(R"(, {{"name": "p{}", "objects": [{}]}})", depth, copies);
        }
        for (int i = 0; i < wrappers; ++i)
            list += fmt::format(R"(, {{"name": "q{}", "objects": [{{"prefab": "p5"}}]}})", i);
        return fmt::format(R"("prefabs": [{}])", list);
    };
    // 111,110 objects in copies, and 100,000 more with each wrapper.
    CHECK(mentions(refusal_of(prefabs(R"({"type": "light"})", 900)),
                   R"(in the prefab "q3": the prefab "p5" expands past the limit of 500000 objects)"));
    const std::string long_note = fmt::format(R"({{"type": "note", "text": "{}"}})", std::string(4000, 'x'));
    CHECK(mentions(refusal_of(prefabs(long_note, 0)), "expands past the limit of 256 MiB"));
}

TEST_CASE("a prefab without an id is known by its name and its objects, and stays known through edits") {
    const Level level = level_in(dressed_level_text());
    const Prefab& door = *find_prefab(level.prefabs, "door");
    const auto post = [](std::string_view name, int length, std::string_view picture) {
        return level_in(
                   level_file_with(fmt::format(
                       R"("prefabs": [{{"name": "{}", "objects": [{{"type": "wall", "length": {}, "picture": "{}"}}]}}])",
                       name, length, picture)))
            .prefabs.at(0)
            .id;
    };
    CHECK(post("post", 8, "art/a.png") == post("post", 8, "../art/a.png"));
    CHECK(post("post", 8, "a.png") != post("post", 9, "a.png"));
    CHECK(post("post", 8, "a.png") != post("pole", 8, "a.png"));

    Level edited = level;
    Prefab longer{"door", door.objects};
    longer.objects.edit(1, [](Object& bar) { bar.shape = SegmentShape{99}; });
    REQUIRE(redefine(edited, longer).has_value());
    const Level reopened = level_in(level_text(edited));
    for (const Prefab& prefab : level.prefabs) {
        const Prefab* version = find_version_of(reopened.prefabs, prefab);
        REQUIRE(version != nullptr);
        CHECK(version->name == prefab.name);
        CHECK_FALSE(has_same_parts(*version, prefab));
    }
}

TEST_CASE("a file that used the new keys for something else opens whole") {
    const std::string text = level_file_with(
        R"("theme": {"music": "waltz"}, "layers": 3, "prefabs": ["a"], "cell": "B4", "objects": [{"id": "n", "type": "note", "color": "warm", "group": 7, "picture": {"w": 1}, "prefab": "x"}])");
    const auto loaded = parse_level(text, "");
    REQUIRE(loaded.has_value());
    CHECK(loaded->warnings.size() == 8);
    CHECK(loaded->level.unknown_keys.size() == 3);
    CHECK(loaded->level.theme.unknown_keys.size() == 1);
    CHECK(loaded->level.objects[0].unknown_keys.size() == 4);
    CHECK(level_in(level_text(loaded->level)) == loaded->level);
    CHECK(mentions(parse_level(level_file_with(R"("theme": "dsk")"), "")->warnings.at(0).cause,
                   "needs one of default, night, dusk"));
}

TEST_CASE("a pack keeps a theme and prefabs and a level takes what it leaves open") {
    const Pack pack{.levels = {"a.json"},
                    .theme = {.base = ThemeName::frost, .beam = Tint{0x112233}},
                    .prefabs = level_in(dressed_level_text()).prefabs};
    CHECK(parse_pack(pack_text(pack), "")->pack == pack);
    CHECK(within({.ground = Tint{1}}, pack.theme) ==
          ThemeChoice{.base = ThemeName::frost, .ground = Tint{1}, .beam = Tint{0x112233}});
    CHECK(within({ThemeName::dusk}, pack.theme) == ThemeChoice{ThemeName::dusk});
}

TEST_CASE("structure and art come back from Tiled's formats unchanged") {
    const Level level = level_in(dressed_level_text());
    for (const std::string& map : {tmx_text(level), tmj_text(level)}) {
        const Imported imported = must_import(map);
        CHECK(notes_of(imported).empty());
        CHECK(level_text(imported.level) == dressed_level_text());
    }
}

TEST_CASE("Tiled's layers become layers and an image layer becomes scenery") {
    const Level level =
        must_import(
            tmx_with(
                R"(<imagelayer name="sky" offsetx="10" offsety="20" opacity="0.5"><image source="sky.png" width="200" height="100"/></imagelayer>
        <group name="all" locked="1"><objectgroup name="walls" visible="0"><object x="0" y="0" width="5" height="5"/></objectgroup></group>
        <objectgroup name="unused"/>)"))
            .level;
    CHECK(level.layers == std::vector<Layer>{{"sky", false, false, 0.5}, {"walls", true, true}});
    CHECK(level.objects[0].scenery);
    CHECK(level.objects[0].look.picture.path == "sky.png");
    CHECK(bounds_of(level.objects[0]) == Bounds{{10, 20}, {210, 120}});
    CHECK(level.objects[1].layer == "walls");
}

TEST_CASE("a replay names no picture and still ends in its hash") {
    Game game(level_in(dressed_level_text()));
    game.run(5);
    const std::string text = replay_text({game.authored(), {}, 5, game.state_hash()});
    CHECK_FALSE(mentions(text, ".png"));
    CHECK(run_replay(parse_replay(text, "").value())->state_hash() == game.state_hash());
}

}  // namespace moonbeam::test
