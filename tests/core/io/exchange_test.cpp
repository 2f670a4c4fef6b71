#include <doctest/doctest.h>

#include "core/io/exchange/exchange.hpp"
#include "core/io/json.hpp"
#include "core/light/tracer.hpp"
#include "tests/core/io/import_support.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("a level comes back whole from both Tiled formats") {
    Random random(50);
    std::vector<Level> levels{random_optics(random, 80, false), ball_gas(4)};
    levels[1].properties = parse_json(R"({"name": "clash", "deep": [1]})")->root;
    levels[1].objects.add({"<&\">",
                           Note{"[a\n b] "},
                           PointShape{},
                           {1, 2},
                           1e9,
                           {},
                           {},
                           true,
                           true,
                           parse_json(R"({"par": 3, "s": "[1]"})")->root,
                           {{"odd", {true}}}});
    for (const std::filesystem::path& file : shipped_level_files())
        levels.push_back(load_level(file).value().level);
    for (const Level& level : levels) {
        for (const std::string& text : {tmj_text(level), tmx_text(level)})
            REQUIRE(level_text(import_level_with(text, "").value().level) == level_text(level));
    }
}

TEST_CASE("characters that XML cannot hold are escaped in a TMX and come back") {
    const std::string odd = std::string("a\0b\x01", 4) + "\xEF\xBF\xBE\xEF\xBF\xBF\\u0041 \"\r\n\xC2\x9B";
    Level level = level_of({{odd, Note{odd}}, {"plain", Note{"back\\slash"}}});
    level.name = odd;
    level.properties = {Data::Map{{odd, {odd}}}};
    level.objects.edit(0, [&](Object& note) { note.properties = {Data::List{{odd}}}; });
    level.solution = {{odd, {}, 5}};
    const std::string tmx = tmx_text(level);
    for (const char* forbidden : {"\x01", "&#0", "\xEF\xBF\xBE", "\xEF\xBF\xBF"})
        CHECK(!mentions(tmx, forbidden));
    CHECK(mentions(tmx, R"(value="back\slash")"));
    CHECK(must_import(tmx).level == level);
    CHECK(must_import(tmj_text(level)).level == level);
}

TEST_CASE("a file that cannot be imported is told what it is") {
    const auto cause_for = [](std::string bytes) {
        return import_level_with(std::move(bytes), "f").error().message();
    };
    CHECK(cause_for("\x89PNG\r\n\x1a\n<").starts_with("f: this is a PNG picture; only a Tiled map"));
    CHECK(mentions(cause_for("<tileset/>"), "a Tiled tileset; import a map"));
    CHECK(mentions(cause_for(level_text(corner_puzzle())), "a Moonbeam level; open it instead"));
    CHECK(mentions(cause_for("{}"), "neither a Tiled map"));
    CHECK(mentions(cause_for(R"(<map orientation="isometric"/>)"), R"(this one is "isometric")"));
}

TEST_CASE("a map drawn in Tiled turns rectangles about their corners and adds up its layers' offsets") {
    const Imported imported =
        import_level_with(R"(<map width="30" height="20" tilewidth="32" tileheight="32"><layer name="sky"/>
<group offsetx="100"><objectgroup name="Mirrors" offsety="50">
<object name="a" class="House" x="10" y="20" width="60" height="40" rotation="90"><properties><property name="hold" type="int" value="5"/><property name="loot" value="7"/></properties></object>
<object name="a" x="0" y="0"><polyline points="0,0 10,5"/></object>
<object type="wall" width="20" height="10"><ellipse/></object><object type="spawn"/><object template="t.tx"/>
</objectgroup></group></map>)",
                          "m.tmx")
            .value();
    const ObjectList& objects = imported.level.objects;
    REQUIRE(objects.size() == 3);
    CHECK(imported.level.size == Vec2{960, 640});
    CHECK(objects[0].position == Vec2{90, 100});
    CHECK(objects[0].kind == Kind(House{5}));
    CHECK(json_text(objects[0].properties) == R"({"loot": "7"})");
    CHECK(objects[1].is<Mirror>());
    CHECK(outline_of(objects[1]).points == std::vector<Vec2>{{100, 50}, {110, 55}});
    for (const char* told :
         {R"(line 1: skipped the tile layer "sky")", "ellipse", "spawn", "template", "renamed"})
        CHECK(mentions(notes_of(imported), told));
    CHECK(import_level_with("<map>\n<a></map>", "m.tmx")
              .error()
              .message()
              .starts_with("m.tmx: line 2: not valid XML"));
}

TEST_CASE("an object that was moved in Tiled keeps its exact shape at its new place") {
    std::string text = tmj_text(level_of({arc("a", Mirror{}, {123, 200}, 50.123456789, 0, 90)}));
    text.replace(text.find(R"("x": 123)"), 8, R"("x": 321)");
    CHECK(import_level_with(text, "").value().level.objects[0] ==
          arc("a", Mirror{}, {321, 200}, 50.123456789, 0, 90));
}

TEST_CASE("a Ray Optics scene gives the same light and lists what it skips") {
    const Imported imported = import_level_with(R"({"version": 5, "objs": [
{"type": "SingleRay", "p1": {"x": -100, "y": 0}, "p2": {"x": 0, "y": 0}, "wavelength": 600},
{"type": "Mirror", "p1": {"x": -10, "y": -10}, "p2": {"x": 10, "y": 10}},
{"type": "ArcMirror", "p1": {"x": -30, "y": 140}, "p2": {"x": 30, "y": 140}, "p3": {"x": 0, "y": 150}},
{"type": "Beam", "p1": {"x": 140, "y": 0}, "p2": {"x": 100, "y": 0}}, {"type": "IdealLens"}, {"type": "IdealLens"}]})",
                                                "")
                                  .value();
    const Trace trace = trace_light(imported.level);
    CHECK(near(trace.legs.at(1).to - trace.legs[0].from, {100, 150}));
    CHECK(std::get<CircleShape>(imported.level.objects[2].shape).radius == doctest::Approx(50));
    CHECK(imported.level.objects[3].angle == 90);
    for (const char* told :
         {"the type IdealLens (2 times)", R"(skipped "wavelength" of a SingleRay)", "approximated a Beam"})
        CHECK(mentions(notes_of(imported), told));
    CHECK(mentions(import_level_with(R"({"version": 2, "objs": []})", "").error().cause, "only version 5"));
}

}  // namespace
}  // namespace moonbeam::test
