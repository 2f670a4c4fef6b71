#include <doctest/doctest.h>

#include "core/paste/paste.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

using PastedOutlines = std::vector<Geometry>;

PastedOutlines outlines_in_world(const PasteReading& reading) {
    PastedOutlines outlines;
    for (auto [geometry, transform] : reading.shapes) {
        for (Vec2& point : geometry.points) point = transform.apply(point);
        outlines.push_back(geometry);
    }
    return outlines;
}

void check_pastes(std::initializer_list<const char*> texts, const PastedOutlines& expected) {
    for (const std::string text : texts) {
        CAPTURE(text);
        const auto paste = read_paste(text);
        CHECK((paste ? paste->question : paste.error().message()) == "");
        if (paste) CHECK(outlines_in_world(paste->readings.at(0)) == expected);
    }
}

std::string paste_labels(const Paste& paste) {
    std::string labels;
    for (const PasteReading& reading : paste.readings)
        labels += (labels.empty() ? "" : " | ") + reading.label;
    return labels;
}

std::string paste_complaint(const std::string& text) {
    const auto paste = read_paste(text);
    return paste ? "" : paste.error().message();
}

Geometry pasted_box(Vec2 low, Vec2 high) {
    return {{low, {high.x, low.y}, high, {low.x, high.y}}};
}

TEST_CASE("a pasted polygon reads alike from source code and debuggers and logs") {
    check_pastes(
        {"1,2 7,2 1,-3",
         "1 2\n7 2\n1 -3",
         "1 2 0\n7 2 0\n1 -3 0",
         "outline = 1, 2, 7, 2, 1, -3",
         "static const Vec2 wedge[3] = {{1.f, 2.f}, /* tip */ {7.0, 2d}, {1, -30e-1}};  // 3 points",
         "std::vector<glm::vec2> p = {{1, 2}, {7, 2}, {1, -3}};",
         "p[0].x = 1; p[0].y = 2; p[1].x = 7; p[1].y = 2; p[2].x = 1; p[2].y = -3;",
         "out.push_back(cpv(1, 2));\nout.push_back(cpv(7, 2));\nout.push_back(cpv(1, -3));",
         "let hull = vec![Vec2::new(1.0, 2.0), Vec2::new(7_f32, 2.0), Vec2::new(1.0, -3.0)];",
         "[Vec2 { x: 1.0, y: 2.0 }, Vec2 { x: 7.0, y: 2.0 }, Vec2 { x: 1.0, y: -3.0 }]",
         "local box_points = {1, 2, 7, 2, 1, -3} -- a wedge",
         "{(Point){.x = 1, .y = 2}, (Point){.y = 2, .x = 7}, (Point){1, -3}}",
         "$12 = std::vector of length 3, capacity 8 = {{x = 1, y = 2}, {x = 7, y = 2}, {x = 1, y = -3}}",
         "(std::vector<Vec2>) v = size=3 {\n [0] = (1, 2)\n [1] = (7, 2)\n [2] = (x = 1, y = -3)\n}",
         "0: {x: 1, y: 2}\n1: {x: 7, y: 2}\n2: {x: 1, y: -3}\nlength: 3",
         "{vertices = {{1, 2}, {7, 2}, {1, -3}, {0, 0}, {9, 9}}, radius = 0, count = 3}",
         "Vec2 at[8];\nat[0].Set(1, 2);\nat[1].Set(7, 2);\nat[2].Set(1, -3);",
         "<1, 2, 5> <7, 2, 5> <1, -3, 5>",
         "name: wedge\npoints:\n- x: 1\n  y: 2\n- x: 7\n  y: 2\n- x: 1\n  y: -3\n",
         "Polygon([(1, 2), (7, 2), (1, -3)])",
         R"({"x": 1, "y": 2, "width": 0, "height": 0, "polygon": [[0, 0], [6, 0], [0, -5]]})",
         R"({"scale": [2, 1], "offset": [0.5, 2], "vertices": [0, 0, 3, 0, 0, -5]})",
         "\uFEFF1,\u00A02\r\n7,2\r\n1,\u22123\r\n",
         "{\u201Cpoints\u201D: [1, 2, 7, 2, 1, \u20133]}"},
        {{{{1, 2}, {7, 2}, {1, -3}}}});
    check_pastes({"(0.1f, 0.1)", "(0.1f, 0.1, 0)", "Vector3(0.1f, 0.1, 4)"}, {{{{0.1F, 0.1}}}});
}

