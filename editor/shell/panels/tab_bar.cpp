#include "core/io/text.hpp"
#include "editor/shell/namesakes.hpp"
#include "editor/shell/panels/bars.hpp"

namespace moonbeam::ui {
namespace {

struct TabClicks {
    bool show = false;
    bool close = false;
};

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
    const bool clicked = ImGui::InvisibleButton("tab", {width, height});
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

void draw_tab_bar(Frame& frame, std::weak_ptr<editor::Page>& last_shown) {
    std::vector<std::filesystem::path> files;
    for (const std::shared_ptr<editor::Page>& page : frame.shell.pages()) files.push_back(page->path());
    ImGui::SetCursorPosY(0);
    for (const std::shared_ptr<editor::Page>& page : frame.shell.pages()) {
        ImGui::PushID(page.get());
        const bool chosen = page.get() == &frame.shell.page();
        const bool closable = page->ask_to_close != nullptr;
        const std::string label = tab_label(page->title(), editor::telling_folders(page->path(), files));
        const TabClicks clicks = draw_tab(label, chosen, closable, page->is_unsaved());
        tooltip(page->path().string());
        if (chosen && std::exchange(last_shown, page).lock() != page && closable) ImGui::SetScrollHereX();
        if (clicks.show || clicks.close) {
            frame.later([open = page->weak_from_this(), clicks](Shell& shell) {
                if (const auto found = open.lock()) clicks.close ? Shell::close(*found) : shell.show(*found);
            });
        }
        ImGui::PopID();
        ImGui::SameLine(0, px(2));
    }
    if (draw_tab("+", false, false, false).show) frame.later(frame.action(ActionId::new_level));
    tooltip(frame.action(ActionId::new_level).help, frame.action(ActionId::new_level).shortcut());
    if (ImGui::IsWindowHovered())
        ImGui::SetScrollX(ImGui::GetScrollX() -
                          px(60) * (ImGui::GetIO().MouseWheel + ImGui::GetIO().MouseWheelH));
}

}  // namespace moonbeam::ui
