#include "editor/shell/panels/bars.hpp"

#include <fmt/core.h>

#include "core/io/text.hpp"
#include "core/level/count_of.hpp"
#include "editor/shell/folder_listing.hpp"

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

// At the right end. Gives where the rest of the bar ends.
float draw_undownloaded(Frame& frame, ImVec2 place, float right) {
    if (!frame.shell.host.browser || frame.shell.host.browser->undownloaded.empty()) return right;
    const std::string label =
        count_of(frame.shell.host.browser->undownloaded.size(), "file") + " not downloaded";
    const float left = right - ImGui::CalcTextSize(label.c_str()).x - 2 * ImGui::GetStyle().FramePadding.x;
    ImGui::SetCursorScreenPos({left, place.y});
    ImGui::PushStyleColor(ImGuiCol_Text, packed(theme::warning));
    if (ImGui::SmallButton(label.c_str())) frame.later(frame.action(ActionId::offer_undownloaded));
    ImGui::PopStyleColor();
    return left - px(16);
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

void draw_status_bar(Frame& frame, const Status& status) {
    const ImVec2 place(ImGui::GetCursorScreenPos().x,
                       ImGui::GetWindowPos().y + (ImGui::GetWindowHeight() - ImGui::GetFontSize()) / 2);
    const float right = draw_undownloaded(frame, place, place.x + ImGui::GetContentRegionAvail().x);
    const std::string& figures = status.figures;
    const float figures_left = right - ImGui::CalcTextSize(figures.c_str()).x;
    text_at({figures_left, place.y}, right, figures, theme::text_dim);

    const bool busy = frame.shell.page().has_gesture();
    if (const std::optional<editor::Notice>& notice = frame.shell.notice; notice && !busy) {
        text_at(place, figures_left - px(16), notice->text,
                notice->is_warning ? theme::warning : theme::player);
    } else {
        text_at(place, figures_left - px(16), status.hint, busy ? theme::text : theme::text_dim);
    }
}

}  // namespace moonbeam::ui
