#include "editor/toolkit/widgets.hpp"

#include "core/io/text.hpp"
#include "core/system/file_names.hpp"
#include "core/system/platform.hpp"
#include "core/system/user_folders.hpp"
#include "editor/toolkit/glyphs.hpp"
#include "editor/toolkit/painter.hpp"

namespace moonbeam::ui {
namespace {

// No line on a screen is longer, and ImGui cannot draw one text of more than 16,000 characters.
constexpr std::size_t longest_line = 600;

std::string one_line(std::string_view words) {
    std::string line = printable(shortened(words, longest_line));
    // The folder in which a browser keeps the files is on nobody's disk.
    if (is_in_browser) line = with_folder_as(line, (home_folder() / "").string(), "");
    glyphs().want(line);
    return line;
}

// ImGui's own wrapping would break a number at its decimal point.
std::size_t fitting_words(std::string_view line) {
    const auto fits = [&](std::size_t end) {
        return ImGui::CalcTextSize(line.data(), line.data() + end).x < ImGui::GetContentRegionAvail().x;
    };
    std::size_t end = std::min(line.find(' ', 1), line.size());
    for (std::size_t next = end;
         end < line.size() && fits(next = std::min(line.find(' ', end + 1), line.size()));)
        end = next;
    return end;
}

}  // namespace

void text(std::string_view words, Rgba color) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::TextUnformatted(one_line(words).c_str());
    ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words, Rgba color) {
    ImGui::BeginGroup();
    ImGui::PushTextWrapPos();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, px(1)));
    for (std::size_t start = 0; start <= words.size();) {
        const std::size_t end = std::min(words.find('\n', start), words.size());
        const std::size_t line_end = start + fitting_words(words.substr(start, end - start));
        text(words.substr(start, line_end - start), color);
        start = line_end + 1;
    }
    ImGui::PopStyleVar();
    ImGui::PopTextWrapPos();
    ImGui::EndGroup();
}

void heading(std::string_view words, Rgba color) {
    ImGui::PushFont(heading_font());
    wrapped_text(words, color);
    ImGui::PopFont();
}

void section(std::string_view title) {
    if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y + ImGui::GetScrollY()) {
        ImGui::Spacing();
        ImGui::Separator();
    }
    text(title, theme::accent);
}

void text_at(ImVec2 place, float right, std::string_view words, Rgba color) {
    const ImVec4 clip(place.x, place.y, right, place.y + ImGui::GetFontSize() * 2);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, place, ImGui::GetColorU32(packed(color)),
                                        one_line(words).c_str(), nullptr, 0, &clip);
}

bool row(int id, std::string_view words, bool selected, Rgba color, float indent) {
    const ImVec2 place = ImGui::GetCursorScreenPos();
    ImGui::PushID(id);
    const bool clicked =
        ImGui::Selectable("##row", selected,
                          ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowItemOverlap |
                              ImGuiSelectableFlags_DontClosePopups);
    ImGui::PopID();
    text_at({place.x + indent, place.y}, ImGui::GetItemRectMax().x, words, color);
    return clicked;
}

bool toggle_button(const char* label, bool chosen, ImVec2 size) {
    if (chosen) {
        ImGui::PushStyleColor(ImGuiCol_Button, packed(chosen_color));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(mix(chosen_color, theme::accent, 0.25)));
    }
    const bool clicked = ImGui::Button(label, size);
    ImGui::PopStyleColor(chosen ? 2 : 0);
    return clicked;
}

void draw_rating_dots(Vec2 first, int rating) {
    constexpr int dots = 5;
    for (int dot = 0; dot < dots; ++dot)
        ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(first + Vec2{px(7), 0} * dot), px(2.4F),
                                                    packed(dot < rating ? theme::warm : theme::border));
}

void tooltip(std::string_view words, std::string_view shortcut) {
    if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(px(460));
    text(words);
    ImGui::PopTextWrapPos();
    if (!shortcut.empty()) {
        ImGui::SameLine(0, px(12));
        text(shortcut, theme::accent);
    }
    ImGui::EndTooltip();
}

void picture(const Bounds& area, const Bounds& shown, double detail,
             const std::function<void(Sketch&)>& draw) {
    View view{.size = area.size(), .ui_scale = px(1) * detail};
    view.fit(shown, 0);
    DisplayList list;
    Sketch sketch(list, view);
    draw(sketch);
    paint(*ImGui::GetWindowDrawList(), list, area);
}

Bounds last_item_area() {
    return {from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectMax())};
}

void visible_rows(std::size_t count, float row_height, std::optional<std::size_t> scroll_to,
                  const std::function<void(std::size_t)>& draw_row) {
    if (scroll_to) {
        const float top = static_cast<float>(*scroll_to) * row_height;
        const float room = std::max(0.0F, ImGui::GetWindowHeight() - 2.5F * row_height);
        ImGui::SetScrollY(std::max(0.0F, std::clamp(ImGui::GetScrollY(), top - room, top)));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), row_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_row(static_cast<std::size_t>(i));
    }
}

}  // namespace moonbeam::ui
