#include <doctest/doctest.h>

#include "core/io/compression/packed_bytes.hpp"
#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

// A game's folder with a level, its art and a pack, and beside it a folder that is nobody else's business.
struct Studio : Scratch {
    Studio() {
        write("private/me.png", png_of(8, 8, green_pixel, green_pixel));
        write("game/art/sky.png", sky);
        write("game/art/lamp.png", sky);
        Level level = corner_puzzle();
        level.backdrop = {"art/sky.png"};
        level.solution = {{"m", {}, 225}};
        write("game/a.json", level_text(level));
        write("game/pack.json",
              R"({"format": "moonbeam-pack", "version": 1, "levels": ["a.json"], "prefabs": [
            {"name": "lamp", "objects": [{"type": "wall", "size": [9, 9], "picture": "art/lamp.png"}]}]})");
    }

    Finished moonbeam(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"env", "-C", path() / "game", MOONBEAM_PROGRAM});
        return run_program(arguments);
    }
    void write_wall_with(const std::string& keys) const {
        write("game/b.json",
              level_file_with(R"("objects": [{"type": "wall", "position": [99, 99], "size": [50, 50], )" +
                              keys + "}]"));
    }

    std::string sky = png_of(8, 8, blue_pixel, blue_pixel);
};

}  // namespace

TEST_CASE("a picture from outside the folder is embedded only on request") {
    const Studio studio;
    std::filesystem::create_symlink("../../private/me.png", studio / "game/art/link.png");
    std::filesystem::create_directory_symlink("../private", studio / "game/door");
    for (const std::string& path :
         std::vector<std::string>{"../private/me.png", R"(..\\private\\me.png)", "art/link.png",
                                  "door/me.png", "nowhere/../art/link.png", "ART/LINK.png",
                                  "door/../private/me.png", studio / "private/me.png"}) {
        CAPTURE(path);
        studio.write_wall_with(R"("picture": ")" + path + '"');
        for (const auto& [command, output] :
             {std::pair("export", "out.html"), std::pair("render", "out.svg")}) {
            const Finished refused = studio.moonbeam({command, "b.json", "-o", output});
            CHECK(refused.status == 2);
            CHECK(mentions(refused.err, "private/me.png"));
            CHECK(mentions(refused.err, "--outside-pictures"));
            CHECK_FALSE(std::filesystem::exists(studio / "game" / output));
        }
    }
    const Finished allowed = studio.moonbeam({"render", "b.json", "-o", "out.svg", "--outside-pictures"});
    CHECK(mentions(allowed.out, "private/me.png (8 by 8 pixels)"));
    CHECK(mentions(studio.read("game/out.svg"), "base64"));
}

