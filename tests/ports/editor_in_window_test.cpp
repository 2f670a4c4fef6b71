// The editor's page in real browsers' windows, where the browser's own shortcuts and clipboard take part.

#include <doctest/doctest.h>

#include "tests/ports/editor_page.hpp"
#include "tests/rigs/window_rig.hpp"
#include "tests/support/dressed_levels.hpp"

namespace moonbeam::test {
namespace {

struct BrowserWindow : WindowRig {
    void open_in_chromium(const std::string& address) {
        home.write("profile/Default/Preferences",
                   R"({"download": {"default_directory": ")" + (home / "downloads").string() + R"("}})");
        std::vector<std::string> command = chromium_flags(home / "profile", Browser::Graphics::webgl);
        command.insert(command.begin(),
                       {"chromium", "--window-position=0,0", "--window-size=1280,800", "--test-type"});
        command.push_back(address);
        launch_other(command);
    }
    void open_in_firefox(const std::string& address) {
        std::filesystem::create_directory(home / "downloads");
        home.write("profile/user.js", firefox_preferences(home / "downloads"));
        launch_other({"firefox-esr", "--offline", "--no-remote", "--width", "1280", "--height", "800",
                      "--profile", home / "profile", address});
    }
    void command(const std::string& name) const {
        keys({"ctrl+k"});
        enter(name);
    }
    std::string clipboard() const { return run({"xclip", "-out", "-selection", "clipboard"}).out; }
};

TEST_SUITE("page") {
    TEST_CASE_FIXTURE(BrowserWindow,
                      "in a browser's window a level is solved and copied and linked and saved") {
        Level level = corner_puzzle();
        level.name = "Corner";
        const std::string address = "file://" + editor_page_file().string() + link_to_edit(level);
        SUBCASE("Chromium") {
            open_in_chromium(address);
        }
        SUBCASE("Firefox") {
            open_in_firefox(address);
        }
        REQUIRE(shows("Corner - "));
        hover({640, 400});

        // The command is there once a worker has found the win.
        REQUIRE(eventually([&] {
            command("store the solver");
            keys({"Escape"});
            return mentions(title(), "Corner*");
        }));
        command("copy link to play");
        REQUIRE(eventually([&] { return mentions(clipboard(), "#play="); }));
        const std::string link = clipboard();
        const Level linked = level_in(read_link_fragment(link.substr(link.find('#'))).value().text);
        CHECK(linked.solution.size() == 1);

        keys({"ctrl+a", "ctrl+c"});
        REQUIRE(eventually([&] { return mentions(clipboard(), "moonbeam-level"); }));
        keys({"alt+n", "ctrl+v"});
        REQUIRE(shows("Untitled* - "));
        keys({"ctrl+s"});
        enter("copy");
        REQUIRE(eventually([&] { return load_level(home / "downloads/copy.json").has_value(); }));
        CHECK(load_level(home / "downloads/copy.json").value().level.objects.size() == level.objects.size());
    }
}

}  // namespace
}  // namespace moonbeam::test
