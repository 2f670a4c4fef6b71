#include <doctest/doctest.h>

#include "core/io/exchange/exchange.hpp"
#include "core/io/level_file.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/editor_rig.hpp"

namespace moonbeam::test {

TEST_CASE("the editor asks which tile layer is solid") {
    EditorRig rig;
    std::string map = R"(<map orientation="orthogonal" width="2" height="2" tilewidth="32" tileheight="32">)";
    for (const auto& [name, cells] :
         {std::pair{"Sky", "1,1,0,0"}, {"Trees", "1,0,0,0"}, {"Ground", "0,0,1,1"}})
        map += std::string("<layer name='") + name + "' width='2' height='2'><data encoding='csv'>" + cells +
               "</data></layer>";
    open_file(rig.editor, rig.home.write("cave.tmx", map + "</map>"));
    rig.answer("Others…");
    CHECK(mentions(rig.prompt().text, "Layer 3: Ground"));
    rig.answer("Use layer 3");
    CHECK(rig.question().empty());
    REQUIRE(rig.level().objects.size() == 1);
    CHECK(bounds_of(rig.newest()) == Bounds{{0, 32}, {64, 64}});
}

TEST_CASE("a map or a scene is imported whatever its name ends in") {
    const std::string scene =
        R"({"version": 5, "objs": [{"type": "Mirror", "p1": {"x": 0, "y": 0}, "p2": {"x": 40, "y": 0}}]})";
    for (const std::string& text : {tmx_text(corner_puzzle()), tmj_text(corner_puzzle()), scene}) {
        for (const char* name : {"file.json", "file.xml", "file"}) {
            EditorRig rig;
            open_file(rig.editor, rig.home.write(name, text));
            CHECK(rig.question().empty());
            CHECK(std::ranges::any_of(rig.level().objects, &Object::is<Mirror>));
            // Saving must not replace the other tool's file.
            CHECK(rig.tab().file.path.empty());
        }
    }
}

TEST_CASE("any other foreign file is named for what it is") {
    EditorRig rig;
    open_file(rig.editor, rig.home.write("picture.tmx", "\x89PNG\r\n\x1A\n"));
    CHECK(mentions(rig.prompt().text, "picture.tmx: this is a PNG picture"));
    open_file(rig.editor, rig.home.write("tiles.tsx", R"(<tileset name="t"/>)"));
    rig.answer("OK");
    CHECK(mentions(rig.prompt().text, "this is a Tiled tileset"));
    CHECK(rig.editor.tabs().size() == 1);
}

}  // namespace moonbeam::test
