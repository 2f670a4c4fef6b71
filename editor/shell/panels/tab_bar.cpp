#include "core/io/text.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/shell/namesakes.hpp"

namespace moonbeam::ui {
namespace {

struct TabClicks {
    bool show = false;
    bool close = false;
};

std::vector<std::filesystem::path> files_in_tabs(const Editor& editor) {
    std::vector<std::filesystem::path> files;
    files.reserve(editor.tabs().size() + editor.captures().size());
    for (const std::shared_ptr<Tab>& tab : editor.tabs()) files.push_back(tab->file.path);
    for (const auto& viewer : editor.captures()) files.push_back(viewer->source().path());
    return files;
}

std::string tab_label(const std::string& title, const std::string& folders) {
    constexpr std::size_t longest = 32;
    return shortened(title, longest) + (folders.empty() ? "" : " (" + shortened(folders, longest) + ")");
}

// Not ImGui's own tabs: their titles are labels, and they keep their own idea of which one is chosen.
TabClicks draw_tab(const std::string& title, bool chosen, bool closable, bool unsaved) {
    const std::string shown = printable(title);
    const ImVec2 place = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetWindowHeight();
    const float width = ImGui::CalcTextSize(shown.c_str()).x + px(closable ? 44 : 28);
    const bool clicked = ImGui::InvisibleButton(closable ? "level" : title.c_str(), {width, height});
    const bool hovered = ImGui::IsItemHovered();
    const ImVec2 mark(place.x + width - px(15), place.y + height / 2);
    const bool on_mark = closable && hovered && std::abs(ImGui::GetMousePos().x - mark.x) < px(9);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 corner(place.x + width, place.y + height);
    if (chosen || hovered)
        list.AddRectFilled(place, corner, packed(chosen ? control_color : panel_color), px(5),
                           ImDrawFlags_RoundCornersTop);
    if (chosen) list.AddRectFilled({place.x, corner.y - px(2)}, corner, packed(theme::accent));
    text_at({place.x + px(14), mark.y - ImGui::GetFontSize() / 2}, corner.x, shown,
            chosen ? theme::text : theme::text_dim);
    if (unsaved && !on_mark) {
        list.AddCircleFilled(mark, px(3.5), packed(theme::warning));
    } else if (closable) {
        text_at({mark.x - px(4), mark.y - ImGui::GetFontSize() / 2}, corner.x, "×",
                on_mark ? theme::text : theme::text_dim);
    }
    return {clicked && !on_mark,
            (clicked && on_mark) || (closable && ImGui::IsItemClicked(ImGuiMouseButton_Middle))};
}

}  // namespace

void TabBar::draw(Frame& frame) {
    const std::vector<std::filesystem::path> files = files_in_tabs(frame.editor);
    ImGui::SetCursorPosY(0);
    if (draw_tab(
            "Home",
            frame.editor.tab() == nullptr && !frame.editor.shows_lab() && frame.editor.capture() == nullptr,
            false, false)
            .show)
        frame.later([](Editor& edited) { edited.show_tab(nullptr); });
    ImGui::SameLine(0, px(2));
    if (draw_tab("Lab", frame.editor.shows_lab(), false, false).show) frame.later(&Editor::show_lab);
    for (const std::shared_ptr<Tab>& tab : frame.editor.tabs()) {
        ImGui::SameLine(0, px(2));
        ImGui::PushID(static_cast<int>(tab->number()));
        const bool chosen = tab.get() == frame.editor.tab();
        const std::string label = tab_label(tab->title(), editor::telling_folders(tab->file.path, files));
        const TabClicks clicks = draw_tab(label, chosen, true, tab->document().unsaved());
        tooltip(tab->file.path.string());
        if (chosen && last_shown_ != tab->number()) ImGui::SetScrollHereX();
        if (clicks.show)
            frame.later([tab](Editor& edited) { edited.show_tab(edited.find_tab(tab->number())); });
        if (clicks.close) {
            frame.later([tab](Editor& edited) {
                if (Tab* open = edited.find_tab(tab->number())) close_tab(edited, *open);
            });
        }
        ImGui::PopID();
    }
    for (const std::shared_ptr<editor::CaptureViewer>& viewer : frame.editor.captures()) {
        ImGui::SameLine(0, px(2));
        ImGui::PushID(viewer.get());
        const bool chosen = viewer.get() == frame.editor.capture();
        const std::string label =
            tab_label(viewer->source().name(), editor::telling_folders(viewer->source().path(), files));
        const TabClicks clicks = draw_tab(label, chosen, true, false);
        tooltip(viewer->source().path().string());
        if (chosen && last_capture_ != viewer.get()) ImGui::SetScrollHereX();
        if (clicks.show) frame.later([viewer](Editor& edited) { edited.show_capture(viewer.get()); });
        if (clicks.close) frame.later([viewer](Editor& edited) { edited.close_capture(viewer.get()); });
        ImGui::PopID();
    }
    last_capture_ = frame.editor.capture();
    last_shown_ = frame.editor.tab() != nullptr ? frame.tab().number() : 0;
    ImGui::SameLine(0, px(2));
    if (draw_tab("+", false, false, false).show) frame.later(action_of(ActionId::new_level));
    tooltip(action_of(ActionId::new_level).help, action_of(ActionId::new_level).shortcut());
    if (ImGui::IsWindowHovered())
        ImGui::SetScrollX(ImGui::GetScrollX() -
                          px(60) * (ImGui::GetIO().MouseWheel + ImGui::GetIO().MouseWheelH));
}

}  // namespace moonbeam::ui
