#include "editor/shell/panels/dialogs.hpp"
#include "editor/shell/panels/property_rows.hpp"

namespace moonbeam::ui {

void draw_settings(Frame& frame) {
    using editor::Settings;
    if (!begin_dialog("Settings", {440, 0})) return;
    const auto draw_row = [&]<class Value>(const Field<Settings, Value>& each) {
        const auto apply = [each](Shell& shell, const typename Property<Value>::Edit& edit) {
            edit(shell.settings.*each.member);
        };
        property_row(
            frame,
            Property<Value>{each.label, each.help, each.range, frame.shell.settings.*each.member, {}, apply});
    };
    dialog_body([&] {
        std::apply([&](const auto&... each) { (draw_row(each), ...); },
                   std::tuple_cat(Settings::preferences(), Settings::snapping()));
    });
    if (dialog_buttons(frame, std::array<std::string, 1>{"Close"})) close_dialog_later(frame);
    ImGui::EndPopup();
}

}  // namespace moonbeam::ui
