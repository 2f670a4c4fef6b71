#include "editor/level/panels/look_rows.hpp"

#include <fmt/core.h>

#include "editor/level/files/pictures.hpp"

namespace moonbeam::ui {
namespace {

template <class Value>
void clear_button(Frame& frame, const Property<Value>& property, std::string_view help) {
    ImGui::SameLine(0, px(4));
    ImGui::BeginDisabled(property.value == Value{} && !property.mixed[0]);
    if (ImGui::Button("×", {ImGui::GetFrameHeight(), 0})) set_later(frame, property, Value{});
    ImGui::EndDisabled();
    tooltip(help);
}

}  // namespace

void property_row(Frame& frame, const Property<std::optional<Tint>>& property) {
    // Only one picker is open at a time. What is dragged in it becomes one edit at the release.
    static ImVec4 picked;
    const RowScope scope(property);
    const Tint shown = property.value.value_or(property.suggestion.value_or(Tint{}));
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(packed(rgb(shown.hex)));
    if (ImGui::ColorButton("##swatch", color,
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop)) {
        picked = color;
        ImGui::OpenPopup("picker");
    }
    tooltip(property.help);
    if (ImGui::BeginPopup("picker")) {
        ImGui::SetNextItemWidth(px(200));
        ImGui::ColorPicker3(
            "##picker", &picked.x,
            ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoOptions);
        const auto part = [](float share) { return static_cast<std::uint8_t>(std::lround(share * 255)); };
        const Tint tint = tint_of({part(picked.x), part(picked.y), part(picked.z)});
        if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && tint != shown)
            set_later(frame, property, std::optional(tint));
        ImGui::EndPopup();
    }
    ImGui::SameLine(0, px(4));
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - px(4));
    const auto receive = [property](Editor& edited, const std::string& typed) {
        const std::optional<Tint> tint = Tint::from_text(typed);
        if (!tint && !typed.empty())
            return edited.warn(fmt::format("{} needs {}.", property.label, Tint::expected));
        property.apply(edited, [&](std::optional<Tint>& target) { target = tint; });
    };
    frame.fields.draw("##hex", property.value && !property.mixed[0] ? shown.text() : "", receive,
                      property.mixed[0] ? "mixed" : "the theme's");
    clear_button(frame, property, "Go back to the theme's colour");
}

void property_row(Frame& frame, const Property<PicturePath>& property) {
    const RowScope scope(property);
    const std::string& path = property.value.path;
    if (ImGui::Button("##choose", {-ImGui::GetFrameHeight() - px(4), 0})) {
        frame.later([apply = property.apply](Editor& edited) {
            browse_for_picture(edited, [apply, &edited](const PicturePath& picture) {
                apply(edited, [&](PicturePath& target) { target = picture; });
            });
        });
    }
    tooltip(path.empty() ? property.help : path);
    const Bounds button = last_item_area();
    std::string words = path.empty() ? "Choose…" : path.substr(path.rfind('/') + 1);
    if (property.mixed[0]) words = "mixed";
    text_at(to_imgui(button.min + from_imgui(ImGui::GetStyle().FramePadding)),
            static_cast<float>(button.max.x), words, path.empty() ? theme::text_dim : theme::text);
    clear_button(frame, property, "Use no picture");
}

}  // namespace moonbeam::ui