TEST_CASE("pasted circles and capsules and segments and boxes") {
    check_pastes(
        {"CIRCLE 1 2 0.5", "circle (1, 2) 0.5", "Circle(0.5, Vec(1, 2))", "{{1, 2}, 0.5}",
         "b2Circle c = {{1, 2}, 0.5f};", "circle center=(1, 2) radius=0.5", "Circle((1, 2), radius=0.5)",
         "centre: 1, 2\ndiameter: 1", R"(<circle cx="1" cy="2" r=".5px" fill="#f00"/>)"},
        {{{{1, 2}}, 0.5}});
    check_pastes(
        {"capsule 1 2 3 4 0.25", "{center1 = {x = 1, y = 2}, center2 = {x = 3, y = 4}, radius = 0.25}"},
        {{{{1, 2}, {3, 4}}, 0.25}});
    check_pastes({"0,0 4,0", "0 0 4 0", "{{0, 0}, {4, 0}}", R"(<line x1="0" y1="0" x2="4" y2="0"/>)"},
                 {{{{0, 0}, {4, 0}}}});
    check_pastes({"1,1 4,3", "[[1, 1], [4, 3]]", "SEGMENT 1 1 4 3", "from: (1, 1) to: (4, 3)"},
                 {{{{1, 1}, {4, 3}}}});
    check_pastes(
        {"RECT 2 3 6 4", "Rect2i(2, 3, 6, 4)", "Rectangle r = {2, 3, 6, 4};", "[P: (2, 3), S: (6, 4)]",
         "center: (5, 5), size: (6, 4)", "Center: (5, 5, 0), Extents: (3, 2, 0)",
         "{lowerBound = {x = 2, y = 3}, upperBound = {x = 8, y = 7}}", "left=2 top=3 right=8 bottom=7",
         R"(<rect x="2" y="3" width="6" height="4"/>)"},
        {pasted_box({2, 3}, {8, 7})});
}

TEST_CASE("a paste that can mean several things asks and offers the likeliest first") {
    const Paste turned = read_paste("{center: [0, 0], size: [2, 2], angle: 0.25}").value();
    CHECK(turned.question == "Is the angle in degrees or in radians?");
    CHECK(paste_labels(turned) == "Radians | Degrees");
    CHECK(turned.readings[0].shapes[0].transform.angle == doctest::Approx(14.32394));
    CHECK(turned.readings[1].shapes[0].transform.angle == 0.25);

    const Paste box = read_paste("make_box(3, 2)").value();
    CHECK(paste_labels(box) == "Half sizes | Full sizes");
    CHECK(outlines_in_world(box.readings[0]) == PastedOutlines{pasted_box({-3, -2}, {3, 2})});
    CHECK(outlines_in_world(box.readings[1]) == PastedOutlines{pasted_box({-1.5, -1}, {1.5, 1})});

    const Paste moved =
        read_paste("{position: [11, 11], angle: 30, vertices: [10, 10, 14, 10, 10, 14]}").value();
    CHECK(paste_labels(moved) ==
          "Already in place | Still to be moved, degrees | Still to be moved, radians");
    CHECK(moved.readings[0].shapes[0].transform == Transform{});
    CHECK(moved.readings[1].shapes[0].transform == Transform{{11, 11}, 30});

    const auto labels = [](const char* text) { return paste_labels(read_paste(text).value()); };
    CHECK(labels("0,0 4,0 0,3\n\n5,5 6,5 5,6") == "Several shapes | One shape");
    CHECK(labels("x=1 y=2 w=3 h=4") == "Corner | Centre");
    CHECK(labels("Bodies.rectangle(90, 70, 8, 6)") == "Corner and size | Centre and size");
    CHECK(labels("{1, 2, 30, 40}") == "Corner and size | A segment | Two corners of a box");
    CHECK(labels("{{1, 2}, {30, 40}}") == "A segment | Two corners of a box");
    CHECK(labels("{radius: 1, height: 5}") == "Tip to tip | Between the centres");
    CHECK(labels("{x: 5, y: 5, polygon: [4, 4, 8, 4, 4, 8]}") == "Already in place | Still to be moved");
}

TEST_CASE("a paste does not ask what it has said or what can have only one answer") {
    check_pastes({"{points: [1, 0, 3, 0], angle: 90deg}", "{points: [1, 0, 3, 0], rotation: 90°}",
                  "{points: [1, 0, 3, 0], radians: 1.5707963267948966}", "{points: [0, 1, 0, 3], angle: 0}"},
                 {{{{0, 1}, {0, 3}}}});
    check_pastes({"{radius: 2, height: 1}"}, {{{{0, -0.5}, {0, 0.5}}, 2}});
    check_pastes({R"({"id": 7, "points": [[0, 0], [4, 4]], "chain": true, "position": [2, 2], "static": true,
                      "mask": 18446744073709551615, "facing": null, "skin": 0.01})"},
                 {{{{2, 2}, {6, 6}}, 0, true}});
}

