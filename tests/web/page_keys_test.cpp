#include <doctest/doctest.h>

#include "core/io/json.hpp"
#include "core/io/level_file.hpp"
#include "core/io/to_data.hpp"
#include "tests/rigs/games.hpp"
#include "tests/support/levels.hpp"
#include "tests/web/exported_game.hpp"

namespace moonbeam::test {
namespace {

struct Keyboard {
    static constexpr Vec2 pixels{800, 600};

    /// The title once the page has drawn what the key did.
    std::string title_after(const std::string& key, const std::string& code) {
        browser.press_key(key, code);
        wait_for_frames(2);
        return browser.evaluate("document.title");
    }

    void wait_for_frames(int count) {
        browser.evaluate("window.framesLeft = " + std::to_string(count) +
                         "; (function count() { if (framesLeft-- > 0) requestAnimationFrame(count); })()");
        REQUIRE(eventually([&] { return browser.evaluate("framesLeft < 0") == "true"; }));
    }

    Browser browser{pixels, 1, false};
    Level level = easy_level("a", "Dawn");
    std::filesystem::path page = exported(browser, browser.folder.write("level.json", level_text(level)));
};

TEST_CASE_FIXTURE(Keyboard, "keys go by the layout and on a layout without Latin letters by their place") {
    const std::string playing = "Dawn - Moonbeam";
    const std::string paused = "Dawn - Paused - Moonbeam";
    browser.open(page);
    CHECK(title_after("з", "KeyP") == paused);  // Russian
    CHECK(title_after("к", "KeyR") == playing);
    CHECK(title_after("p", "KeyR") == paused);  // Dvorak
    CHECK(title_after("l", "KeyP") == paused);
    CHECK(title_after("ı", "KeyR") == paused);            // Turkish F
    CHECK(title_after("Escape", "CapsLock") == playing);  // The two are swapped.
    CHECK(title_after("CapsLock", "Escape") == playing);
}

TEST_CASE_FIXTURE(Keyboard, "the keypad nudges a piece only while NumLock is off") {
    GameScreens twin = page_twin(browser.folder / "level.json", pixels);
    const Vec2 knob = twin.board().to_pixel(twin.session()->knob_of(1, twin.board().view));
    browser.open(page);
    browser.click(knob);
    twin.press(knob, {});
    twin.release();
    browser.press_key("4", "Numpad4");
    browser.press_key("ArrowRight", "Numpad6");
    twin.press_key({Key::right});
    browser.press_key("Escape", "Escape");
    twin.pause();
    const std::vector<Move> moves = download_plays(browser, twin).at(0)->moves.unpacked();
    REQUIRE_FALSE(moves.empty());
    CHECK(moves.back().angle > level.objects[1].angle);
    CHECK(moves.back().angle == twin.session()->moves().back().angle);
}

TEST_CASE_FIXTURE(Keyboard, "keys in an embedded game do not scroll the page round it") {
    browser.open(browser.folder.write("host.html", R"(<!doctype html><title>Host</title>
        <body style="height: 5000px"><iframe width="600" height="400"></iframe>)"));
    // As the frame's own text the game has the host's origin, so that the test can see it start.
    browser.evaluate("document.querySelector('iframe').srcdoc = " +
                     json_text(to_data(browser.folder.read("game.html"))));
    REQUIRE(eventually([&] { return browser.evaluate("frames[0].document.title") == "Dawn - Moonbeam"; }));
    const auto scroll_down = [&] {
        browser.press_key("ArrowDown", "ArrowDown", 40);
        browser.press_key("PageDown", "Numpad3", 34);
        browser.press_key(" ", "Space", 32);
        wait_for_frames(20);
    };
    browser.click({300, 300});
    scroll_down();
    CHECK(browser.evaluate("frames[0].document.title") == "Dawn - Paused - Moonbeam");
    CHECK(browser.evaluate("scrollY") == "0");
    browser.click({700, 500});
    scroll_down();
    CHECK(browser.evaluate("scrollY") != "0");
}

}  // namespace
}  // namespace moonbeam::test
