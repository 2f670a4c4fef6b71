#include <doctest/doctest.h>

#include "editor/captures/panels/capture_panels.hpp"
#include "editor/captures/picked_pair.hpp"
#include "editor/lab/own_shapes.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/ui_rig.hpp"
#include "tests/support/captures.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

bool comes_true(EditorRig& rig, const std::function<bool(const editor::CaptureViewer&)>& condition) {
    return eventually([&] {
        rig.wait(0.2);
        return rig.capture() != nullptr && condition(*rig.capture());
    });
}

bool is_audited(const editor::CaptureViewer& viewer) {
    return viewer.has_frame() && viewer.source().is_audited();
}

std::filesystem::path sample_file(const std::string& name) {
    return std::filesystem::path(MOONBEAM_LEVELS) / "captures" / (name + ".jsonl");
}

TEST_CASE("a finding leads to its frame and its pair goes to the Lab and to a bug report") {
    UiRig rig;
    open_file(rig.editor, sample_file("box2d-tunnel"));
    REQUIRE(comes_true(rig, is_audited));
    const editor::CaptureViewer& viewer = *rig.capture();
    CHECK(viewer.camera.y_up);
    rig.press_key("N");
    REQUIRE(viewer.is_at_finding());
    CHECK(viewer.name_of(viewer.picked().value()) == "bullet");
    const std::string frame = std::to_string(viewer.frame().number);
    rig.press_key("Ctrl+C");
    CHECK(findings_in(rig.clipboard) == frame + " tunnel bullet wall");
    const double fraction = viewer.finding()->fraction;
    rig.press_key("L");
    REQUIRE(rig.shows_lab());
    // The Lab counts the skins, so they meet a little sooner there.
    CHECK(rig.lab().own.result().value().touch.value().fraction == doctest::Approx(fraction).epsilon(0.05));
    CHECK(mentions(rig.lab().test_case(), "time_of_impact(a, "));
}

TEST_CASE("a seam is still a seam in the Lab and its normals keep the game's direction") {
    for (const char* name : {"box2d-seam", "matter-seam"}) {
        EditorRig rig;
        open_file(rig.editor, sample_file(name));
        REQUIRE(comes_true(rig, is_audited));
        rig.key("N");
        const editor::CaptureViewer& viewer = *rig.capture();
        CHECK(game_answers(viewer).at(0).normal == viewer.finding()->game->normal);
        rig.command("Copy as test");
        CHECK(mentions(rig.clipboard, "With tile-3 beside it"));
        rig.key("L");
        CHECK(answer_readings(rig.lab().own).at(0).label == "Seam");
    }
}

TEST_CASE("the Lab says why a seam's pair is apart although the game has a contact") {
    EditorRig rig;
    open_file(rig.editor, sample_file("box2d-seam"));
    REQUIRE(comes_true(rig, is_audited));
    rig.key("N");
    rig.key("L");
    REQUIRE(rig.lab().own.result().value().collision.depth < 0);
    const auto why = [&] {
        const auto rows = own_readings(rig.lab().own);
        const auto row = std::ranges::find(rows, "Why", &editor::Reading::label);
        return row == rows.end() ? std::string() : row->value;
    };
    // Box2D's own depth in the capture is 0.00333405.
    CHECK(mentions(why(), "square corners, such as Box2D, finds an overlap of 0.00333"));
    rig.lab().own.own_answer = {};
    CHECK(why().empty());
}

TEST_CASE("a click picks a shape in a capture and a Shift-click makes it a pair") {
    UiRig rig;
    open_file(rig.editor,
              rig.home.write("two.jsonl", capture_of({"\"shapes\": [" + ball_json("a", {0, 0}, 1) + ", " +
                                                      ball_json("b", {3, 4}, 1) + "]"})));
    REQUIRE(comes_true(rig, is_audited));
    rig.frame();
    const editor::CaptureViewer& viewer = *rig.capture();
    const auto pixel = [&](Vec2 place) {
        return ui::lay_out_capture(rig.layout(), 1).canvas.min + viewer.camera.to_pixels(place);
    };
    rig.click_pixel(pixel({3, 4}));
    CHECK(viewer.name_of(viewer.picked().value()) == "b");
    rig.send(ui::MouseMoved{pixel({0, 0})});
    rig.send(ui::ButtonChanged{0, true, with_shift});
    rig.send(ui::ButtonChanged{0, false, with_shift});
    CHECK(viewer.pair_collision().value().depth == -3);
    rig.press_key("Ctrl+W");
    CHECK(rig.shell.all<editor::CaptureViewer>().empty());
    CHECK(rig.editor.tab() != nullptr);
}

TEST_CASE("a capture is followed and audited as the game writes it and begun anew when the game restarts") {
    EditorRig rig;
    std::vector<std::string> frames{"\"shapes\": [" + ball_json("a", {0, 0}, 1) + ", " +
                                    ball_json("b", {5, 0}, 1) + "]"};
    open_file(rig.editor, rig.home.write("live.jsonl", capture_of(frames)));
    REQUIRE(comes_true(rig, is_audited));
    frames.insert(frames.end(), {"", R"("shapes": [{"id": "b", "position": [1, 0]}], "contacts": [])"});
    rig.home.write("live.jsonl", capture_of(frames) + R"({"frame": 3, "sha)");
    CHECK(comes_true(rig, [](const editor::CaptureViewer& viewer) {
        return viewer.index() == 2 && viewer.source().audit().report.findings.size() == 1;
    }));
    rig.key("N");
    CHECK_FALSE(rig.capture()->follows());
    rig.home.write("live.jsonl", capture_of({R"("note": "again")"}));
    CHECK(comes_true(rig, [](const editor::CaptureViewer& viewer) {
        return is_audited(viewer) && viewer.frame().note == "again";
    }));
    CHECK(rig.capture()->finding() == nullptr);
    CHECK(rig.capture()->source().audit().report.findings.empty());
}

TEST_CASE("comparing goes to the frame where two runs part") {
    EditorRig rig;
    const std::string start = "\"shapes\": [" + ball_json("a", {0, 0}, 1) + "]";
    open_file(rig.editor, rig.home.write("one.jsonl", capture_of({start, "", "", ""})));
    REQUIRE(comes_true(rig, is_audited));
    rig.command("Compare");
    rig.choose_file(rig.home.write(
        "two.jsonl", capture_of({start, "", R"("shapes": [{"id": "a", "position": [1, 0]}])", ""})));
    CHECK(comes_true(rig, [](const editor::CaptureViewer& viewer) {
        return viewer.index() == 2 && viewer.picked() == 0U;
    }));
}

TEST_CASE("the bodies' log has the hit and their run is saved as a capture") {
    EditorRig rig(level_of({ball("b", {100, 100}, 20, {600, 0}), wall("w", {415, 0}, {415, 200})}));
    rig.editor.bottom_panel = editor::BottomPanel::bodies;
    rig.tab().canvas.playhead.tick = 40;
    // It has 295 to go at 10 a tick, so it hits during the thirtieth.
    const Touch hit = rig.tab().canvas.derived().shown().timeline()->samples().at(30).news->at(0);
    CHECK(hit.other == 1U);
    CHECK(hit.speed == 600);
    rig.command("Save as capture");
    rig.choose_file(rig.home / "run");
    REQUIRE(comes_true(rig, is_audited));
    CHECK(rig.capture()->source().path() == rig.home / "run.jsonl");
    CHECK(mentions(rig.capture()->capture()[30].note, "b hits w at (415, 100)"));
}

}  // namespace
}  // namespace moonbeam::test
