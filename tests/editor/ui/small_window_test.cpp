#include <doctest/doctest.h>
#include <imgui_internal.h>

#include "tests/rigs/ui_rig.hpp"

namespace moonbeam::test {
namespace {

struct SmallRig : UiRig {
    explicit SmallRig(Vec2 size) : UiRig(corner_puzzle()) {
        shell.settings.window_size = size;
        ImGui::GetIO().DisplaySize = ui::to_imgui(size);
        settle();
    }

    /// As many frames as a change gets in a window.
    void settle() {
        for (int i = 0; i < 3; ++i) frame();
    }
    static const ImGuiWindow& popup() { return *ImGui::GetCurrentContext()->OpenPopupStack.back().Window; }
};

}  // namespace

TEST_CASE("in a low window a click on File opens a menu that scrolls to its last item") {
    for (const double height : {420.0, 500.0, 551.0}) {
        CAPTURE(height);
        SmallRig rig({800, height});
        rig.click_pixel({20, 12});
        rig.settle();
        CHECK(rig.editor.tabs().size() == 1);
        REQUIRE(ImGui::GetCurrentContext()->OpenPopupStack.size() == 1);
        const ImRect menu = SmallRig::popup().Rect();
        CHECK(menu.Min.y > 12);
        CHECK(menu.Max.y <= height);
        ImGui::SetScrollY(ImGui::GetCurrentContext()->OpenPopupStack.back().Window,
                          SmallRig::popup().ScrollMax.y);
        rig.settle();
        rig.click_pixel({60, menu.Max.y - 16});
        CHECK(rig.shell.finished);
    }
}

TEST_CASE("the buttons of a long question stay in a low window") {
    SmallRig rig({640, 420});
    bool is_answered = false;
    std::string lines;
    for (int i = 0; i < 100; ++i) lines += "A line.\n";
    rig.shell.ask({"Long", lines, {{"OK", [&] { is_answered = true; }}}});
    rig.settle();
    const ImRect dialog = SmallRig::popup().Rect();
    CHECK(dialog.Max.y <= 420);
    rig.click_pixel(ui::from_imgui(dialog.Max) - Vec2{60, 30});
    CHECK(is_answered);
}

}  // namespace moonbeam::test
