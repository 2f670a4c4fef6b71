#include <doctest/doctest.h>
#include <imgui_internal.h>

#include "core/io/level_file.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/ui_rig.hpp"

// A click, a menu or typing still means what it meant when the layout, the pack or the level changes under
// it.
namespace moonbeam::test {
namespace {

using PackLevels = std::vector<std::string>;

struct PackRig : UiRig {
    PackRig() {
        for (const char* name : {"a.json", "b.json", "c.json"}) home.write(name, level_text(corner_puzzle()));
        list({"a.json", "b.json", "c.json"});
        open_file(editor, home / "pack.json");
        frame();
        frame();
    }
    void list(PackLevels levels) const { home.write("pack.json", pack_text({.levels = std::move(levels)})); }
    PackLevels listed() const { return load_pack(home / "pack.json").value().pack.levels; }
    Vec2 card(int index) const { return layout().bottom.min + Vec2{70 + 138.0 * index, 80}; }
    void click_last_menu_item() {
        const ImGuiWindow& menu = *ImGui::GetCurrentContext()->OpenPopupStack.back().Window;
        click_pixel(ui::from_imgui(menu.Rect().GetBL()) + Vec2{40, -16});
    }
};

}  // namespace

TEST_CASE("the first gate of a level is placed by a click and nothing moves under the pointer") {
    UiRig rig(level_of({light("l", {100, 100})}, {960, 540}));
    rig.tab().canvas.camera.is_steered = true;
    rig.editor.brush.tool = editor::Tool::gate;
    const Vec2 pixel = rig.pixel_of({400, 100});
    rig.click_pixel(pixel);
    CHECK(outline_of(rig.newest()).points == std::vector<Vec2>{{400, 60}, {400, 140}});
    CHECK(rig.tab().has_timeline());
    CHECK(near(rig.pixel_of({400, 100}), pixel, 1e-6));
}

TEST_CASE("a card's menu removes its own level after another program has removed an earlier one") {
    for (const double seconds_to_notice : {0.0, 1.1}) {
        CAPTURE(seconds_to_notice);
        PackRig rig;
        rig.drag_pixels(rig.card(1), rig.card(1), ImGuiMouseButton_Right);
        rig.list({"b.json", "c.json"});
        rig.wait(seconds_to_notice);
        rig.frame();
        rig.click_last_menu_item();
        CHECK(rig.listed() == PackLevels{"c.json"});
    }
}

TEST_CASE("a dragged card stays the same level when the pack changes") {
    PackRig rig;
    rig.send(ui::MouseMoved{rig.card(1)});
    rig.send(ui::ButtonChanged{0, true, {}});
    rig.send(ui::MouseMoved{rig.card(2)});
    rig.list({"b.json", "c.json", "a.json"});
    rig.wait(1.1);
    rig.send(ui::MouseMoved{rig.card(2) + Vec2{1, 0}});
    rig.send(ui::ButtonChanged{0, false, {}});
    CHECK(rig.listed() == PackLevels{"c.json", "a.json", "b.json"});
}

TEST_CASE("typing reaches its object after a reload has changed the order") {
    constexpr int row_of_angle = 3;
    UiRig rig;
    open_file(rig.editor, rig.home.write("level.json", level_text(corner_puzzle())));
    rig.frame();
    rig.click_pixel(rig.pixel_of({400, 400}));
    rig.click_pixel(rig.inspector_row(row_of_angle));
    rig.type("3");
    rig.home.write("level.json", level_text(reversed(corner_puzzle())));
    rig.wait(1.1);
    REQUIRE(rig.level().objects[0].id == "home");
    rig.type("0");
    rig.press_key("Enter");
    CHECK(rig.object("home").angle == 30);
    CHECK(rig.object("moon").angle == 0);
}

TEST_CASE("a field that is entered straight from the id reaches the renamed object") {
    constexpr int row_of_angle = 3;
    UiRig rig(corner_puzzle());
    rig.click_pixel(rig.pixel_of({400, 100}));
    rig.press_key("F2");
    rig.type("vane");
    rig.click_pixel(rig.inspector_row(row_of_angle));
    rig.type("30");
    rig.press_key("Enter");
    CHECK(rig.object("vane").angle == 30);
}

}  // namespace moonbeam::test
