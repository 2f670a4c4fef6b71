#include <doctest/doctest.h>
#include <imgui_internal.h>

#include "tests/rigs/ui_rig.hpp"

namespace moonbeam::test {

TEST_CASE("the help has room for every name and shortcut") {
    for (const double scale : {1.0, 2.0}) {
        UiRig rig({}, scale);
        rig.press_key("F1");
        const ImGuiID dialog = ImGui::GetTopMostPopupModal()->GetID("help");
        const ImGuiTable* table = ImGui::GetCurrentContext()->Tables.GetByKey(dialog);
        REQUIRE(table != nullptr);
        for (const editor::Action& action : rig.shell.actions.all()) {
            CHECK(ImGui::CalcTextSize(std::string(action.label).c_str()).x <= table->Columns[0].WidthGiven);
            CHECK(ImGui::CalcTextSize(action.shortcut().c_str()).x <= table->Columns[1].WidthGiven);
        }
    }
}

}  // namespace moonbeam::test
