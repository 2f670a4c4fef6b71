#include <fmt/core.h>

#include "core/draw/object_art.hpp"
#include "editor/ui/panels/panels.hpp"

namespace moonbeam::ui {
namespace {

// Drawn in a square from -10 to 10.
void draw_padlock(Sketch& sketch, Rgba color) {
    sketch.fill(Bounds{{-5.5, -1}, {5.5, 7}}, color);
    sketch.arc({0, -2}, 3.6, 160, 220, color, 1.8);
}

void draw_closed_eye(Sketch& sketch, Rgba color) {
    sketch.arc({0, 5}, 9, 215, 110, color, 1.6);
    sketch.arc({0, -5}, 9, 35, 110, color, 1.6);
    sketch.line({-6, 7}, {6, -7}, color, 1.6);
}

void flag_button(Frame& frame, std::size_t index, bool Object::*flag, float from_right, bool row_hovered) {
    const bool is_lock = flag == &Object::locked;
    const bool set = frame.tab().level().objects[index].*flag;
    const char* label = is_lock ? (set ? "Unlock" : "Lock") : (set ? "Unhide" : "Hide");
    const float side = ImGui::GetTextLineHeight();
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - from_right);
    if (ImGui::InvisibleButton(is_lock ? "lock" : "hide", {side, side})) {
        frame.later_in_tab([=](Tab& tab) {
            tab.edit_objects(label, {index}, false, [&](Object& object) { object.*flag = !set; });
        });
    }
    tooltip(label);
    if (!set && !row_hovered) return;
    picture(last_item_area(), Bounds{{}, {}}.grown(10), 1, [&](Sketch& sketch) {
        (is_lock ? draw_padlock : draw_closed_eye)(sketch, set ? theme::warning : theme::text_dim);
    });
}

}  // namespace

void ObjectPanel::draw_row(Frame& frame, std::size_t index) {
    const Object& object = frame.tab().level().objects[index];
    const bool selected = frame.tab().is_selected(index);
    // A press stays with its object when a reload changes the order.
    ImGui::PushID(static_cast<int>(std::hash<std::string>{}(object.id)));
    const bool clicked = row(0, object.id, selected, object.hidden ? theme::text_dim : theme::text, px(20));
    const Bounds area = last_item_area();
    const bool hovered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenOverlapped |
                                              ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    if (clicked || (!selected && ImGui::IsItemClicked(ImGuiMouseButton_Right))) {
        const Modifiers keys = frame.modifiers;
        if (!keys.shift) anchor_ = object.id;
        frame.later_in_tab([index, keys, anchor = anchor_](Tab& tab) {
            tab.finish_gesture();
            if (index >= tab.level().objects.size()) return;
            if (keys.ctrl) return tab.toggle_selected(index);
            const std::size_t from =
                keys.shift ? tab.level().objects.index_of(anchor).value_or(index) : index;
            tab.select(editor::index_range(std::min(from, index), std::max(from, index) + 1));
            tab.reveal(bounds_of(tab.shown().level.objects[index]).centre());
        });
    }
    if (ImGui::BeginPopupContextItem("menu")) {
        draw_context_menu(frame);
        ImGui::EndPopup();
    }
    const Vec2 dot{area.min.x + px(11), area.centre().y};
    ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(dot), px(4), packed(plain_color(object, {})));
    flag_button(frame, index, &Object::locked, px(38), hovered);
    flag_button(frame, index, &Object::hidden, px(18), hovered);
    ImGui::PopID();
}

void ObjectPanel::draw(Frame& frame) {
    const Tab& tab = frame.tab();
    section(fmt::format("Objects ({})", tab.level().objects.size()));
    const std::pair selection{tab.number(), tab.selection_revision()};
    const bool follow = std::exchange(selection_seen_, selection) != selection && tab.selected().size() == 1;
    if (ImGui::BeginChild("objects")) {
        visible_rows(tab.level().objects.size(), ImGui::GetTextLineHeightWithSpacing(),
                     follow ? std::optional(tab.selected().front()) : std::nullopt,
                     [&](std::size_t index) { draw_row(frame, index); });
    }
    ImGui::EndChild();
}

}  // namespace moonbeam::ui