TEST_CASE("a paste may hold several shapes") {
    check_pastes({"CIRCLE 1 1 2\nPOLYGON ((0 0, 5 0, 0 5, 0 0))", "[{x: 1, y: 1, r: 2}, [0, 0, 5, 0, 0, 5]]",
                  R"({"frame": 3, "shapes": [{"id": "a", "points": [[1, 1]], "radius": 2},
                      {"id": "b", "points": [[0, 0], [5, 0], [0, 5]]}], "contacts": []})",
                  R"(<?xml version="1.0"?><svg viewBox="0 0 9 9"><!-- two --><g id="a">
                      <circle cx="1" cy="1" r="2"/><path d="M0 0h5L0 5z"></path></g></svg>)"},
                 {{{{1, 1}}, 2}, {{{0, 0}, {5, 0}, {0, 5}}}});
}

TEST_CASE("pasted SVG paths follow the specification") {
    check_pastes({"M1 1 4 1 4-2Z", "m1,1h3v-3z", "M1 1L4 1 4-2 1 1z", "M.1e1 1l3.0.0 0-3z"},
                 {{{{1, 1}, {4, 1}, {4, -2}}}});
    check_pastes({"M1 1H4V3", R"(<polyline points="1,1 4,1 4,3"/>)"}, {{{{1, 1}, {4, 1}, {4, 3}}, 0, true}});
    // After a close, the pen is back at the start.
    check_pastes({"M1 1h2v2z m5 0h1"}, {{{{1, 1}, {3, 1}, {3, 3}}}, {{{6, 1}, {7, 1}}, 0, true}});
    CHECK(paste_complaint("M0 0 C1 1 2 2 3 0") ==
          "line 1: column 6: curves are not supported; flatten the path to lines");
    CHECK(mentions(paste_complaint("M0 0H9V9H0Z M1 1h1v1z"), "holes"));
    CHECK(mentions(paste_complaint(R"svg(<g transform="scale(2)"><circle r="1"/></g>)svg"), "transform"));
}

TEST_CASE("pasted WKT and GeoJSON follow their specifications") {
    const Geometry line{{{0, 0}, {2, 0}, {2, 5}}, 0, true};
    const Geometry wedge{{{0, 0}, {2, 0}, {2, 5}}};
    check_pastes(
        {"LINESTRING Z (0 0 1, 2 0 2, 2 5 3)", "linestringm(0 0 1,2 0 2,2 5 3)",
         "SRID=4326;LINESTRING ZM (0 0 1 9, 2 0 2 9, 2 5 3 9)", "MULTILINESTRING (EMPTY, (0 0, 2 0, 2 5))",
         R"({"type": "LineString", "bbox": [0, 0, 2, 5], "coordinates": [[0, 0, 7], [2, 0, 8], [2, 5, 9]]})"},
        {line});
    check_pastes({"MULTIPOINT (1 2, 3 4)", "MULTIPOINT Z ((1 2 0), (3 4 1))",
                  R"({"type": "MultiPoint", "coordinates": [[1, 2], [3, 4]]})"},
                 {{{{1, 2}}}, {{{3, 4}}}});
    check_pastes({"MULTIPOLYGON (((0 0, 2 0, 2 5, 0 0)), ((0 0, 2 0, 2 5, 0 0)))"}, {wedge, wedge});
    check_pastes(
        {"GEOMETRYCOLLECTION (POINT EMPTY, LINESTRING (0 0, 2 0, 2 5), POLYGON ((0 0, 2 0, 2 5, 0 0)))",
         R"({"type": "FeatureCollection", "title": "it's", "features": [
                      {"type": "Feature", "properties": {"radius": 3}, "geometry": null},
                      {"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[0,0],[2,0],[2,5]]}},
                      {"type": "Feature", "geometry": {"type": "MultiPolygon", "coordinates": [[[[0,0],[2,0],[2,5],[0,0]]]]}}]})"},
        {line, wedge});
    CHECK(mentions(paste_complaint("POINT Z (1 2)"), "needs 3 numbers"));
    CHECK(mentions(
        paste_complaint(
            R"({"type": "Polygon", "coordinates": [[[0,0],[9,0],[0,9],[0,0]], [[1,1],[2,1],[1,2],[1,1]]]})"),
        "holes"));
}

