#include "tests/core/io/import_support.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/scratch.hpp"

namespace moonbeam::test {
namespace {

Imported import_image_layer(std::string_view attributes, std::string_view of_image = "") {
    return must_import(tmx_with(fmt::format(
        R"(<imagelayer name="sky" {}><image source="bg.png" width="120" height="80" {}/></imagelayer>)",
        attributes, of_image)));
}

TEST_CASE("a repeating image layer covers the level, in step with its offset") {
    const Object across = import_image_layer(R"(repeatx="1" offsetx="130" offsety="7")").level.objects[0];
    CHECK(bounds_of(across) == Bounds{{130 - 2 * 120, 7}, {320, 87}});
    CHECK(across.look.tile == 120);
    const Object both = import_image_layer(R"(repeatx="1" repeaty="1" offsety="-90")").level.objects[0];
    CHECK(bounds_of(both) == Bounds{{0, -10}, {320, 320}});
    CHECK(import_image_layer("").level.objects[0].look.tile == 0);
}

TEST_CASE("a map's only layer gives its opacity and its lock to its objects") {
    const Imported imported = import_image_layer(R"(opacity="0.3" locked="1")");
    CHECK(imported.level.objects[0].look.opacity == 0.3);
    CHECK(imported.level.objects[0].locked);
    CHECK(notes_of(imported).empty());
    const Imported tinted = import_image_layer(R"(opacity="0.5" tintcolor="#33ffffff")");
    CHECK(tinted.level.objects[0].look.opacity == 0.1);
    CHECK(notes_of(tinted).empty());
}

TEST_CASE("looks that a level cannot have are listed as skipped") {
    const std::string notes = notes_of(
        import_image_layer(R"(tintcolor="#ff0000" parallaxy="0.5" mode="add")", R"(trans="ff00ff")"));
    for (const std::string look : {"tint", "parallax", "blend mode", "transparent colour"})
        CHECK(mentions(notes, "skipped the " + look + R"( of the layer "sky")"));
    const Imported others = must_import(tmx_with(R"(<group name="g" tintcolor="#00ff00"><objectgroup>
<object width="50" height="20" opacity="0.5"><text pixelsize="30" color="#ff8000" bold="1">Hi</text></object></objectgroup></group>)",
                                                 R"(backgroundcolor="#123456")"));
    for (const char* look : {R"(tint of the layer "g")", "font", "background colour"})
        CHECK(mentions(notes_of(others), look));
    CHECK(others.level.objects[0].kind == Kind{Note{"Hi", 30, Tint{0xFF8000}}});
    CHECK(others.level.objects[0].look.opacity == 0.5);
}

TEST_CASE("a tile that keeps its proportions is fitted into the middle of its place") {
    const std::string tileset = R"(<tileset firstgid="1" tilewidth="64" tileheight="32" tilerendersize="grid"
fillmode="preserve-aspect-fit"><tile id="0"><image source="bg.png" width="120" height="60"/>
<objectgroup><object width="120" height="60"/></objectgroup></tile></tileset>)";
    const Imported object = must_import(tmx_with(
        tileset + R"(<objectgroup><object gid="1" x="10" y="300" width="240" height="240"/></objectgroup>)"));
    CHECK(bounds_of(object.level.objects[0]) == Bounds{{10, 120}, {250, 240}});
    CHECK(mentions(notes_of(object), "skipped the picture of a tile"));
    const Imported cell = must_import(tmx_with(
        tileset + R"(<layer name="walls" width="1" height="1"><data encoding="csv">1</data></layer>)"));
    CHECK(bounds_of(cell.level.objects[0]) == Bounds{{0, 8}, {32, 24}});
}

TEST_CASE("an image layer without a size takes that of its file") {
    const Scratch folder;
    const std::string map = R"({"width": 10, "height": 10, "tilewidth": 32, "tileheight": 32, "layers": [
        {"type": "imagelayer", "name": "sky", "image": "bg.png", "offsetx": 5, "x": 0, "y": 0}]})";
    const std::string source = (folder / "map.tmj").string();
    CHECK(mentions(notes_of(must_import(map, source)), R"(skipped the image layer "sky")"));
    folder.write("bg.png", png_of(12, 8, red_pixel, blue_pixel));
    CHECK(bounds_of(must_import(map, source).level.objects[0]) == Bounds{{5, 0}, {17, 8}});
}

}  // namespace
}  // namespace moonbeam::test
