#include "editor/ui/panels/panels.hpp"
#include "editor/workspace/level_files.hpp"
#include "editor/workspace/other_files.hpp"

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

}  // namespace

void draw_menu_bar(Frame& frame) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(px(12), px(6)));
    if (ImGui::BeginMenuBar()) {
        for (std::size_t menu = 0; menu < static_cast<std::size_t>(editor::Menu::keys_only); ++menu) {
            if (!ImGui::BeginMenu(editor::menu_names[menu])) continue;
            bool first = true;
            for (const Action& action : editor::all_actions()) {
                if (static_cast<std::size_t>(action.menu) != menu) continue;
                if (!std::exchange(first, false) && action.starts_group) ImGui::Separator();
                action_menu_item(frame, action);
                if (action.id == ActionId::open) draw_recent_menu(frame);
            }
            ImGui::EndMenu();
        }
        ImGui::EndMenuBar();
    }
    ImGui::PopStyleVar();
}

void draw_context_menu(Frame& frame) {
    using enum ActionId;
    const auto group = [&](std::initializer_list<ActionId> ids, bool divided) {
        for (const ActionId id : ids) {
            if (!action_of(id).enabled(frame.editor)) continue;
            if (std::exchange(divided, false)) ImGui::Separator();
            action_menu_item(frame, action_of(id));
        }
    };
    group({cut, copy, paste, duplicate, remove}, false);
    if (frame.tab().selected().empty()) return group({select_all, fit_level, playtest}, true);
    group({aim, turn_right, flip_across, flip_down, reverse_sides, to_points}, true);
    group({ActionId::rename, lock, hide}, true);
}

}  // namespace moonbeam::ui
