#include "editor/shell/panels/bars.hpp"

namespace moonbeam::ui {
namespace {

void draw_recent_menu(Frame& frame) {
    const std::vector<std::string>& files = frame.shell.settings.recent_files;
    if (!ImGui::BeginMenu("Open recent", !files.empty())) return;
    for (const std::string& file : files) {
        ImGui::PushID(file.c_str());
        if (ImGui::Selectable("##recent", false))
            frame.later([file](Shell& shell) { shell.open_files(std::array{std::filesystem::path(file)}); });
        ImGui::SameLine(0, 0);
        text(file);
        ImGui::PopID();
    }
    ImGui::EndMenu();
}

void draw_submenu(Frame& frame, std::string_view name) {
    if (!ImGui::BeginMenu(std::string(name).c_str())) return;
    for (const Action& action : frame.shell.actions.all()) {
        if (action.submenu == name) action_menu_item(frame, action);
    }
    ImGui::EndMenu();
}

void draw_menu(Frame& frame, editor::Menu menu) {
    bool first = true;
    for (const Action& action : frame.shell.actions.all()) {
        if (action.menu != menu) continue;
        const bool is_inside = !action.submenu.empty();
        if (!std::exchange(first, false) && action.starts_group && !is_inside) ImGui::Separator();
        if (!is_inside) action_menu_item(frame, action);
        if (is_inside && action.starts_group) draw_submenu(frame, action.submenu);
        if (action.id == ActionId::open) draw_recent_menu(frame);
    }
}

}  // namespace

void draw_menu_bar(Frame& frame) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(px(12), px(6)));
    if (ImGui::BeginMenuBar()) {
        for (std::size_t menu = 0; menu < static_cast<std::size_t>(editor::Menu::keys_only); ++menu) {
            // A menu that did not fit below the bar would be put over it, with an item under the pointer.
            const float room = ImGui::GetIO().DisplaySize.y - ImGui::GetFrameHeight() - px(12);
            ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, room});
            if (!ImGui::BeginMenu(editor::menu_names[menu])) continue;
            draw_menu(frame, static_cast<editor::Menu>(menu));
            ImGui::EndMenu();
        }
        ImGui::EndMenuBar();
    }
    ImGui::PopStyleVar();
}

}  // namespace moonbeam::ui
