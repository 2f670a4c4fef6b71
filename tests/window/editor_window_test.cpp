#include <doctest/doctest.h>

#include <csignal>

#include "core/geometry/angle.hpp"
#include "core/io/level_file.hpp"
#include "tests/rigs/window_rig.hpp"

namespace moonbeam::test {
namespace {

Process& open_in(WindowRig& rig, const Level& level, const Environment& environment = {}) {
    return rig.launch({rig.home.write("level.json", level_text(level))}, environment);
}

Level save_and_load(const WindowRig& rig) {
    REQUIRE(rig.shows("level.json*"));
    rig.keys({"ctrl+s"});
    REQUIRE(rig.shows("level.json - "));
    return load_level(rig.home / "level.json").value().level;
}

// The turn handle of a mirror at angle 0 is 34 points above it; the mirror's front follows the handle.
void turn_level_mirror(const WindowRig& rig, Vec2 position, double angle, double scale = 1) {
    const Vec2 centre = rig.pixel_of(position);
    rig.drag(centre - Vec2{0, 34 * scale}, centre + direction_of(angle - 90) * 120);
}

bool has_draft_with(const WindowRig& rig, std::string_view words) {
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator file(rig.home / "state", error);
         !error && file != end(file); file.increment(error)) {
        if (file->path().extension() == ".json" && mentions(rig.home.read(file->path()), words)) return true;
    }
    return false;
}

}  // namespace

TEST_CASE("place a mirror and turn it and save and playtest and win") {
    WindowRig rig;
    open_in(rig, level_of({light("moon", {100, 100}), house("home", {400, 400})}, {960, 540}));
    rig.keys({"m"});
    rig.click(rig.pixel_of({400, 240}));
    turn_level_mirror(rig, {400, 240}, 195);
    rig.keys({"s"});
    rig.drag(rig.pixel_of({400, 240}), rig.pixel_of({400, 100}));
    const Object placed = save_and_load(rig).objects[2];
    CHECK(placed.position == Vec2{400, 100});
    CHECK(placed.angle == 195);

    rig.keys({"p"});
    const Vec2 centre = rig.pixel_of({400, 100}, true);
    rig.drag(centre + direction_of(195) * 40, centre + direction_of(225) * 100);
    REQUIRE(rig.shows("Won"));
    rig.keys({"Return"});
    CHECK(save_and_load(rig).solution.size() == 1);
    CHECK(rig.run({MOONBEAM_PROGRAM, "check", rig.home / "level.json"}).out ==
          "1 file checked: 0 errors, 0 warnings\n");
}

TEST_CASE("draw a wall chain and paste it into another tab") {
    WindowRig rig;
    open_in(rig, {});
    rig.keys({"w"});
    for (const Vec2 point : {Vec2{100, 100}, {300, 100}, {500, 500}}) rig.click(rig.pixel_of(point));
    rig.keys({"BackSpace"});
    rig.click(rig.pixel_of({300, 300}));
    rig.keys({"Return", "ctrl+c"});
    const Object drawn = save_and_load(rig).objects[0];
    CHECK(outline_of(drawn).points == std::vector<Vec2>{{100, 100}, {300, 100}, {300, 300}});
    CHECK(
        parse_level(rig.run({"xclip", "-out", "-selection", "clipboard"}).out, "").value().level.objects[0] ==
        drawn);

    rig.keys({"ctrl+n", "ctrl+shift+v", "ctrl+s"});
    rig.enter("second");
    REQUIRE(rig.shows("second.json - "));
    CHECK(load_level(rig.home / "second.json").value().level.objects[0] == drawn);
}

