#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {

TEST_CASE("an import that takes nothing has status 1 and replaces nothing, and --walls takes a tile layer") {
    const Scratch scratch;
    const std::string map =
        scratch.write("map.tmx", R"(<map width="2" height="1" tilewidth="8" tileheight="8">
<layer name="Rock" width="2" height="1"><data encoding="csv">1,1</data></layer></map>)");
    const std::string out = scratch.write("level.json", "earlier work");
    const Finished empty = run_program({MOONBEAM_PROGRAM, "import", map, "-o", out}, {});
    CHECK(empty.status == 1);
    CHECK(mentions(empty.err, "--walls"));
    CHECK(scratch.read(out) == "earlier work");
    CHECK(run_program({MOONBEAM_PROGRAM, "import", map, "--walls", "Sky"}, {}).status == 2);
    CHECK(run_program({MOONBEAM_PROGRAM, "import", map, "--walls", "Rock", "-o", out}, {}).status == 0);
    CHECK(load_level(out).value().level.objects[0] == box("wall1", Wall{}, {8, 4}, {16, 8}));
}

TEST_CASE("Tiled opens a TMX of text that XML cannot hold, and hands it back whole") {
    const Scratch scratch;
    Level level = level_of({{"bell\a", Note{"\x1b[0m \\ \xEF\xBF\xBF \xEF\xB7\x90"}}});
    level.id = "odd";
    level.name = "a\x01";
    const std::string file = scratch.write("level.json", level_text(level));
    REQUIRE(run_program({MOONBEAM_PROGRAM, "export", file, "-o", scratch / "ours.tmx"}, {}).status == 0);
    REQUIRE(run_program({"tiled", "--export-map", "json", scratch / "ours.tmx", scratch / "theirs.tmj"},
                        {{"QT_QPA_PLATFORM", "offscreen"}, {"HOME", scratch.path()}})
                .status == 0);
    REQUIRE(run_program({MOONBEAM_PROGRAM, "import", scratch / "theirs.tmj", "-o", scratch / "back.json"}, {})
                .status == 0);
    CHECK(load_level(scratch / "back.json").value().level == level);
}

}  // namespace moonbeam::test
