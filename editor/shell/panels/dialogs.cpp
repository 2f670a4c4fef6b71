#include "editor/shell/panels/dialogs.hpp"

#include <imgui_internal.h>

#include "editor/shell/panels/property_rows.hpp"

namespace moonbeam::ui {
namespace {

constexpr const char* dialog_name = "dialog";
constexpr ImGuiWindowFlags dialog_flags =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;
constexpr float most_of_height = 0.94F;

float dialog_button_width(const std::string& label) {
    return std::max(px(label.size() < 2 ? 50 : 90), ImGui::CalcTextSize(label.c_str()).x + px(24));
}

// `anchor` is the same share of the screen and of the window. `dimming` is from 0 to 1.
bool begin_dialog_at(std::string_view title, ImVec2 size, ImVec2 anchor, float dimming) {
    if (!ImGui::IsPopupOpen(dialog_name)) ImGui::OpenPopup(dialog_name);
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x * anchor.x, display.y * anchor.y}, ImGuiCond_Always, anchor);
    ImGui::SetNextWindowSize(
        {std::min(px(size.x), display.x * 0.96F), std::min(px(size.y), display.y * most_of_height)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(px(20), px(16)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::GetCurrentContext()->DimBgRatio =
        dimming;  // A fade would need frames that an idle window does not draw.
    const bool open = ImGui::BeginPopupModal(dialog_name, nullptr, dialog_flags);
    ImGui::PopStyleVar(3);
    if (open && !title.empty()) {
        heading(title);
        ImGui::Spacing();
    }
    return open;
}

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

bool begin_dialog(std::string_view title, ImVec2 size) {
    return begin_dialog_at(title, size, {0.5, 0.5}, 1);
}

bool begin_side_dialog(std::string_view title) {
    return begin_dialog_at(title, {300, 0}, {0.995F, 0.14F}, 0);
}

void close_dialog_window() {
    if (!ImGui::IsPopupOpen(dialog_name) || !ImGui::BeginPopupModal(dialog_name, nullptr, dialog_flags))
        return;
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void dialog_body(const std::function<void()>& draw) {
    const float buttons_and_margin = px(64);
    const float room =
        ImGui::GetIO().DisplaySize.y * most_of_height - ImGui::GetCursorPosY() - buttons_and_margin;
    // A child window cannot fit itself to its contents, so it takes the height that they had in the last
    // frame.
    ImGuiStorage& kept = *ImGui::GetStateStorage();
    const ImGuiID key = ImGui::GetID("height of the body");
    const float height = kept.GetFloat(key, 1);
    ImGui::BeginChild("body", {0, std::max(1.0F, std::min(height, room))}, false,
                      height > room ? ImGuiWindowFlags_None : ImGuiWindowFlags_NoScrollbar);
    draw();
    kept.SetFloat(key, std::ceil(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y));
    ImGui::EndChild();
}

std::optional<std::size_t> dialog_buttons(const Frame& frame, std::span<const std::string> labels,
                                          std::size_t preferred) {
    float width = -ImGui::GetStyle().ItemSpacing.x;
    for (const std::string& label : labels)
        width += dialog_button_width(label) + ImGui::GetStyle().ItemSpacing.x;
    ImGui::Dummy({0, px(4)});
    ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - width);
    std::optional<std::size_t> clicked;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        if (toggle_button(labels[i].c_str(), i == preferred, {dialog_button_width(labels[i]), px(28)}))
            clicked = i;
    }
    return frame.pressed(Key::escape) ? labels.size() - 1 : clicked;
}

void close_dialog_later(Frame& frame) {
    frame.later([](Shell& shell) { shell.modals.drop(editor::Modals::Rank::dialog); });
}

void draw_prompt(Frame& frame, const editor::Prompt& prompt, const std::function<void()>& draw_details) {
    if (!begin_dialog(prompt.title, {draw_details ? 780.0F : 500.0F, 0})) return;
    dialog_body([&] {
        wrapped_text(prompt.text);
        if (draw_details) draw_details();
    });
    std::vector<std::string> labels(prompt.choices.size());
    std::ranges::transform(prompt.choices, labels.begin(), &editor::Prompt::Choice::label);
    const std::optional<std::size_t> clicked = dialog_buttons(frame, labels, prompt.preferred);
    if (clicked || frame.pressed(Key::enter))
        frame.later([choice = clicked.value_or(prompt.preferred)](Shell& shell) { shell.answer(choice); });
    ImGui::EndPopup();
}

bool draw_task(Frame& frame, const editor::Task& task) {
    if (!begin_dialog(task.title + "…", {400, 0})) return false;
    if (const double progress = frame.shell.task_progress(); progress > 0) {
        ImGui::ProgressBar(static_cast<float>(progress));
    } else {
        // The work cannot tell how far it is, so the dots only show that the window is alive.
        constexpr double dots_a_second = 3;
        text("Working" + std::string(1 + static_cast<std::size_t>(ImGui::GetTime() * dots_a_second) % 3, '.'),
             theme::text_dim);
    }
    const std::array<std::string, 1> labels{"Cancel"};
    const bool cancelled = dialog_buttons(frame, labels, labels.size()).has_value();
    if (cancelled) frame.later([](Shell& shell) { shell.cancel_tasks(); });
    ImGui::EndPopup();
    return cancelled;
}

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
