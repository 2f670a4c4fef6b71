#include <doctest/doctest.h>
#include <fmt/core.h>

#include "core/system/files.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/levels.hpp"
#include "tests/web/exported_game.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("the page shows its own pictures and holds no sketch and no path") {
    const Vec2 pixels{1280, 720};
    Browser browser(pixels, 1, false);
    const Scratch folder;
    folder.write("sky.jpg", jpeg_of(64, 64, blue_pixel, blue_pixel));
    folder.write("rock.png", png_of(64, 64, red_pixel, green_pixel));
    folder.write("secret.png", png_of(8, 8, red_pixel, red_pixel));
    const std::filesystem::path level =
        folder.write("a.json", level_file_with(R"("backdrop": "sky.jpg", "properties": "secret", "objects": [
        {"type": "wall", "position": [500, 500], "angle": 90, "size": [400, 400], "picture": "rock.png"},
        {"type": "wall", "position": [100, 900], "size": [50, 50], "picture": "missing.png"},
        {"type": "wall", "position": [500, 500], "size": [900, 900], "picture": "secret.png", "scenery": true, "shown": "editor-only"}])"));
    const std::filesystem::path page = exported(browser, level);
    CHECK_FALSE(mentions(read_file(page).value(), "secret"));
    CHECK_FALSE(mentions(read_file(page).value(), "rock.png"));
    CHECK_FALSE(mentions(read_file(page).value(), folder.path().string()));
    browser.open(page);
    const GameScreens twin = page_twin(level, pixels);
    REQUIRE(browser.shows(twin.title()));
    const auto strongest_at = [&](Vec2 point) {
        const Vec2 pixel = twin.board().to_pixel(point);
        return browser.evaluate(fmt::format(
            "'rgb'[pen.getImageData({}, {}, 1, 1).data.findIndex((part) => part > 200)]", pixel.x, pixel.y));
    };
    // A quarter turn takes the top left corner to the top right.
    CHECK(mentions(strongest_at({600, 400}), "r"));
    CHECK(mentions(strongest_at({400, 400}), "g"));
    CHECK(mentions(strongest_at({100, 100}), "b"));
}

}  // namespace
}  // namespace moonbeam::test
