#include <doctest/doctest.h>
#include <fmt/core.h>

#include "core/io/level_file.hpp"
#include "core/io/text.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

// A folder with a solved level, a pack of it and a Tiled map, and a shell in which `moonbeam` is the program.
struct Workshop : Scratch {
    Workshop() {
        Level level = corner_puzzle();
        level.id = "one";
        level.solution = {{"m", {}, 225}};
        write("one.json", level_text(level));
        write("pack.json", R"({"format": "moonbeam-pack", "version": 1, "levels": ["one.json"]})");
        REQUIRE(shell("moonbeam export one.json -o map.tmx").status == 0);
    }

    Finished shell(const std::string& line) const {
        return run_program(
            {"env", "-C", path(), "sh", "-c", R"(moonbeam() { "$0" "$@"; }; )" + line, MOONBEAM_PROGRAM},
            {{"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}});
    }
};

}  // namespace

TEST_CASE("a character that turns text round is printed as an escape but stays in a level") {
    const Workshop shop;
    for (const auto& [character, escape] :
         std::vector<std::pair<char32_t, std::string>>{{0x202E, "\\u202e"},
                                                       {0x2067, "\\u2067"},
                                                       {0x200F, "\\u200f"},
                                                       {0x061C, "\\u061c"},
                                                       {0x2028, "\\u2028"}}) {
        std::string id = "שלום";
        append_character(id, character);
        shop.write("odd.json", level_text(level_of({light("moon", {100, 100}), house(id, {400, 100})})));
        for (const std::string& line :
             {std::string("trace odd.json"), std::string("trace --json odd.json"), "trace " + id}) {
            CAPTURE(line);
            const Finished run = shop.shell("moonbeam " + line);
            CHECK(mentions(run.out + run.err, "שלום" + escape));
            CHECK_FALSE(mentions(run.out + run.err, id));
        }
        CHECK(shop.shell("moonbeam fmt odd.json").out == shop.read("odd.json"));
    }
}

TEST_CASE("every command reads a dash as it reads the file") {
    const Workshop shop;
    for (const auto& [command, file] :
         std::vector<std::pair<std::string, std::string>>{{"trace", "one.json"},
                                                          {"check", "one.json"},
                                                          {"check", "pack.json"},
                                                          {"fmt", "one.json"},
                                                          {"fmt", "pack.json"},
                                                          {"simulate --ticks 5", "one.json"},
                                                          {"collide", "one.json"},
                                                          {"solve --work 1000", "one.json"},
                                                          {"import", "map.tmx"},
                                                          {"render -o -", "one.json"}}) {
        CAPTURE(command);
        const Finished piped = shop.shell(fmt::format("cat {} | moonbeam {} -", file, command));
        CHECK(piped.status == 0);
        CHECK_FALSE(piped.out.empty());
        CHECK(piped.out == shop.shell(fmt::format("moonbeam {} {}", command, file)).out);
    }
    CHECK(shop.shell("cat pack.json | moonbeam fmt /dev/stdin").status == 0);
    CHECK(shop.shell("printf '' | moonbeam trace -").err == "moonbeam: <stdin>: the file is empty\n");
    CHECK(mentions(shop.shell("moonbeam - < one.json").err, "the editor opens files"));
    CHECK(shop.shell("cp one.json ./- && moonbeam fmt ./-").out == shop.read("one.json"));
}

TEST_CASE("a dash is standard output in the format asked for") {
    const Workshop shop;
    CHECK(shop.shell("moonbeam fmt one.json -o -").out == shop.read("one.json"));
    CHECK(shop.shell("moonbeam export - --format tmx -o - < one.json | moonbeam import - -o -").out ==
          shop.read("one.json"));
    CHECK(shop.shell("moonbeam render one.json -o -").out.starts_with("\x89PNG"));
    CHECK(mentions(shop.shell("moonbeam render one.json -o /dev/stdout --format SVG").out, "<svg"));
    CHECK(shop.shell("moonbeam render one.json -o a.png --format svg").status == 2);
    CHECK(shop.shell("moonbeam fmt one.json -o - > /dev/full").status == 2);
    CHECK(shop.shell("ls").out == "map.tmx\none.json\npack.json\n");
}

TEST_CASE("a stream that the shell appends to keeps what it held") {
    const Workshop shop;
    for (const std::string output :
         {"- >>", "/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>", "/proc/self/fd/1 >>"}) {
        shop.write("log", "earlier\n");
        CHECK(shop.shell("moonbeam fmt one.json -o " + output + " log").status == 0);
        CHECK(shop.read("log") == "earlier\n" + shop.read("one.json"));
    }
}

TEST_CASE("no command writes over what it reads") {
    const Workshop shop;
    shop.write("tiles.tsx", "<tileset/>");
    REQUIRE(shop.shell("ln -s map.tmx soft.json && ln map.tmx hard.json && ln -s . here && "
                       "ln -s one.json one.png && ln -s one.json one.tmj")
                .status == 0);
    const std::string contents = "cat one.json pack.json map.tmx hard.json tiles.tsx";
    const std::string before = shop.shell(contents).out;
    for (const std::string command :
         {"import map.tmx -o map.tmx", "import map.tmx -o \"$PWD/./here/map.tmx\"",
          "import map.tmx -o soft.json", "import soft.json -o map.tmx", "import map.tmx -o hard.json",
          "import - -o map.tmx < map.tmx", "import map.tmx -o - >> map.tmx", "import map.tmx -o tiles.tsx",
          "render one.json -o one.png", "export one.json -o one.tmj", "export pack.json -o one.tmj",
          "fmt pack.json -o one.json", "fmt - -o one.json < pack.json"}) {
        CAPTURE(command);
        const Finished run = shop.shell("moonbeam " + command);
        CHECK(run.status == 2);
        CHECK(mentions(run.err, "not written, because it is"));
        REQUIRE(shop.shell(contents).out == before);
    }
    CHECK(shop.shell("moonbeam fmt pack.json -o here/pack.json").status == 0);
    CHECK(shop.shell("moonbeam import map.tmx -o one.json").status == 0);
}

TEST_CASE("a command says what a file of the wrong kind is and the editor takes a map") {
    const Workshop shop;
    CHECK(mentions(shop.shell("moonbeam check map.tmx").out,
                   R"(a Tiled map, not a Moonbeam level; "moonbeam import")"));
    CHECK(mentions(shop.shell("moonbeam trace pack.json").err, "this is a Moonbeam pack file"));
    CHECK(mentions(shop.shell("moonbeam render one.json -o a.png; moonbeam a.png").err,
                   "this is a PNG picture"));
    CHECK(mentions(shop.shell("moonbeam map.tmx").err, "no display"));
}

}  // namespace moonbeam::test