TEST_CASE("check warns of a picture outside the folders of the level and of its pack") {
    const Studio studio;
    const auto warns = [&](const std::string& path) {
        const std::string out = studio.moonbeam({"check", path}).out;
        REQUIRE(mentions(out, "checked"));
        return mentions(out, "Collect the pictures");
    };
    studio.write("game/levels/c.json", level_file_with(R"("backdrop": "../art/sky.png")"));
    studio.write("game/pack.json",
                 R"({"format": "moonbeam-pack", "version": 1, "levels": ["levels/c.json"]})");
    studio.write_wall_with(R"("picture": "../private/me.png", "scenery": true, "shown": "editor-only")");
    CHECK(warns("levels/c.json"));
    CHECK_FALSE(warns("pack.json"));
    CHECK_FALSE(warns("."));

    studio.write("game/levels/c.json", level_file_with(R"("backdrop": "../../private/me.png")"));
    CHECK(warns("."));
    CHECK(mentions(studio.moonbeam({"check", "pack.json"}).out, R"(private/me.png" is outside)"));
}

TEST_CASE("an SVG picture holds no picture that it does not show") {
    const Studio studio;
    for (const char* keys : {R"("picture": "art/sky.png", "opacity": 0)", R"("lit_picture": "art/sky.png")",
                             R"("picture": "../private/me.png", "scenery": true, "shown": "editor-only")"}) {
        studio.write_wall_with(keys);
        const Finished run = studio.moonbeam({"render", "b.json", "-o", "-", "--format", "svg"});
        CHECK(run.status == 0);
        CHECK(run.err.empty());
        CHECK_FALSE(mentions(run.out, "base64"));
    }
}

TEST_CASE("an SVG picture holds a photograph as a JPEG file without its notes") {
    const Studio studio;
    studio.write("game/photo.jpg", jpeg_of(16, 16, red_pixel, blue_pixel));
    studio.write_wall_with(R"("picture": "photo.jpg")");
    const Finished run = studio.moonbeam({"render", "b.json", "-o", "-", "--format", "svg"});
    CHECK(run.err == "embedded photo.jpg (16 by 16 pixels)\n");
    const std::string start = "data:image/jpeg;base64,";
    REQUIRE(mentions(run.out, start));
    const std::string rest = run.out.substr(run.out.find(start) + start.size());
    CHECK_FALSE(mentions(from_base64(rest.substr(0, rest.find('"'))).value(), "Exif"));
}

TEST_CASE("no command writes over a picture of its input") {
    const Studio studio;
    REQUIRE(studio.moonbeam({"export", "a.json", "-o", "map.tmx"}).status == 0);
    std::filesystem::create_symlink("art/sky.png", studio / "game/link.html");
    for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
             {"render", "a.json", "-o", "art/sky.png"},
             {"harden", "a.json", "-o", "art/../art/sky.png"},
             {"fmt", "a.json", "-o", "art/sky.png"},
             {"fmt", "pack.json", "-o", "art/sky.png"},
             {"fmt", "pack.json", "-o", "art/lamp.png"},
             {"generate", "--vary", "a.json", "-o", "art/sky.png"},
             {"simulate", "a.json", "--ticks", "1", "--capture", "art/sky.png"},
             {"import", "map.tmx", "-o", "art/sky.png"},
             {"report", ".", "--levels", "pack.json", "-o", "link.html"},
             {"export", "pack.json", "-o", "link.html"}}) {
        CAPTURE(command.front());
        const Finished run = studio.moonbeam(command);
        CHECK(run.status == 2);
        CHECK(mentions(run.err, "not written, because it is a"));
        CHECK(studio.read("game/art/sky.png") == studio.sky);
        CHECK(studio.read("game/art/lamp.png") == studio.sky);
    }
    CHECK(studio.moonbeam({"render", "a.json", "-o", "art/lamp.png"}).status == 0);
}

TEST_CASE("pictures follow a level that a command writes to another folder") {
    const Studio studio;
    REQUIRE(studio.moonbeam({"export", "a.json", "-o", "map.tmx"}).status == 0);
    for (std::vector<std::string> command : std::vector<std::vector<std::string>>{
             {"fmt", "a.json"}, {"harden", "a.json", "--seconds", "0"}, {"import", "map.tmx"}}) {
        CAPTURE(command.front());
        command.insert(command.end(), {"-o", "../private/moved.json"});
        studio.moonbeam(command);
        CHECK(level_in(studio.read("private/moved.json")).backdrop.path == "../game/art/sky.png");
        studio.moonbeam({"fmt", "../private/moved.json", "-o", "back.json"});
        CHECK(level_in(studio.read("game/back.json")).backdrop.path == "art/sky.png");
        std::filesystem::remove(studio / "private/moved.json");
    }
}

TEST_CASE("levels and pictures follow a pack that fmt writes to another folder") {
    const Studio studio;
    REQUIRE(studio.moonbeam({"fmt", "pack.json", "-o", "../pack.json"}).status == 0);
    const Pack pack = load_pack(studio / "pack.json")->pack;
    CHECK(pack.levels == std::vector<std::string>{"game/a.json"});
    CHECK(pack.prefabs.at(0).objects[0].look.picture.path == "game/art/lamp.png");
}

}  // namespace moonbeam::test
