#include "editor/level/files/level_files.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/opening.hpp"

namespace moonbeam::ui {
namespace {

void draw_recent_menu(Frame& frame) {
    const std::vector<std::string>& files = frame.editor.settings.recent_files;
    if (!ImGui::BeginMenu("Open recent", !files.empty())) return;
    for (const std::string& file : files) {
        ImGui::PushID(file.c_str());
        if (ImGui::Selectable("##recent", false))
            frame.later([file](Editor& edited) { open_file(edited, file); });
        ImGui::SameLine(0, 0);
        text(file);
        ImGui::PopID();
    }
    ImGui::EndMenu();
}

void draw_submenu(Frame& frame, std::string_view name) {
    if (!ImGui::BeginMenu(std::string(name).c_str())) return;
    for (const Action& action : editor::all_actions()) {
        if (action.submenu == name) action_menu_item(frame, action);
    }
    ImGui::EndMenu();
}

void draw_menu(Frame& frame, editor::Menu menu) {
    bool first = true;
    for (const Action& action : editor::all_actions()) {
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

void draw_context_menu(Frame& frame) {
    using enum ActionId;
    const auto items = [&](std::initializer_list<ActionId> ids, bool divided) {
        for (const ActionId id : ids) {
            if (!action_of(id).enabled(frame.editor)) continue;
            if (std::exchange(divided, false)) ImGui::Separator();
            action_menu_item(frame, action_of(id));
        }
    };
    items({cut, copy, paste, duplicate, remove}, false);
    if (frame.tab().selected().empty()) return items({select_all, fit_level, playtest}, true);
    items({ActionId::group, ungroup, make_prefab, edit_prefab, add_to_prefab, detach, select_similar}, true);
    items({aim, turn_right, flip_across, flip_down, reverse_sides, to_points, unite, subtract}, true);
    items({ActionId::rename, lock, hide}, true);
}

}  // namespace moonbeam::ui
