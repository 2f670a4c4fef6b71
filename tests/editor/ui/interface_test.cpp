#include <doctest/doctest.h>

#include "core/draw/scene_art.hpp"
#include "core/io/level_file.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/opening.hpp"
#include "editor/toolkit/glyphs.hpp"
#include "editor/toolkit/painter.hpp"
#include "tests/rigs/ui_rig.hpp"

namespace moonbeam::test {
namespace {

constexpr int name_row = 0;
constexpr int position_row = 2;
constexpr int angle_row = 3;

void type_angle(UiRig& rig, std::string_view text) {
    rig.click_pixel(rig.pixel_of({400, 100}));
    rig.click_pixel(rig.inspector_row(angle_row));
    rig.type(text);
}

// The corners of every triangle, looked up as a renderer would.
std::vector<Vec2> corners_drawn(const ImDrawList& list) {
    std::vector<Vec2> corners;
    for (const ImDrawCmd& command : list.CmdBuffer) {
        for (unsigned i = 0; i < command.ElemCount; ++i) {
            const unsigned vertex =
                command.VtxOffset + list.IdxBuffer[static_cast<int>(command.IdxOffset + i)];
            corners.push_back(ui::from_imgui(list.VtxBuffer[static_cast<int>(vertex)].pos));
        }
    }
    return corners;
}

std::vector<Vec2> corners_painted(const std::function<void(Sketch&)>& draw) {
    const UiRig rig;
    DisplayList list;
    Sketch sketch(list, {});
    draw(sketch);
    ImGui::NewFrame();
    ui::paint(*ImGui::GetForegroundDrawList(), list, {{}, {960, 540}});
    return corners_drawn(*ImGui::GetForegroundDrawList());
}

}  // namespace

TEST_CASE("Ctrl+S saves what is still being typed") {
    UiRig rig;
    open_level(rig.editor, rig.home.write("level.json", level_text(corner_puzzle())));
    rig.frame();
    type_angle(rig, "12,5");
    rig.press_key("Ctrl+S");
    CHECK(load_level(rig.home / "level.json").value().level.objects[1].angle == 12.5);
    CHECK_FALSE(rig.tab().document().unsaved());
}

TEST_CASE("a draft has what is still being typed and the level does not") {
    UiRig rig(corner_puzzle());
    const auto drafts = [&] {
        rig.whole.store_everything();
        std::vector<FileError> errors;
        return files_under(rig.shell.host.folders.state / "recovery", errors);
    };
    const double angle = rig.level().objects[1].angle;
    type_angle(rig, "12");
    CHECK(load_level(drafts().at(0)).value().level.objects[1].angle == 12);
    rig.type("5");
    CHECK(load_level(drafts().at(0)).value().level.objects[1].angle == 125);
    CHECK(rig.level().objects[1].angle == angle);
    rig.press_key("Esc");
    CHECK(drafts().empty());
}

TEST_CASE("a pack's name is written when its typing ends and not before") {
    UiRig rig(corner_puzzle());
    const std::filesystem::path file = rig.home.write("pack.json", pack_text({.name = "Old"}));
    open_file(rig.editor, file);
    const Bounds panel = rig.layout().bottom;
    Vec2 field = panel.min + Vec2{0, 18};
    while (panel.contains(field) && ImGui::GetMouseCursor() != ImGuiMouseCursor_TextInput) {
        field.x += 10;
        rig.send(ui::MouseMoved{field});
    }
    rig.click_pixel(field);
    rig.type("New");
    CHECK(load_pack(file).value().pack.name == "Old");
    rig.press_key("Enter");
    CHECK(load_pack(file).value().pack.name == "New");
}

TEST_CASE("a typed field and the drag that ends it are two steps of history") {
    UiRig rig(corner_puzzle());
    type_angle(rig, "30");
    rig.drag_pixels(rig.pixel_of({400, 400}), rig.pixel_of({600, 300}));
    CHECK(rig.object("home").position == Vec2{600, 300});
    rig.press_key("Ctrl+Z");
    CHECK(rig.object("home") == corner_puzzle().objects[2]);
    CHECK(rig.object("m").angle == 30);
}

TEST_CASE("a field ignores Esc and nonsense and its letters are not shortcuts") {
    UiRig rig(corner_puzzle());
    type_angle(rig, "77");
    rig.press_key("Esc");
    rig.click_pixel(rig.inspector_row(position_row));
    rig.press_key("P");
    rig.type("2000000");
    rig.press_key("Enter");
    CHECK(mentions(rig.shell.notice.value_or(editor::Notice{}).text, "Position must be from"));
    CHECK(rig.level() == corner_puzzle());
    CHECK_FALSE(rig.tab().playtest);
}

TEST_CASE("a shared field edits every selected object and leaves the other coordinate") {
    UiRig rig(corner_puzzle());
    rig.press_key("Ctrl+A");
    rig.click_pixel(rig.inspector_row(position_row - 1));
    rig.type("250");
    rig.press_key("Enter");
    CHECK(rig.object("moon").position == Vec2{250, 100});
    CHECK(rig.object("home").position == Vec2{250, 400});
    CHECK(rig.tab().document().steps().size() == 1);
}

TEST_CASE("F2 renames and the palette runs a command") {
    UiRig rig(corner_puzzle());
    rig.click_pixel(rig.pixel_of({400, 100}));
    rig.press_key("F2");
    rig.type("vane");
    rig.press_key("Enter");
    rig.press_key("Ctrl+Shift+P");
    rig.type("swap front");
    rig.press_key("Enter");
    CHECK(rig.object("vane").angle == 20);
}

TEST_CASE("a new property takes its value next and the plus button makes a tab") {
    UiRig rig;
    rig.click_pixel(rig.layout().right.min + Vec2{140, 400});
    for (const char* typed : {"par", "3"}) {
        rig.type(typed);
        rig.press_key("Enter");
    }
    CHECK(rig.level().properties == Data{Data::Map{{"par", {Data::Number{"3"}}}}});
    rig.click_pixel(rig.layout().tabs.min + Vec2{262, 14});
    CHECK(rig.editor.tabs().size() == 2);
}

TEST_CASE("names and paths are saved as typed and their characters are asked of the font") {
    UiRig rig;
    rig.click_pixel(rig.inspector_row(name_row));
    rig.type("第一关 100%s ##a");
    rig.press_key("Ctrl+S");
    std::filesystem::create_directory(rig.home / "关卡");
    rig.type((rig.home / "关卡/é 1").string());
    rig.press_key("Enter");
    CHECK(load_level(rig.home / "关卡/é 1.json").value().level.name == "第一关 100%s ##a");
    CHECK(ui::glyphs().wanted().contains(U'卡'));
}

TEST_CASE("a user's text is drawn whole even where ImGui would read it as syntax") {
    const UiRig rig;
    ImGui::NewFrame();
    ImGui::SetNextWindowSize({600, 200});
    ImGui::Begin("test");
    const auto letters_drawn = [](const std::function<void()>& draw) {
        const int before = ImGui::GetWindowDrawList()->VtxBuffer.Size;
        draw();
        return (ImGui::GetWindowDrawList()->VtxBuffer.Size - before) / 4;
    };
    CHECK(letters_drawn([] { ui::text("100%s##a"); }) == 8);
    CHECK(letters_drawn([] { ui::row(1, "100%s##a", false); }) == 8);
    ImGui::End();
}

TEST_CASE("the wheel zooms at the pointer and the middle button or Space pans") {
    UiRig rig(corner_puzzle());
    const Vec2 pixel{400, 300};
    const auto under_pixel = [&](Vec2 at) {
        return rig.tab().canvas.camera.view.to_level(at - rig.layout().canvas.min);
    };
    const Vec2 anchor = under_pixel(pixel);
    const double zoom = rig.tab().canvas.camera.view.zoom;
    rig.send(ui::MouseMoved{pixel});
    rig.send(ui::Scrolled{{0, 2.5}});
    CHECK(rig.tab().canvas.camera.view.zoom > zoom * 1.4);
    CHECK(near(under_pixel(pixel), anchor));
    rig.drag_pixels(pixel, {450, 320}, 2);
    CHECK(near(under_pixel({450, 320}), anchor));
    rig.send(ui::KeyChanged{chord_named(" "), true});
    rig.drag_pixels({450, 320}, {500, 400});
    CHECK(near(under_pixel({500, 400}), anchor));
    CHECK(rig.level() == corner_puzzle());
}

TEST_CASE("a problem selects its object and its fix can be undone") {
    Level level = corner_puzzle();
    level.objects.add(mirror("stray", {2000, 300}, 0));
    UiRig rig(level);
    const Bounds panel = rig.layout().bottom;
    rig.click_pixel(panel.min + Vec2{200, 52});
    CHECK(rig.selected_ids() == std::vector<std::string>{"stray"});
    rig.click_pixel({panel.max.x - 80, panel.min.y + 52});
    CHECK(rig.problems().empty());
    rig.press_key("Ctrl+Z");
    CHECK(rig.level() == level);
}

TEST_CASE("the table of hits and the canvas point at each other") {
    UiRig rig(corner_puzzle());
    rig.editor.bottom_panel = editor::BottomPanel::light;
    rig.click_pixel(rig.pixel_of({250, 100}));
    CHECK(rig.tab().canvas.focused_leg == 0);
    rig.click_pixel(rig.layout().bottom.min + Vec2{100, 87});
    CHECK(rig.tab().canvas.focused_leg == 1);
}

TEST_CASE("a beam of 20000 segments is drawn whole") {
    const auto point = [](int i) { return Vec2{10 + i * 0.04, 100.0 + 300 * (i % 2)}; };
    Trace trace;
    for (int i = 0; i < 20'000; ++i) trace.legs.push_back({point(i), point(i + 1)});
    const std::vector<Vec2> corners = corners_painted([&](Sketch& sketch) { draw_scene(sketch, {}, trace); });
    // Each leg is two triangles, of which three corners are at each end.
    const auto at_lower_ends = [](Vec2 corner) { return std::abs(corner.y - 400) < 0.01 && corner.x > 790; };
    CHECK(std::ranges::count_if(corners, at_lower_ends) > 3 * 450);
    CHECK(corners.size() >= 6 * trace.legs.size());
}

TEST_CASE("a concave polygon is filled with exactly its area") {
    const std::vector<Vec2> comb{{10, 10}, {200, 30}, {190, 200}, {150, 60}, {100, 210}, {60, 70}, {20, 190}};
    const std::vector<Vec2> corners =
        corners_painted([&](Sketch& sketch) { sketch.fill(comb, theme::text); });
    double area = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3)
        area += std::abs(signed_area(std::span(corners).subspan(i, 3)));
    CHECK(area == doctest::Approx(signed_area(comb)));
}

}  // namespace moonbeam::test
