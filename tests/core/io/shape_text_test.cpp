#include <doctest/doctest.h>

#include "core/paste/shape_text.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("a triangle reads alike however it was written") {
    for (const char* text :
         {"POLYGON((0 0, 4 0, 0 -2.5, 0 0))", "0,0 4,0 0,-2.5", "0\t0\r\n4\t0\r\n0\t-25e-1\r\n",
          "POLYGON ((0 0 1, 4 0 1, 0 -2.5 1, 0 0 1))", "[[0,0],[4,0],[0,-2.5]]",
          "{ b2Vec2(0.f, 0.f), b2Vec2(4.0f, 0), new Vector2(0, -2.5f), };",
          "{x: 0, y: 0}, {x: 4, y: 0}, {x: 0, y: -2.5}",
          R"([{"y": 0, "x": 0}, {"y": 0, "x": 4}, {"x": 0, "y": -2.5}])",
          R"({"type": "Polygon", "coordinates": [[[0,0],[4,0],[0,-2.5],[0,0]]]})",
          R"({"position": [1, 0], "vertices": [-1, 0, 3, 0, -1, -2.5]})"}) {
        CAPTURE(text);
        CHECK(simplified(parse_shape(text).value().points) == Polygon{{0, 0}, {4, 0}, {0, -2.5}});
    }
    CHECK(parse_shape("circle(1, 2, 3e-9)")->radius == 3e-9);
    CHECK(parse_shape(R"({"x": 1, "y": 2, "r": 3})")->points == Polygon{{1, 2}});
    CHECK(parse_shape("POINT (0.1f 0.1)")->points == Polygon{{0.1F, 0.1}});
}

TEST_CASE("text that is no shape gets a message that points at the place") {
    const auto complaint = [](const char* text) {
        const auto shape = parse_shape(text);
        return shape ? "" : shape.error().message();
    };
    CHECK(complaint("0 0\n4 O\n1 1") ==
          R"(line 2: column 3: "O" is not understood; expected a number, POLYGON, POINT or CIRCLE)");
    CHECK(complaint("0 0 4 0 1") == "line 1: column 9: this x has no y");
    CHECK(complaint("POLYGON ((0 0, 1 1") == "line 1: column 10: this bracket is never closed");
    CHECK(mentions(complaint("(0, 0, 1), (4, 0, 2), (0, 4, 3)"), "not three"));
    CHECK(mentions(complaint("LINESTRING (0 0, 4 0, 0 4)"), "chain"));
    CHECK(mentions(complaint("CIRCLE 0 0 1 CIRCLE 5 0 1"), "more than one"));
    CHECK(mentions(complaint("POLYGON ((0 0, 9 0, 0 9), (1 1, 2 1, 1 2))"), "holes"));
    CHECK(mentions(complaint(R"({"points": [0,0,1,0,0,1], "rotation": 2})"), "rotation"));
    CHECK(mentions(complaint("0 0 1e200 0 0 1"), "1e100"));
}

}  // namespace
}  // namespace moonbeam::test
