#include <numbers>

#include "core/io/note_layout.hpp"
#include "core/light/tracer.hpp"
#include "tests/core/io/import_support.hpp"

namespace moonbeam::test {
namespace {

constexpr std::string_view in_colour = R"(, "simulateColors": true)";

Imported import_scene(const std::vector<std::string>& elements, std::string_view keys = "") {
    std::string list;
    for (const std::string& element : elements) list += (list.empty() ? "" : ",\n") + element;
    return must_import(fmt::format(R"({{"version": 5, "objs": [{}]{}}})", list, keys));
}

std::string scene_point(Vec2 point) {
    return fmt::format(R"({{"x": {}, "y": {}}})", point.x, point.y);
}

/// With the points p1, p2 and so on.
std::string scene_element(std::string_view type, const std::vector<Vec2>& points,
                          std::string_view keys = "") {
    std::string text = fmt::format(R"({{"type": "{}"{})", type, keys);
    for (std::size_t i = 0; i < points.size(); ++i)
        text += fmt::format(R"(, "p{}": {})", i + 1, scene_point(points[i]));
    return text + "}";
}

std::string scene_slab(Vec2 min, Vec2 max, std::string_view keys = "") {
    return fmt::format(R"({{"type": "Glass", "path": [{}, {}, {}, {}]{}}})", scene_point(min),
                       scene_point({max.x, min.y}), scene_point(max), scene_point({min.x, max.y}), keys);
}

double snell_degrees(double degrees_in_air, double index) {
    constexpr double radians = std::numbers::pi / 180;
    return std::asin(std::sin(degrees_in_air * radians) / index) / radians;
}

TEST_CASE("the indices of overlapping glass multiply") {
    const std::string ray = scene_element("SingleRay", {{0, 0}, {10, 10}});
    const Trace nested = trace_light(
        import_scene({ray, scene_slab({50, 0}, {400, 400}), scene_slab({150, 20}, {300, 380})}).level);
    CHECK(nested.legs.at(1).heading_in() == doctest::Approx(28.13).epsilon(1e-3));
    CHECK(nested.legs.at(2).heading_in() == doctest::Approx(18.32).epsilon(1e-3));

    const Trace crossed =
        trace_light(import_scene({ray, scene_slab({50, 0}, {200, 900}),
                                  scene_slab({100, -10}, {250, 910}, R"(, "refIndex": 1.2)"),
                                  scene_slab({150, -20}, {300, 920}, R"(, "refIndex": 2)")})
                        .level);
    const std::array indices{1.0, 1.5, 1.8, 3.6, 2.4, 2.0, 1.0};
    REQUIRE(crossed.legs.size() == indices.size());
    for (std::size_t i = 0; i < indices.size(); ++i)
        CHECK(crossed.legs[i].heading_in() == doctest::Approx(snell_degrees(45, indices[i])));

    const Level apart = import_scene({scene_slab({0, 0}, {10, 10}), scene_slab({10, 0}, {30, 10})}).level;
    REQUIRE(apart.objects.size() == 2);
    CHECK(apart.objects[0].kind == Kind(Glass{1.5}));
}

TEST_CASE("an odd element of a scene is skipped and listed, and the rest comes in") {
    const Imported imported =
        import_scene({scene_element("AngleSource", {{0, 0}, {10, 0}}, R"(, "emisAngle": "15")"),
                      scene_slab({0, 0}, {9, 9}, R"(, "refIndex": -1)"), scene_element("Mirror", {{0, 0}}),
                      "7", scene_element("Blocker", {{0, 0}, {1e12, 0}}),
                      scene_element("ArcMirror", {{200, 0}, {200, 1200}, {200.15, 600}})});
    REQUIRE(imported.level.objects.size() == 2);
    CHECK(std::get<Light>(imported.level.objects[0].kind).spread == 15);
    CHECK(imported.level.objects[1].shape == Shape(SegmentShape{1200}));
    for (const char* told : {"Glass: \"refIndex\" needs", "\"p2\" is missing", "not a JSON object", "Blocker",
                             "nearly straight"})
        CHECK(mentions(notes_of(imported), told));
}

TEST_CASE("a fan that is not symmetric starts at its direction") {
    const Level level = import_scene({scene_element("AngleSource", {{0, 0}, {10, 0}},
                                                    R"(, "emisAngle": 90, "symmetric": false)")})
                            .level;
    CHECK(level.objects[0].angle == 45);
    CHECK(trace_light(level).legs.front().heading_in() == doctest::Approx(0));
}

TEST_CASE("wavelengths become colours, and filters treat each light as they did") {
    const auto kinds = [](std::string_view wavelength, std::string_view type, std::string_view filter) {
        const Level level =
            import_scene(
                {scene_element(type, {{100, -50}, {100, 50}}, fmt::format(R"(, "filter": true, {})", filter)),
                 scene_element("SingleRay", {{0, 0}, {10, 0}},
                               fmt::format(R"(, "wavelength": {})", wavelength))},
                in_colour)
                .level;
        return std::pair(std::get<Light>(level.objects[1].kind).color, level.objects[0].kind);
    };
    CHECK(kinds("650", "Blocker", R"("invert": true, "wavelength": 650)") ==
          std::pair(Color::red, Kind(Filter{Color::red})));
    CHECK(kinds("\"420\"", "Blocker", R"("wavelength": 620)") ==
          std::pair(Color::blue, Kind(Filter{Color::cyan})));
    CHECK(kinds("620", "Blocker", R"("invert": true, "wavelength": 680)") ==
          std::pair(Color::red, Kind(Wall{})));
    CHECK(kinds("580", "Mirror", R"("wavelength": 580)") == std::pair(Color::yellow, Kind(Mirror{true})));
}

TEST_CASE("glass keeps its dispersion where the scene simulates colours") {
    const auto cauchy = [](double micrometres) { return 1.5 + 0.004 / (micrometres * micrometres); };
    const Glass glass =
        std::get<Glass>(import_scene({scene_slab({0, 0}, {9, 9})}, in_colour).level.objects[0].kind);
    CHECK(glass.index == doctest::Approx(cauchy(0.54)));
    CHECK(2 * glass.dispersion == doctest::Approx(cauchy(0.46) - cauchy(0.62)));
}

// Where a ray that comes in parallel to the axis, `height` from it, crosses the axis after `bends` bends.
double focus_of(const std::string& optic, double height, std::size_t bends) {
    const Level level =
        import_scene({scene_element("SingleRay", {{-300, height}, {0, height}}), optic}).level;
    const Trace trace = trace_light(level);
    const Leg& leg = trace.legs.at(bends);
    const Vec2 from = leg.from - level.objects[0].position + Vec2{-300, height};
    return from.x - from.y * leg.direction.x / leg.direction.y;
}

TEST_CASE("a lens and a parabolic mirror focus where they should") {
    const std::string by_radii =
        scene_element("SphericalLens", {{0, -10}, {0, 10}}, R"(, "params": {"d": 2, "r1": 200, "r2": null})");
    // The flat face is at x = 1, and the back focal distance is r / (n - 1) - d / n.
    CHECK(focus_of(by_radii, 8, 2) == doctest::Approx(1 + 400 - 2 / 1.5).epsilon(0.02));
    // x = -y^2 / 400 has its focus at -100.
    CHECK(focus_of(scene_element("ParabolicMirror", {{-25, -100}, {-25, 100}, {0, 0}}), 70, 1) ==
          doctest::Approx(-100).epsilon(0.02));
    const std::string by_path =
        R"({"type": "SphericalLens", "path": [{"x": 95, "y": -50}, {"x": 105, "y": -50},
{"x": 115, "y": 0, "arc": true}, {"x": 105, "y": 50}, {"x": 95, "y": 50}, {"x": 85, "y": 0, "arc": true}]})";
    const Trace axial =
        trace_light(import_scene({scene_element("SingleRay", {{0, 0}, {1, 0}}), by_path}).level);
    REQUIRE(axial.legs.size() == 3);
    CHECK(near(axial.legs[2].direction, {1, 0}, 1e-6));
}

