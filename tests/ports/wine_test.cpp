// The zip file for Windows, unpacked into a folder with an awkward name and run under Wine.

#include <doctest/doctest.h>

#include <csignal>

#include "core/geometry/angle.hpp"
#include "core/io/level_file.hpp"
#include "core/pictures/picture_files.hpp"
#include "tests/rigs/games.hpp"
#include "tests/rigs/window_rig.hpp"

namespace moonbeam::test {
namespace {

namespace fs = std::filesystem;

const char* const awkward_folder = "Игры 月 é 🌙";

struct WineRig : WindowRig {
    WineRig() {
        const fs::path zip = fs::path(MOONBEAM_PROGRAM).replace_filename("moonbeam-windows.zip");
        REQUIRE(run({"unzip", "-q", zip, "-d", folder}).status == 0);
        REQUIRE(run({"wineboot", "--init"}, wine).status == 0);
    }
    WineRig(const WineRig&) = delete;
    WineRig& operator=(const WineRig&) = delete;
    // It ends the programs of this test's own prefix, and no others.
    ~WineRig() { run({"wineserver", "--kill"}, wine); }

    std::vector<std::string> command_with(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"env", "-C", folder, "wine", "moonbeam.exe"});
        return arguments;
    }
    Finished on_windows(const std::vector<std::string>& arguments) const {
        return run(command_with(arguments), wine);
    }
    Finished on_linux(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"env", "-C", folder, MOONBEAM_PROGRAM});
        return run(arguments);
    }
    Process& open_window(const std::vector<std::string>& arguments) {
        return launch_other(command_with(arguments), wine);
    }
    /// The window is maximised, and keeps room for a title bar that only a window manager would draw.
    Vec2 on_screen(Vec2 point, bool playing = false) const {
        const Bounds area = window_area();
        return area.min + pixel_in_window(area.size(), 1, point, playing);
    }
    bool has_file_with(const fs::path& under, std::string_view words) const {
        std::error_code error;
        for (fs::recursive_directory_iterator file(home / "wine/drive_c/users", error);
             !error && file != end(file); file.increment(error)) {
            if (mentions(file->path().string(), under.string()) && file->path().extension() == ".json" &&
                mentions(home.read(file->path()), words))
                return true;
        }
        return false;
    }

    fs::path folder = home / awkward_folder;
    Environment wine{{"WINEPREFIX", home / "wine"},
                     {"WINEDEBUG", "-all"},
                     {"WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe,winedbg.exe="}};
};

TEST_SUITE("wine") {
    TEST_CASE_FIXTURE(WineRig, "the core's tests pass under Wine") {
        const Finished tests =
            run({"wine", fs::path(MOONBEAM_TESTS_FOLDER) / "../build-windows/moonbeam_core_tests.exe"}, wine);
        INFO(tests.out);
        CHECK(tests.status == 0);
        MESSAGE(tests.out.substr(tests.out.rfind("test cases:")));
    }

    TEST_CASE_FIXTURE(WineRig, "under Wine the commands answer as on Linux") {
        Level level = easy_level("a", "Рассвет 月");
        level.objects.add({"note", Note{"月光 and Луна"}, {}, {500, 300}});
        home.write(folder / "уровень 🌙.json", level_text(level));
        for (const std::vector<std::string>& arguments :
             std::vector<std::vector<std::string>>{{"trace", "уровень 🌙.json", "--solved", "--json"},
                                                   {"solve", "уровень 🌙.json", "--shortcuts"},
                                                   {"generate", "--style", "board", "--seed", "3"},
                                                   {"check", "levels/showcase/pack.json"},
                                                   {"audit", "levels/captures/box2d-seam.jsonl", "--json"},
                                                   {"trace", "нет.json"}}) {
            CAPTURE(arguments.front());
            const Finished expected = on_linux(arguments);
            const Finished given = on_windows(arguments);
            CHECK(given.status == expected.status);
            CHECK(given.out == expected.out);
            CHECK(mentions(given.err, expected.err));
        }

        REQUIRE(on_windows({"export", "levels/showcase/pack.json", "-o", "игра.html"}).status == 0);
        CHECK(mentions(home.read(folder / "игра.html"), "data:image/png;base64,"));

        REQUIRE(on_windows({"render", "уровень 🌙.json", "-o", "窓.png"}).status == 0);
        REQUIRE(on_linux({"render", "уровень 🌙.json", "-o", "linux.png"}).status == 0);
        const std::array<std::string, 2> paths{folder / "窓.png", folder / "linux.png"};
        const Pictures pictures = read_pictures(paths);
        const std::vector<std::uint8_t>& given = pictures.at(paths[0]).picture->rgba;
        const std::vector<std::uint8_t>& expected = pictures.at(paths[1]).picture->rgba;
        REQUIRE(given.size() == expected.size());
        constexpr int visible_difference = 32;
        std::size_t differing = 0;
        for (std::size_t i = 0; i < given.size(); ++i)
            differing += std::abs(given[i] - expected[i]) > visible_difference ? 1U : 0U;
        CHECK(differing == 0);
    }

    TEST_CASE_FIXTURE(WineRig,
                      "under Wine a mirror is placed and saved and played and recovered after a kill") {
        const fs::path file = home.write(
            folder / "关卡 1.json",
            level_text(level_of({light("moon", {100, 100}), house("home", {400, 400})}, {960, 540})));
        Process& doomed = open_window({"关卡 1.json"});
        REQUIRE(shows("关卡 1.json - "));
        keys({"m"});
        click(on_screen({400, 100}));
        click(on_screen({700, 400}));
        REQUIRE(shows("关卡 1.json*"));
        keys({"ctrl+s"});
        REQUIRE(shows("关卡 1.json - "));
        const Object placed = load_level(file).value().level.objects[2];
        REQUIRE(placed.position == Vec2{400, 100});

        keys({"p"});
        REQUIRE(shows("Playtest"));
        const Vec2 centre = on_screen({400, 100}, true);
        drag(centre + direction_of(placed.angle) * 30, centre + direction_of(225) * 100);
        REQUIRE(shows("Won"));
        keys({"Return"});
        REQUIRE(eventually([&] { return has_file_with("AppData/Local/Moonbeam", "solution"); }));
        doomed.stop(SIGKILL);

        open_window({});
        REQUIRE(shows("Recover unsaved work?"));
        keys({"Return"});
        REQUIRE(shows("关卡 1.json*"));
        keys({"ctrl+s"});
        REQUIRE(shows("关卡 1.json - "));
        CHECK(load_level(file).value().level.solution.size() == 1);
        CHECK(eventually([&] { return has_file_with("AppData/Roaming/Moonbeam", "关卡 1.json"); }));
    }
}

}  // namespace
}  // namespace moonbeam::test
