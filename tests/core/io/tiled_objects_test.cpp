#include "core/io/exchange/tiled/library.hpp"
#include "core/io/json.hpp"
#include "tests/core/io/import_support.hpp"
#include "tests/support/scratch.hpp"

namespace moonbeam::test {
namespace {

std::string tmx_of_objects(std::string_view objects, std::string_view before = "") {
    return tmx_with(fmt::format("{}<objectgroup>{}</objectgroup>", before, objects));
}

std::string tileset_with(std::string_view attributes, std::string_view content = "") {
    return fmt::format(R"(<tileset firstgid="1" tilewidth="32" tileheight="32" {}>{}</tileset>)", attributes,
                       content);
}

Imported import_box_with(std::string_view type, std::string_view properties) {
    return must_import(tmx_of_objects(fmt::format(
        R"(<object type="{}" width="8" height="8"><properties>{}</properties></object>)", type, properties)));
}

TEST_CASE("a tile object lies where its tileset's alignment, offset and size put it") {
    const auto place = [](std::string_view tileset, std::string_view attributes) {
        const std::string object =
            fmt::format(R"(<object type="wall" gid="1" x="64" y="64" {}/>)", attributes);
        return bounds_of(must_import(tmx_of_objects(object, tileset)).level.objects[0]);
    };
    const char* const doubled = R"(width="64" height="64")";
    CHECK(place(tileset_with(R"(objectalignment="topleft")"), doubled) == Bounds{{64, 64}, {128, 128}});
    CHECK(place(tileset_with(R"(objectalignment="right")"), doubled) == Bounds{{0, 32}, {64, 96}});
    CHECK(place(tileset_with(""), "") == Bounds{{64, 32}, {96, 64}});
    CHECK(place(tileset_with(""), R"(rotation="90")") == Bounds{{64, 64}, {96, 96}});
    CHECK(place(tileset_with("", R"(<tileoffset x="4" y="-1"/>)"), doubled) == Bounds{{72, -2}, {136, 62}});
    CHECK(place(tileset_with("", R"(<tile id="0"><image width="10" height="50"/></tile>)"), "") ==
          Bounds{{64, 14}, {74, 64}});
}

TEST_CASE("an object inherits class, properties and collision shape from its tile") {
    const std::string tileset = tileset_with("", R"(<tile id="0" type="mirror"><properties>
<property name="two_sided" type="bool" value="true"/><property name="loot" value="a"/></properties>
<objectgroup><object><polygon points="0,0 32,32 0,32"/></object></objectgroup></tile>
<tile id="1" type="stone"><objectgroup><object x="0" y="8" width="8" height="8"><ellipse/></object></objectgroup></tile>)");
    const Level level = must_import(tmx_with(tileset + R"(<objectgroup name="walls">
<object gid="1" x="64" y="128" width="32" height="32"><properties><property name="loot" value="b"/></properties></object>
<object gid="2147483649" x="64" y="128" width="64" height="32"/>
<object gid="1073741826" x="0" y="64" width="64" height="64"/></objectgroup>)"))
                            .level;
    REQUIRE(level.objects.size() == 3);
    CHECK(level.objects[0].kind == Kind(Mirror{true}));
    CHECK(json_text(level.objects[0].properties) == R"({"loot": "b"})");
    CHECK(sorted_corners(level.objects[0]) == std::vector<Vec2>{{64, 96}, {64, 128}, {96, 128}});
    CHECK(sorted_corners(level.objects[1]) == std::vector<Vec2>{{64, 128}, {128, 96}, {128, 128}});
    CHECK(level.objects[2] == circle("wall1", Wall{}, {8, 40}, 8));
}

TEST_CASE("templates and tilesets are read from beside the file that names them") {
    const Scratch scratch;
    std::filesystem::create_directory(scratch / "kit");
    scratch.write("kit/vane.tx", R"(<template><object name="vane" type="mirror"><properties>
<property name="two_sided" type="bool" value="true"/></properties><polyline points="-40,0 40,0"/></object></template>)");
    scratch.write(
        "kit/home.tj",
        R"({"type": "template", "tileset": {"firstgid": 1, "source": "set.tsj"}, "object": {"gid": 3}})");
    scratch.write(
        "kit/set.tsj",
        R"({"type": "tileset", "tilewidth": 10, "tileheight": 20, "tiles": [{"id": 2, "class": "house"}]})");
    scratch.write("kit/set.tsx",
                  R"(<tileset tilewidth="8" tileheight="8"><tile id="0" class="light"/></tileset>)");
    const Imported imported = must_import(
        tmx_of_objects(
            R"(<object template="kit/vane.tx" x="64" y="64" rotation="30"/>
<object template="kit\home.tj" x="100" y="100"/><object gid="2147483653" x="8" y="16"/>
<object template="gone.tx"/><object template="kit"/><object type="wall" gid="9" y="32"/>)",
            R"(<tileset firstgid="5" source="kit/set.tsx"/><tileset firstgid="9" source="gone.tsx"/>)"),
        (scratch / "map.tmx").string());
    const ObjectList& objects = imported.level.objects;
    REQUIRE(objects.size() == 4);
    CHECK(objects[0] == mirror("vane", {64, 64}, 30, 80, true));
    CHECK(objects[1] == box("house1", House{}, {105, 90}, {10, 20}));
    CHECK(objects[2] == light("light1", {12, 12}, 180));
    CHECK(objects[3] == box("wall1", Wall{}, {16, 16}, {32, 32}));
    for (const char* told : {"gone.tx\": No such file", "gone.tsx\": No such file", "kit\": Is a directory"})
        CHECK(mentions(notes_of(imported), told));
}

TEST_CASE("linked files and what is inherited from them have limits") {
    const Scratch scratch;
    const std::string source = (scratch / "map.tmx").string();
    std::filesystem::resize_file(scratch.write("huge.tx", ""), max_linked_bytes + 1);
    CHECK(mentions(import_level_with(tmx_of_objects(R"(<object template="huge.tx"/>)"), source).error().cause,
                   "limit of 64 MiB"));
    scratch.write("wordy.tx", "<template><object type='x' name='" +
                                  std::string(max_inherited_bytes / 64, 'a') + "'/></template>");
    std::string uses;
    for (int i = 0; i < 65; ++i) uses += R"(<object template="wordy.tx"/>)";
    CHECK(mentions(import_level_with(tmx_of_objects(uses), source).error().cause,
                   "inherit more than the limit"));
}

TEST_CASE("a property is converted where its meaning is plain") {
    const auto object = [](std::string_view type, std::string_view properties) {
        const Imported imported = import_box_with(type, properties);
        CHECK(notes_of(imported) == "");
        return imported.level.objects[0];
    };
    CHECK(object("filter", R"(<property name="color" type="color" value="#ffff0000"/>)").kind ==
          Kind(Filter{Color::red}));
    CHECK(object("filter", R"(<property name="color" value="#10E0F0"/>)").kind == Kind(Filter{Color::cyan}));
    CHECK(
        object("house", R"(<property name="hold" value="3"/><property name="color" type="color" value=""/>)")
            .kind == Kind(House{3}));
    CHECK(object("gate",
                 R"(<property name="channel" type="int" value="2"/><property name="open" value="True"/>)")
              .kind == Kind(Gate{"2", true}));
    CHECK(
        object(
            "mirror",
            R"(<property name="player" type="class"><properties><property name="rotate" type="bool" value="true"/></properties></property>)")
            .player.rotate);
    CHECK(object("ball", R"(<property name="velocity" value="3, -4"/>)").body()->velocity == Vec2{3, -4});
    CHECK(
        json_text(
            object(
                "wall",
                R"(<property name="loot" type="list"><item type="int" value="10"/><item value="key"/></property>)")
                .properties) == R"({"loot": [10, "key"]})");
    CHECK(must_import(tmx_with(R"(<properties><property name="id" type="int" value="3"/></properties>)"))
              .level.id == "3");
}

TEST_CASE("a property that does not fit is kept as a free one, with a note") {
    for (const auto& [name, value] : {std::pair{"hold", "long"},
                                      {"hold", "-1"},
                                      {"hold", "1,500"},
                                      {"color", "#ff8000"},
                                      {"motion.path", "[[1, 2"},
                                      {"moonbeam.exact", "{"},
                                      {"properties", "none"}}) {
        const Imported imported =
            import_box_with("house", fmt::format(R"(<property name="{}" value="{}"/>)", name, value));
        CHECK(imported.level.objects[0].kind == Kind(House{}));
        CHECK(json_text(imported.level.objects[0].properties) ==
              fmt::format(R"({{"{}": "{}"}})", name, value));
        CHECK(mentions(notes_of(imported), "as a free property"));
    }
}

TEST_CASE("an odd value costs at most its own object") {
    const Imported imported = must_import(tmx_of_objects(
        R"(<object type="wall" x="nan" width="1" height="1"/>
<object type="wall" width="-5"/><object type="wall"><polygon points="0,0"/></object>
<object type="wall" x="1500000" width="1" height="1"/><object type="light"/>)",
        R"(<properties><property name="solution" value="[3]"/><property name="moonbeam.unknown" value='{"time_limit": "x"}'/></properties>)"));
    REQUIRE(imported.level.objects.size() == 1);
    CHECK(imported.level.objects[0].is<Light>());
    CHECK(imported.notes.size() == 6);
}

TEST_CASE("a reference becomes an id, and wires a switch to its gate") {
    const Level level =
        must_import(tmx_of_objects(R"(<object id="7" name="door" type="gate" width="8" height="64"/>
<object id="8" type="switch" width="8" height="8"><properties><property name="target" type="object" value="7"/></properties></object>
<object id="9" type="gate" width="8" height="64"/>)"))
            .level;
    CHECK(json_text(level.objects[1].properties) == R"({"target": "door"})");
    CHECK(level.objects[0].kind == Kind(Gate{"door"}));
    CHECK(level.objects[1].kind == Kind(Switch{"door"}));
    CHECK(level.objects[2].kind == Kind(Gate{}));
}

TEST_CASE("a piece drawn in Tiled turns about its middle") {
    const auto turnable = [](std::string_view shape) {
        return must_import(tmx_of_objects(fmt::format(R"(<object type="mirror" x="100" y="100"><properties>
<property name="player.rotate" type="bool" value="true"/></properties>{}</object>)",
                                                      shape)))
            .level.objects[0];
    };
    const Object vane = turnable(R"(<polyline points="0,0 80,80"/>)");
    CHECK(vane.position == Vec2{140, 140});
    CHECK(vane.angle == 45);
    CHECK(std::get<SegmentShape>(vane.shape).length == doctest::Approx(113.137085));
    const Object prism = turnable(R"(<polygon points="0,0 40,0 20,30"/>)");
    CHECK(prism.position == Vec2{120, 115});
    CHECK(sorted_corners(prism) == std::vector<Vec2>{{100, 100}, {120, 130}, {140, 100}});
}

TEST_CASE("the level of an infinite map fits its objects") {
    const Level level =
        must_import(tmx_with(R"(<objectgroup><object type="light" x="-200" y="50"><point/></object>
<object type="house" x="600" y="30" width="40" height="40"/></objectgroup>)",
                             R"(infinite="1")"))
            .level;
    for (const Object& object : level.objects) CHECK(level.bounds().contains(bounds_of(object).grown(32)));
    CHECK(level.objects[1].position - level.objects[0].position == Vec2{820, 0});
    CHECK(level.size == Vec2{928, 160});
}

}  // namespace
}  // namespace moonbeam::test