TEST_CASE("an untitled level is recovered after a kill while another editor runs") {
    WindowRig rig;
    open_in(rig, corner_puzzle());
    rig.drag(rig.pixel_of({400, 400}), rig.pixel_of({600, 400}));
    REQUIRE(eventually([&] { return has_draft_with(rig, "[600, 400]"); }));

    Process& doomed = rig.launch({rig.home.write("other.json", level_text({}))});
    rig.keys({"ctrl+n", "h"});
    rig.click(rig.pixel_of({200, 300}));
    REQUIRE(eventually([&] { return has_draft_with(rig, "house1"); }));
    doomed.stop(SIGKILL);

    rig.launch();
    REQUIRE(rig.shows("Recover unsaved work?"));
    rig.keys({"Return", "ctrl+s"});
    rig.enter("back");
    REQUIRE(rig.shows("back.json - "));
    CHECK(load_level(rig.home / "back.json").value().level.objects[0].position == Vec2{200, 300});
    CHECK(has_draft_with(rig, "[600, 400]"));
}

TEST_CASE("a dropped file opens beside unsaved work and closing the window asks") {
    WindowRig rig;
    Process& program = open_in(rig, corner_puzzle());
    rig.drag(rig.pixel_of({400, 400}), rig.pixel_of({600, 400}));
    REQUIRE(rig.shows("level.json*"));
    rig.drop_file(rig.home.write("关卡/é 1.json", level_text({})));
    REQUIRE(rig.shows("é 1.json - "));
    rig.ask_to_close();
    REQUIRE(rig.shows("Save changes?"));
    rig.keys({"Escape"});
    REQUIRE(rig.shows("level.json*"));
    rig.ask_to_close();
    REQUIRE(rig.shows("Save changes?"));
    rig.keys({"Return"});
    CHECK(program.wait() == 0);
    CHECK(load_level(rig.home / "level.json").value().level.objects[2].position == Vec2{600, 400});
    CHECK_FALSE(std::filesystem::exists(rig.home / "imgui.ini"));
}

TEST_CASE("Ctrl and the key marked Z undoes on a French keyboard") {
    WindowRig rig;
    REQUIRE(rig.run({"xdotool", "key", "shift"}).status == 0);  // Its first key resets the layout.
    REQUIRE(rig.run({"setxkbmap", "fr"}).status == 0);
    open_in(rig, corner_puzzle());
    rig.drag(rig.pixel_of({400, 400}), rig.pixel_of({600, 400}));
    REQUIRE(rig.shows("level.json*"));
    rig.keys({"ctrl+25"});  // The key where a US keyboard has W.
    CHECK(rig.shows("level.json - "));
}

TEST_CASE("a comma is a decimal mark in a German locale") {
    WindowRig rig;
    open_in(rig, corner_puzzle(), german_locale(rig.home));
    rig.click(rig.pixel_of({400, 100}));
    rig.click(rig.layout().right.min + Vec2{140, 128});
    rig.enter("12,5");
    CHECK(save_and_load(rig).objects[1].angle == 12.5);
}

TEST_CASE("a handle is picked where it is drawn at 150 and 200 percent") {
    for (const double scale : {1.5, 2.0}) {
        WindowRig rig(scale);
        open_in(rig, level_of({mirror("m", {400, 300}, 0)}, {960, 540}));
        rig.click(rig.pixel_of({400, 300}));
        turn_level_mirror(rig, {400, 300}, 60, scale);
        CHECK(save_and_load(rig).objects[0].angle == 60);
    }
}

TEST_CASE("a Chinese name is drawn once the font has been rebuilt for it") {
    WindowRig rig;
    Level level;
    level.name = "一一一一";
    open_in(rig, level);
    const Bounds name_field{rig.layout().right.min + Vec2{104, 30}, rig.layout().right.min + Vec2{260, 52}};
    // Each of these characters is one level stroke; a stand-in glyph would look the same for any character.
    const auto drawn = [&] { return rig.bright_pixels(name_field); };
    CHECK(eventually([&] { return drawn() > 20 && drawn() < 120; }));
    level.name = "國國國國";
    rig.home.write("level.json", level_text(level));
    CHECK(eventually([&] { return drawn() > 160; }));
}

TEST_CASE("without OpenGL 3.3 the editor says so") {
    const WindowRig rig;
    const Finished run = rig.run({"env", "MESA_GL_VERSION_OVERRIDE=2.1", MOONBEAM_PROGRAM});
    CHECK(run.status == 2);
    CHECK(mentions(run.err, "needs OpenGL 3.3"));
}

}  // namespace moonbeam::test
