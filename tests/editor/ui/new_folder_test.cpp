#include <doctest/doctest.h>
#include <imgui_internal.h>

#include "editor/level/files/pack_files.hpp"
#include "tests/rigs/ui_rig.hpp"

namespace moonbeam::test {
namespace {

struct NewFolderRig : UiRig {
    NewFolderRig() {
        browse_for_new_pack(editor);
        file_request()->folder = home / "";
        settle();
        const ImGuiWindow& dialog = *ImGui::GetCurrentContext()->OpenPopupStack.back().Window;
        click_pixel(ui::from_imgui(dialog.Pos) + Vec2{160, 54});
        settle();
    }
    void settle() {
        for (int i = 0; i < 3; ++i) frame();
    }
    void enter(std::string_view text) {
        type(text);
        press_key("Enter");
        settle();
    }
};

}  // namespace

TEST_CASE("New folder asks for a name and keeps the file's, and the pack is named after the folder") {
    NewFolderRig rig;
    rig.enter("");
    rig.enter("caves");
    CHECK(std::filesystem::is_directory(rig.home / "caves"));
    CHECK_FALSE(rig.editor.pack);
    rig.enter("");
    REQUIRE(rig.editor.pack);
    CHECK(rig.editor.pack->path() == rig.home / "caves/pack.json");
    CHECK(rig.editor.pack->pack().name == "caves");
}

TEST_CASE("Esc gives up the new folder but not the file dialog") {
    NewFolderRig rig;
    rig.type("caves");
    rig.press_key("Esc");
    rig.settle();
    rig.enter("hills");
    CHECK_FALSE(std::filesystem::exists(rig.home / "caves"));
    REQUIRE(rig.editor.pack);
    CHECK(rig.editor.pack->path() == rig.home / "hills.json");
    CHECK(rig.editor.pack->pack().name == "hills");
}

}  // namespace moonbeam::test
