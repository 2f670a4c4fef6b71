#include <cairo.h>
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <memory>
#include <span>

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
// pass.
bool look_alike(const Png& first, const Png& second) {
    constexpr int least_visible_difference = 48;
    constexpr std::size_t most_different_pixels = 20;
    const std::span<const unsigned char> a = first.bytes();
    const std::span<const unsigned char> b = second.bytes();
    if (first.width() != second.width() || a.size() != b.size()) return false;
    std::size_t different = 0;
    for (std::size_t pixel = 0; pixel < a.size(); pixel += 4) {
        int largest = 0;
        for (std::size_t i = pixel; i < pixel + 3; ++i) largest = std::max(largest, std::abs(a[i] - b[i]));
        different += largest >= least_visible_difference ? 1 : 0;
    }
    return different <= most_different_pixels;
}

fs::path stored_picture(const std::string& name) {
    return fs::path(MOONBEAM_TESTS_FOLDER) / "app/pictures" / (name + ".png");
}

bool renders_as(const std::string& name, const std::string& level, const std::vector<std::string>& flags) {
    std::vector<std::string> command{MOONBEAM_PROGRAM, "render",
                                     MOONBEAM_TESTS_FOLDER "/released/files/levels/" + level, "--width",
                                     "600"};
    command.insert(command.end(), flags.begin(), flags.end());
    const std::string again = fmt::format("{} -o {}", fmt::join(command, " "), stored_picture(name).string());
    const Scratch scratch;
    command.insert(command.end(), {"-o", scratch / "now.png"});
    REQUIRE(run_program(command).status == 0);
    const bool alike = look_alike(Png(stored_picture(name)), Png(scratch / "now.png"));
    if (!alike) MESSAGE("To store what is drawn now: " << again);
    return alike;
}

TEST_CASE("rendered scenes look like their stored pictures") {
    CHECK(renders_as("ridge-start", "over-the-ridge.json", {}));
    CHECK(renders_as("ridge-solved", "over-the-ridge.json", {"--solved"}));
    CHECK(renders_as("every-piece", "every-piece.json", {"--solved", "--tick", "60"}));
    CHECK(renders_as("tumble", "tumble.json", {}));
    // One turned mirror is enough to tell two pictures apart.
    CHECK_FALSE(look_alike(Png(stored_picture("ridge-start")), Png(stored_picture("ridge-solved"))));
}

}  // namespace
}  // namespace moonbeam::test