TEST_CASE("a paste that cannot be read gets the place and the cause") {
    CHECK(paste_complaint("\uFEFF0,0\r\n\u22124,nan") == R"(line 2: column 4: "nan" is not a finite number)");
    const Paste with_more = read_paste("{id: 'hero', x: 1, y: 2, r: 3, vx: 4, flip: true}").value();
    CHECK(outlines_in_world(with_more.readings.at(0)) == PastedOutlines{{{{1, 2}}, 3}});
    CHECK(with_more.skipped_keys == std::vector<std::string>{"vx", "flip"});
    for (const auto& [text, cause] :
         {std::pair{"", "no coordinates"},
          {"POLYGON EMPTY", "no coordinates"},
          {"(1, -inf)", "not a finite number"},
          {"{x: -nan(ind), y: 0}", "not a finite number"},
          {R"({"points": [[0, "Infinity"]]})", "not a finite number"},
          {"1e999 0", "out of range"},
          {"1e200 0", "1e100"},
          {"(0, 0), (4-1, 0), (0, 3)", "not a number"},
          {"(0, 0), (wide, 0), (0, 3)", "wide"},
          {"(0, 0), (2 * 3, 0), (0, 3)", "*"},
          {"(0, 0), (1, 2, 3, 4), (0, 3)", "not points"},
          {"(0, 0, 0), (4, 0, 0), (0, 0, 3)", "every z"},
          {"(0, 0), (4, 0), polar(1, 30)", "polar"},
          {"[1, 2)", "does not close"},
          {"Ellipse(3, 4)", "not supported"},
          {"Star(0, 0, 5, 9)", "Star"},
          {"circle 0 0 -1", "radius"},
          {"{x: 1, y: 2, width: 3}", "partner"},
          {"[make_box(1, 2), {x: 1, y: 2, w: 3, h: 4, angle: 5}]", "too many ways"}}) {
        const std::string complaint = paste_complaint(text);
        CAPTURE(complaint);
        CHECK(mentions(complaint, cause));
    }
}

TEST_CASE("a triangle reads alike however it was written") {
    check_pastes({"POLYGON((0 0, 4 0, 0 -2.5, 0 0))", "0,0 4,0 0,-2.5", "0\t0\r\n4\t0\r\n0\t-25e-1\r\n",
                  "POLYGON ((0 0 1, 4 0 1, 0 -2.5 1, 0 0 1))", "[[0,0],[4,0],[0,-2.5]]",
                  "{ b2Vec2(0.f, 0.f), b2Vec2(4.0f, 0), new Vector2(0, -2.5f), };",
                  "{x: 0, y: 0}, {x: 4, y: 0}, {x: 0, y: -2.5}",
                  R"([{"y": 0, "x": 0}, {"y": 0, "x": 4}, {"x": 0, "y": -2.5}])",
                  R"({"type": "Polygon", "coordinates": [[[0,0],[4,0],[0,-2.5],[0,0]]]})",
                  R"({"position": [1, 0], "vertices": [-1, 0, 3, 0, -1, -2.5]})"},
                 {{{{0, 0}, {4, 0}, {0, -2.5}}}});
}

TEST_CASE("text that is no shape gets a message that points at the place") {
    CHECK(paste_complaint("0 0\n4 O\n1 1") ==
          R"(line 2: column 3: "O" is not understood; expected a number, POLYGON, POINT or CIRCLE)");
    CHECK(paste_complaint("0 0 4 0 1") == "line 1: column 9: this x has no y");
    CHECK(paste_complaint("POLYGON ((0 0, 1 1") == "line 1: column 10: this bracket is never closed");
    CHECK(mentions(paste_complaint("(0, 0, 1), (4, 0, 2), (0, 4, 3)"), "not three"));
    CHECK(mentions(paste_complaint("POLYGON ((0 0, 9 0, 0 9), (1 1, 2 1, 1 2))"), "holes"));
    CHECK(mentions(paste_complaint("0 0 1e200 0 0 1"), "1e100"));
}

TEST_CASE("a paste has limits of depth and size") {
    const auto nested = [](std::size_t depth) {
        return std::string(depth, '[') + "1, 2" + std::string(depth, ']');
    };
    CHECK(read_paste(nested(max_paste_depth)));
    CHECK(mentions(paste_complaint(nested(max_paste_depth + 1)), "limit of 32"));
    CHECK(mentions(paste_complaint(std::string(max_paste_bytes + 1, ' ')), "limit"));
}

TEST_CASE("a shape's own text reads back exactly and asks nothing") {
    const PlacedGeometry full{{{{0.1, -2}, {1e-200, 1.0 / 3}}, 0.5, true}, {{0.05, -1}, 1.5}};
    CHECK(paste_text({{{{1, 2}}}, {}}) == R"({"points": [[1, 2]]})");
    CHECK(
        paste_text(full) ==
        R"({"points": [[0.1, -2], [1e-200, 0.3333333333333333]], "radius": 0.5, "chain": true, "position": [0.05, -1], "degrees": 1.5})");
    for (const PlacedGeometry& shape :
         {full, {{{{0, 0}, {4, 0}, {0, 3}, {0, 0}}}, {{1, 1}, 720}}, {{{{1, 1}, {2, 2}}}, {}}}) {
        const Paste paste = read_paste(paste_text(shape)).value();
        CHECK(paste.question.empty());
        CHECK(paste.readings.at(0).shapes == std::vector{shape});
    }
}

}  // namespace
}  // namespace moonbeam::test
