#include "core/collision/polygon.hpp"
#include "core/io/exchange/tiled/cells.hpp"
#include "tests/core/io/import_support.hpp"

namespace moonbeam::test {
namespace {

std::string wall_layer(std::string_view data, int width = 3, int height = 2) {
    return fmt::format(R"(<layer name="Walls" width="{}" height="{}">{}</layer>)", width, height, data);
}

std::string tmj_with_layer(std::string_view keys) {
    return fmt::format(R"({{"width": 10, "height": 10, "tilewidth": 32, "tileheight": 32,
"layers": [{{"type": "tilelayer", "class": "wall", "width": 3, "height": 2, {}}}]}})",
                       keys);
}

TEST_CASE("a tile layer of walls becomes one outline in every encoding") {
    // An arch of five cells, three of them flipped. Packed by Python and by the zstd program.
    const std::string csv = "1,2147483649,1610612737,\r\n1,0,268435457";
    std::vector<std::string> maps{
        tmx_with(wall_layer("<data encoding='csv'>\n" + csv + "\n</data>")),
        tmx_with(
            wall_layer("<data><tile gid='1'/><tile gid='2147483649'/><tile gid='1'/><tile gid='1'/><tile/>"
                       "<tile gid='1'/></data>")),
        tmj_with_layer(R"("data": [)" + csv + "]"),
        tmx_with(wall_layer("<data encoding='csv'><chunk x='2' y='0' width='1' height='2'>1,1</chunk>"
                            "<chunk x='0' y='0' width='2' height='2'>1,1,1,0</chunk></data>"),
                 "infinite='1'"),
        tmj_with_layer(R"("chunks": [{"x": 0, "y": 1, "width": 3, "height": 1, "data": [1, 0, 1]},
{"x": 0, "y": 0, "width": 3, "height": 1, "data": [1, 1, 1]}])")};
    for (const auto& [compression, text] :
         {std::pair{"", "AQAAAAEAAIABAABgAQAAAAAAAAABAAAQ"},
          {"zlib", "eJxjZGBgYGRgaADiBCAGAyAtAAAN1AD2"},
          {"gzip", "H4sIAAAAAAACA2NkYGBgZGBoAOIEIAYDIC0AAAgvOmMYAAAA"},
          {"zstd", "KLUv/QRYwQAAAQAAAAEAAIABAABgAQAAAAAAAAABAAAQsyd/sw=="}}) {
        maps.push_back(tmx_with(wall_layer(
            fmt::format("<data encoding='base64' compression='{}'>\n   {}\n  </data>", compression, text))));
        maps.push_back(tmj_with_layer(
            fmt::format(R"("encoding": "base64", "compression": "{}", "data": "{}")", compression, text)));
    }
    for (const std::string& map : maps) {
        CAPTURE(map);
        const Imported imported = must_import(map);
        REQUIRE(imported.level.objects.size() == 1);
        CHECK(imported.level.objects[0].is<Wall>());
        CHECK(outline_of(imported.level.objects[0]).points ==
              std::vector<Vec2>{{0, 0}, {96, 0}, {96, 64}, {64, 64}, {64, 32}, {32, 32}, {32, 64}, {0, 64}});
        CHECK(imported.notes.empty());
    }
}

TEST_CASE("merged cells are simple polygons that cover each filled cell once and no other") {
    constexpr int side = 12;
    Random random(71);
    for (int round = 0; round < 60; ++round) {
        const double density = random.between(0.2, 1);
        std::vector<CellRun> filled;
        for (int i = 0; i < side * side; ++i) {
            if (random.between(0, 1) < density) filled.push_back({i % side, i / side, i / side + 1});
        }
        std::vector<Outline> outlines;
        merge_cells(filled, [&](std::vector<Vec2> corners) {
            REQUIRE(!polygon_fault(corners));
            REQUIRE(simplified(corners).size() == corners.size());
            outlines.push_back({std::move(corners), true});
            return true;
        });
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                const auto covers = [&](const Outline& outline) {
                    return encloses(outline, {column + 0.5, row + 0.5});
                };
                REQUIRE(std::ranges::count_if(outlines, covers) ==
                        std::ranges::count(filled, CellRun{row, column, column + 1}));
            }
        }
    }
}

