#include <cairo.h>
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <memory>
#include <span>

#include "tests/support/dressed_levels.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

namespace fs = std::filesystem;

class Png {
public:
    explicit Png(const fs::path& file)
        : surface_(cairo_image_surface_create_from_png(file.c_str()), cairo_surface_destroy) {
        REQUIRE(cairo_surface_status(surface_.get()) == CAIRO_STATUS_SUCCESS);
    }

    int width() const { return cairo_image_surface_get_width(surface_.get()); }
    /// Four bytes a pixel.
    std::span<const unsigned char> bytes() const {
        const auto rows = static_cast<std::size_t>(cairo_image_surface_get_height(surface_.get()));
        return {cairo_image_surface_get_data(surface_.get()),
                rows * static_cast<std::size_t>(cairo_image_surface_get_stride(surface_.get()))};
    }

private:
    std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
};

// Versions of Cairo and FreeType smooth edges differently, so small differences and a few pixels are let
// pass. Versions of Inter differ in their letters, so the pixels in `note` are not compared.
bool look_alike(const Png& first, const Png& second, const Bounds& note = {}) {
    constexpr int least_visible_difference = 48;
    constexpr std::size_t most_different_pixels = 20;
    const std::span<const unsigned char> a = first.bytes();
    const std::span<const unsigned char> b = second.bytes();
    if (first.width() != second.width() || a.size() != b.size()) return false;
    std::size_t different = 0;
    for (std::size_t pixel = 0; pixel < a.size(); pixel += 4) {
        const std::div_t place = std::div(static_cast<int>(pixel / 4), static_cast<int>(first.width()));
        if (note.contains(Vec2{place.rem + 0.5, place.quot + 0.5})) continue;
        int largest = 0;
        for (std::size_t i = pixel; i < pixel + 3; ++i) largest = std::max(largest, std::abs(a[i] - b[i]));
        different += largest >= least_visible_difference ? 1 : 0;
    }
    return different <= most_different_pixels;
}

fs::path stored_picture(const std::string& name) {
    return fs::path(MOONBEAM_TESTS_FOLDER) / "app/pictures" / (name + ".png");
}

bool renders_as(const std::string& name, const std::string& level, const std::vector<std::string>& flags,
                const Bounds& note = {}) {
    std::vector<std::string> command{MOONBEAM_PROGRAM, "render",
                                     MOONBEAM_TESTS_FOLDER "/released/files/levels/" + level, "--width",
                                     "600"};
    command.insert(command.end(), flags.begin(), flags.end());
    const std::string again = fmt::format("{} -o {}", fmt::join(command, " "), stored_picture(name).string());
    const Scratch scratch;
    command.insert(command.end(), {"-o", scratch / "now.png"});
    REQUIRE(run_program(command).status == 0);
    const bool alike = look_alike(Png(stored_picture(name)), Png(scratch / "now.png"), note);
    if (!alike) MESSAGE("To store what is drawn now: " << again);
    return alike;
}

TEST_CASE("rendered scenes look like their stored pictures") {
    CHECK(renders_as("ridge-start", "over-the-ridge.json", {}));
    CHECK(renders_as("ridge-solved", "over-the-ridge.json", {"--solved"}));
    CHECK(renders_as("every-piece", "every-piece.json", {"--solved", "--tick", "60"}, {{45, 5}, {115, 35}}));
    CHECK(renders_as("tumble", "tumble.json", {}));
    // One turned mirror is enough to tell two pictures apart.
    CHECK_FALSE(look_alike(Png(stored_picture("ridge-start")), Png(stored_picture("ridge-solved"))));
}

TEST_CASE("render draws a designer's pictures and names one that is missing") {
    const Scratch scratch;
    scratch.write("rock.png", png_of(64, 64, red_pixel, green_pixel));
    const fs::path level = scratch.write(
        "a.json",
        level_file_with(R"("theme": {"skyline": "none", "sky_top": "#00f", "sky_bottom": "#00f"}, "objects": [
        {"type": "wall", "position": [200, 200], "size": [200, 200], "picture": "rock.png", "flip_picture": true},
        {"type": "wall", "position": [500, 500], "points": [[0, 0], [400, 0], [0, 400]], "closed": true, "picture": "rock.png", "tile": 100},
        {"id": "lost", "type": "wall", "position": [100, 900], "size": [50, 50], "picture": "art/lost.png"}])"));
    const Finished run = run_program({MOONBEAM_PROGRAM, "render", level, "-o", scratch / "a.png"});
    REQUIRE(run.status == 0);
    const Png png(scratch / "a.png");
    const auto pixel_at = [&](std::size_t x, std::size_t y) {
        const std::span<const unsigned char> bgr = png.bytes().subspan((y * 1000 + x) * 4);
        return Pixel{bgr[2], bgr[1], bgr[0]};
    };
    CHECK(pixel_at(250, 150) == red_pixel);
    CHECK(pixel_at(150, 150) == green_pixel);
    CHECK(pixel_at(625, 625) == red_pixel);
    CHECK(pixel_at(675, 625) == green_pixel);
    CHECK(pixel_at(825, 825) == blue_pixel);
    for (const std::string& text : {run.err, run_program({MOONBEAM_PROGRAM, "check", level}).out})
        CHECK(mentions(
            text, R"(object "lost": the picture "art/lost.png" cannot be shown: there is no such file)"));
}

}  // namespace
}  // namespace moonbeam::test
