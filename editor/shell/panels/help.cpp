#include "editor/shell/panels/dialogs.hpp"

namespace moonbeam::ui {
namespace {

void help_row(std::string_view name, std::string_view keys, std::string_view what) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    text(name);
    ImGui::TableNextColumn();
    text(keys, theme::accent);
    ImGui::TableNextColumn();
    wrapped_text(what, theme::text_dim);
}

void help_group(std::string_view title) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::Dummy({0, px(4)});
    text(title, theme::warm);
}

}  // namespace

void draw_help(Frame& frame) {
    if (!begin_dialog("Keys and mouse", {860, 660})) return;
    if (ImGui::BeginTable("help", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg, {0, -px(44)})) {
        // Without a width, a fixed column fits its longest text.
        ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed);
        ImGui::TableSetupColumn("keys", ImGuiTableColumnFlags_WidthFixed);
        ImGui::TableSetupColumn("what", ImGuiTableColumnFlags_WidthStretch);
        help_group("Mouse");
        help_row("Select", "Click, or drag a box", "Shift adds; Alt-click reaches what lies beneath");
        help_row("Move, turn, resize", "Drag",
                 "Shift keeps to straight lines and steps of 15°; Ctrl inverts snapping");
        help_row("Zoom", "Wheel", "At the pointer");
        help_row("Pan", "Middle button", "Or hold Space and drag");
        help_row("Menu", "Right button", "With a drawing tool, it ends the shape and then the tool");
        std::optional<editor::Menu> menu;
        for (const Action& action : frame.shell.actions.all()) {
            if (std::exchange(menu, action.menu) != action.menu)
                help_group(editor::menu_names[static_cast<std::size_t>(action.menu)]);
            help_row(action.label, action.shortcut(), action.help);
        }
        ImGui::EndTable();
    }
    if (dialog_buttons(frame, std::array<std::string, 1>{"Close"}) || frame.pressed(Key::enter) ||
        frame.pressed(Key::f1)) {
        close_dialog_later(frame);
    }
    ImGui::EndPopup();
}

}  // namespace moonbeam::ui
