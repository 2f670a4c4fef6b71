#include "core/draw/line_raster.hpp"

#include <doctest/doctest.h>

#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

struct SmallPicture {
    static constexpr int side = 40;
    static constexpr int words_per_row = 44;
    std::vector<std::uint32_t> words = std::vector<std::uint32_t>(std::size_t{side} * words_per_row);

    void draw(const Segment& line, double width, Rgba color) {
        blend_line({words, side, side, words_per_row}, line, width, color);
    }
    std::uint32_t at(std::size_t x, std::size_t y) const { return words[y * words_per_row + x]; }
    double blue_area() const {
        double area = 0;
        for (const std::uint32_t word : words) area += (word & 0xFFU) / 255.0;
        return area;
    }
};

TEST_CASE("a blended line colours each pixel by how much of it is covered") {
    SmallPicture picture;
    picture.draw({{2, 5.5}, {10.5, 5.5}}, 1, rgb(0xFF8040));
    CHECK(picture.at(2, 5) == 0xFF8040);
    CHECK(picture.at(10, 5) == 0x804020);
    CHECK(picture.at(1, 5) == 0);
    CHECK(picture.at(5, 6) == 0);
    picture.draw({{20, 30}, {20, 10}}, 1, rgb(0xFF8040));
    CHECK(picture.at(19, 15) == 0x804020);
    CHECK(picture.at(20, 15) == 0x804020);
}

TEST_CASE("a blended line covers its length times its width, in any direction") {
    Random random(3);
    for (int round = 0; round < 100; ++round) {
        const Segment line{random.point(5, 35), random.point(5, 35)};
        const double width = random.between(1, 4);
        SmallPicture picture;
        picture.draw(line, width, rgb(0x0000FF));
        CHECK(picture.blue_area() == doctest::Approx(length(line) * width).epsilon(0.01));
    }
}

TEST_CASE("a blended line stops at the picture's edges") {
    SmallPicture picture;
    picture.draw({{-1e9, 0}, {1e9, 0}}, 2, rgb(0x0000FF));
    picture.draw({{40, 10}, {40, 1e9}}, 2, rgb(0x0000FF));
    CHECK(picture.blue_area() == 40 + 30);
}

}  // namespace
}  // namespace moonbeam::test