TEST_CASE("an aperture has its hole, and a half-plane of glass reaches the level's edges") {
    const Level level = import_scene({scene_element("SingleRay", {{0, 0}, {10, 10}}),
                                      scene_element("Aperture", {{20, -30}, {20, 60}, {20, 15}, {20, 25}}),
                                      scene_element("PlaneGlass", {{0, 50}, {10, 50}})})
                            .level;
    REQUIRE(level.objects.size() == 4);
    CHECK(level.objects[1].shape == Shape(SegmentShape{45}));
    const Trace trace = trace_light(level);
    REQUIRE(trace.legs.size() == 2);
    CHECK(trace.legs[1].heading_in() == doctest::Approx(90 - snell_degrees(45, 1.5)));
    CHECK(trace.legs[1].event == Event::edge);
}

TEST_CASE("labels keep their alignment, and one note lists the settings of looks") {
    const std::string text = "A long label that starts at x = 0";
    const auto label = [&](std::string_view keys) {
        return fmt::format(R"({{"type": "TextLabel", "x": 0, "y": 0, "fontSize": 9, "text": "{}"{}}})", text,
                           keys);
    };
    const Imported imported = import_scene(
        {scene_element("Mirror", {{0, 0}, {0, 9}}), label(""), label(R"(, "alignment": "center")"),
         label(R"(, "alignment": "right")"), R"({"type": "CropBox"})"},
        R"(, "mode": "images", "showGrid": true)");
    const ObjectList& objects = imported.level.objects;
    const double anchor = objects[0].position.x;
    const double half = note_size(text).x / 2;
    CHECK(objects[1].position.x - half == doctest::Approx(anchor));
    CHECK(objects[2].position.x == anchor);
    CHECK(objects[3].position.x + half == doctest::Approx(anchor));
    REQUIRE(imported.notes.size() == 3);
    CHECK(imported.notes[0].cause == "skipped an object of the type CropBox");
    CHECK(imported.notes[1].cause ==
          R"(skipped settings for the view, fonts or brightness: "fontSize", "mode", "showGrid")");
}

TEST_CASE("a setting of looks is listed only if it differs from its default in Ray Optics") {
    const auto notes = [](std::string_view type, std::string_view own, std::string_view of_scene) {
        return notes_of(import_scene({scene_element(type, {{0, 0}, {0, 9}}, own)}, of_scene));
    };
    constexpr std::string_view usual =
        R"(, "width": 1.5e3, "origin": {"y": 0.0, "x": 0}, "observer": null, "mode": "rays", "theme": {})";
    CHECK_FALSE(mentions(notes("SingleRay", R"(, "brightness": 1)", usual), "skipped"));
    CHECK_FALSE(mentions(notes("Beam", R"(, "brightness": 0.50)", usual), "skipped"));
    CHECK(mentions(notes("SingleRay", R"(, "brightness": 0.5)", usual), R"(: "brightness")"));
    CHECK(mentions(
        notes("Beam", R"(, "brightness": 1)", R"(, "origin": {"x": 0, "y": 3}, "theme": {"ray": {}})"),
        R"(: "brightness", "origin", "theme")"));
}

}  // namespace
}  // namespace moonbeam::test