TEST_CASE("a room of tiles stays hollow") {
    const Level level =
        must_import(tmx_with(wall_layer("<data encoding='csv'>1,1,1,1,0,1,1,1,1</data>", 3, 3))).level;
    CHECK(level.objects.size() == 2);
    for (const Object& wall : level.objects) CHECK(!encloses(outline_of(wall), {48, 48}));
}

TEST_CASE("a tile with a collision shape keeps it in a layer, flipped as it is drawn") {
    const std::string slope =
        R"(<tileset firstgid="1" tilewidth="32" tileheight="32"><tile id="0"><objectgroup>
<object><polygon points="0,0 32,0 0,16"/></object></objectgroup></tile><tile id="1" type="house"/></tileset>)";
    // Plain, flipped left to right, and turned clockwise.
    const Level level =
        must_import(
            tmx_with(slope + wall_layer("<data encoding='csv'>1,2147483649,2684354561,2</data>", 4, 1)))
            .level;
    REQUIRE(level.objects.size() == 4);
    CHECK(sorted_corners(level.objects[0]) == std::vector<Vec2>{{0, 0}, {0, 16}, {32, 0}});
    CHECK(sorted_corners(level.objects[1]) == std::vector<Vec2>{{32, 0}, {64, 0}, {64, 16}});
    CHECK(sorted_corners(level.objects[2]) == std::vector<Vec2>{{80, 0}, {96, 0}, {96, 32}});
    CHECK(level.objects[3] == box("house1", House{}, {112, 16}, {32, 32}));
}

TEST_CASE("any tile layer can be asked for as walls") {
    const std::string map = tmx_with(R"(<layer name="Sky"/><group offsetx="5">
<layer name="Rock" width="2" height="1"><data encoding="csv">7,9</data></layer></group>)");
    CHECK(mentions(notes_of(must_import(map)), R"(skipped the tile layer "Rock"; to get it as walls)"));
    CHECK(import_level_with(map, "", {"Rock"}).value().level.objects[0] ==
          box("wall1", Wall{}, {37, 16}, {64, 32}));
    CHECK(import_level_with(map, "m.tmx", {"rok"}).error().message() ==
          R"(m.tmx: there is no tile layer "rok"; the map's tile layers are "Sky", "Rock")");
}

TEST_CASE("damaged tile data costs only its layer, and too many cells are refused unread") {
    for (const auto& [data, cause] :
         {std::pair{"<data encoding='csv'>1,1,x,1,1,1</data>", "cell 3 is not"},
          {"<data encoding='csv'>1,1</data>", "only 2 of the 6 cells"},
          {"<data encoding='base64'>A*==</data>", "not valid base64"},
          {"<data encoding='base64' compression='zlib'>AAAA</data>", "damaged"},
          {"<data encoding='base64' compression='zstd'>AAAA</data>", "damaged"},
          {"<data encoding='base64' compression='lz4'>AAAA</data>", "\"lz4\""},
          {"<data encoding='base64' compression='zlib'>eJztwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB</data>",
           "more than the 6 cells"},
          {"<data encoding='base64' compression='zstd'>KLUv/QRYTQAAEAAAAQCb9wEWGPorsw==</data>",
           "more than the 6 cells"}}) {
        const Imported imported =
            must_import(tmx_with(wall_layer(data) + "<objectgroup><object type='light'/></objectgroup>"));
        CHECK(imported.level.objects.size() == 1);
        CHECK_MESSAGE(mentions(notes_of(imported), cause), notes_of(imported));
    }
    CHECK(mentions(import_level_with(tmx_with(wall_layer("<data/>", 4097, 4096)), "").error().cause,
                   "limit of 16777216 cells"));
}

}  // namespace
}  // namespace moonbeam::test
