#include <doctest/doctest.h>

#include "editor/lab/own_shapes.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

using editor::OwnShapes;

std::string value_of(const std::vector<editor::Reading>& rows, std::string_view label) {
    const auto found = std::ranges::find(rows, label, &editor::Reading::label);
    return found != rows.end() ? found->value : "missing";
}

OwnShapes scene_with(const char* first, const char* second) {
    OwnShapes scene;
    scene.type(0, first);
    scene.type(1, second);
    return scene;
}

TEST_CASE("pasted shapes get every digit and an invalid one gets no verdict") {
    OwnShapes scene = scene_with("circle 0 0 0.5000000000000001", "circle 1 0 0.5");
    CHECK(value_of(own_readings(scene), "Depth") == "1.1102230246251565e-16");
    CHECK(mentions(own_test_case(scene), "CHECK(found.depth == 1.1102230246251565e-16);"));
    scene.type(1, "0 0 10 10 10 0 0 10");
    CHECK(value_of(own_readings(scene), "Shape B") == "crosses itself at (5, 5)");
    CHECK(value_of(own_readings(scene), "Depth") == "missing");
}

TEST_CASE("a paste that can be read two ways gets no verdict until its question is answered") {
    OwnShapes scene =
        scene_with("0,0 4,0 0,3", R"({"points": [[0, 0], [2, 0]], "position": [5, 0], "angle": 3})");
    CHECK(mentions(value_of(own_readings(scene), "Verdict"), "question"));
    const std::vector<PasteReading> readings = scene.pastes()[1].paste.readings;
    scene.answer_question(
        1, static_cast<std::size_t>(std::ranges::find(readings, "Degrees", &PasteReading::label) -
                                    readings.begin()));
    CHECK(echo_of(scene, 1) == "B is a segment from (0, 0) to (2, 0), turned by 3° and moved by (5, 0).");
    CHECK(value_of(own_readings(scene), "Gap") == "1");
}

TEST_CASE("the developer's own answer is judged with a reason") {
    OwnShapes scene = scene_with("0,0 4,0 4,4 0,4", "circle 2 4.5 1");
    scene.own_answer = {"Vector2(0, 1)", "0.5f"};
    CHECK(answer_readings(scene).at(0).label == "Right");
    scene.own_answer.normal = "0, -1";
    CHECK(mentions(value_of(answer_readings(scene), "Wrong"), "The normal is reversed"));
    scene.own_answer = {"0 1", "0.75"};
    CHECK(value_of(answer_readings(scene), "Wrong") ==
          "The game's depth moves B 0.25 further than it needs to go.");
}

TEST_CASE("a third shape is dragged in round steps and moves to its time of impact") {
    OwnShapes scene = scene_with("0,0 4,0 4,4 0,4", "circle 20 20 1");
    scene.add_paste();
    scene.type(2, "circle 10 2 1");
    REQUIRE(scene.press({10, 2}, false));
    scene.drag_to({8.0001, 2.0001});
    scene.release();
    CHECK(scene.of_pair(1)->name == "C");
    CHECK(value_of(own_readings(scene), "Gap") == "3");
    scene.set_end(2, Transform{scene.shapes()[2].start().position - Vec2{12, 0}});
    CHECK(value_of(own_readings(scene), "Impact") == "at 0.25 of the way");
    scene.put_back(2);
    CHECK(value_of(own_readings(scene), "Gap") == "5");
}

TEST_CASE("the camera shows a gap of 1e-9 far from the origin with y either way") {
    OwnShapes scene = scene_with("1000,0 1004,0 1004,4 1000,4", "circle 1002 5.000000001 1");
    for (const bool y_up : {false, true}) {
        scene.camera.y_up = y_up;
        scene.show_gap();
        const Collision& gap = scene.result()->collision;
        const Vec2 on_screen = scene.camera.to_pixels(gap.on_second) - scene.camera.to_pixels(gap.on_first);
        CHECK(near(on_screen, {0, y_up ? -110.0 : 110.0}, 0.1));
        CHECK(scene.camera.visible().contains(gap.on_first));
    }
}

TEST_CASE("zooming keeps the point under the cursor in place") {
    for (const bool y_up : {false, true}) {
        editor::Camera camera;
        camera.y_up = y_up;
        const Vec2 before = camera.to_world({100, 400});
        camera.zoom_at({100, 400}, 3);
        CHECK(camera.view.zoom == 3);
        CHECK(distance(camera.to_world({100, 400}), before) < 1e-9);
    }
}

}  // namespace
}  // namespace moonbeam::test
