#include "editor/shell/panels/property_rows.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

#include "core/io/text.hpp"

namespace moonbeam::ui {
namespace {

template <class Value, class Part>
void number_field(Frame& frame, const char* id, const Property<Value>& property, bool mixed, Part part) {
    const auto receive = [property, part](Shell& shell, const std::string& typed) {
        const std::optional<double> number = parse_number(typed);
        if (!number) return shell.warn(fmt::format("{}: \"{}\" is not a number.", property.label, typed));
        if (*number < property.range.min || *number > property.range.max) {
            return shell.warn(fmt::format("{} must be from {} to {}.", property.label, property.range.min,
                                          property.range.max));
        }
        property.apply(shell, [&](Value& target) { part(target) = *number; });
    };
    frame.fields.draw(id, mixed ? "" : number_text(part(property.value)), receive, mixed ? "mixed" : "");
}

template <class Value>
void color_row(Frame& frame, const Property<Value>& property, std::optional<Color> present) {
    const RowScope scope(property);
    const auto name = [](std::optional<Color> color) {
        return std::string(color ? name_of(*color) : "any light");
    };
    if (!ImGui::BeginCombo("##color", property.mixed[0] ? "mixed" : name(present).c_str())) return;
    if constexpr (!std::is_same_v<Value, Color>) {
        if (ImGui::Selectable(name({}).c_str(), !present)) set_later(frame, property, Value{});
    }
    for (const Color color : choices_of(Color{})) {
        ImGui::PushStyleColor(ImGuiCol_Text, packed(theme::of(color)));
        if (ImGui::Selectable(name(color).c_str(), present == color))
            set_later(frame, property, Value(color));
        ImGui::PopStyleColor();
    }
    ImGui::EndCombo();
}

void vector_fields(Frame& frame, const Property<Vec2>& property) {
    ImGui::SetNextItemWidth((ImGui::GetContentRegionAvail().x - px(4)) / 2);
    number_field(frame, "##x", property, property.mixed[0], [](auto& value) -> auto& { return value.x; });
    ImGui::SameLine(0, px(4));
    ImGui::SetNextItemWidth(-FLT_MIN);
    number_field(frame, "##y", property, property.mixed[1], [](auto& value) -> auto& { return value.y; });
}

// Draws the switch. While it is on, gives the property of the value itself.
template <class Value>
std::optional<Property<Value>> optional_switch(Frame& frame, const Property<std::optional<Value>>& property) {
    bool given = property.value.has_value();
    if (ImGui::Checkbox("##given", &given))
        set_later(frame, property, given ? property.suggestion : std::nullopt);
    tooltip(property.help);
    if (!property.value) return std::nullopt;
    ImGui::SameLine(0, px(4));
    ImGui::SetNextItemWidth(-FLT_MIN);
    const auto apply = [outer = property.apply, shown = *property.value](
                           Shell& shell, const typename Property<Value>::Edit& edit) {
        outer(shell, [&](std::optional<Value>& target) { edit(target ? *target : target.emplace(shown)); });
    };
    return Property<Value>{property.label,  property.help,  property.range,
                           *property.value, property.mixed, apply};
}

}  // namespace

void row_label(std::string_view label, std::string_view help) {
    const float room = ImGui::GetContentRegionAvail().x;
    const float width = std::max(std::min(px(92), room / 2), room * 0.34F);
    const ImVec2 place = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    tooltip(help);
    text_at({place.x, place.y + ImGui::GetStyle().FramePadding.y}, place.x + width, label, theme::text_dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
}

std::optional<std::size_t> choice_row(std::string_view label, std::string_view help,
                                      std::span<const std::string> names,
                                      std::optional<std::size_t> present) {
    const RowScope scope(Property<bool>{label, help});
    std::optional<std::size_t> picked;
    if (!ImGui::BeginCombo("##choice", present ? printable(names[*present]).c_str() : "mixed",
                           ImGuiComboFlags_HeightLarge))
        return picked;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!row(static_cast<int>(i), names[i], i == present)) continue;
        picked = i;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
    return picked;
}

void property_row(Frame& frame, const Property<bool>& property) {
    const RowScope scope(property);
    bool value = property.value && !property.mixed[0];
    ImGui::PushItemFlag(ImGuiItemFlags_MixedValue, property.mixed[0]);
    if (ImGui::Checkbox("##switch", &value)) set_later(frame, property, value);
    ImGui::PopItemFlag();
    tooltip(property.help);
}

void property_row(Frame& frame, const Property<double>& property) {
    const RowScope scope(property);
    number_field(frame, "##number", property, property.mixed[0], [](auto& value) -> auto& { return value; });
}

void property_row(Frame& frame, const Property<std::int64_t>& property) {
    const auto apply = [outer = property.apply](Shell& shell, const Property<double>::Edit& edit) {
        outer(shell, [&](std::int64_t& target) {
            auto number = static_cast<double>(target);
            edit(number);
            target = std::llround(number);
        });
    };
    property_row(frame, Property<double>{property.label, property.help, property.range,
                                         static_cast<double>(property.value), property.mixed, apply});
}

void property_row(Frame& frame, const Property<Vec2>& property) {
    const RowScope scope(property);
    vector_fields(frame, property);
}

void property_row(Frame& frame, const Property<std::optional<double>>& property) {
    const RowScope scope(property);
    if (const auto inner = optional_switch(frame, property))
        number_field(frame, "##number", *inner, inner->mixed[0], [](auto& value) -> auto& { return value; });
}

void property_row(Frame& frame, const Property<std::optional<Vec2>>& property) {
    const RowScope scope(property);
    if (const auto inner = optional_switch(frame, property)) vector_fields(frame, *inner);
}

void property_row(Frame& frame, const Property<std::string>& property) {
    const RowScope scope(property);
    frame.fields.draw("##text", property.value,
                      [apply = property.apply](Shell& shell, const std::string& typed) {
                          apply(shell, [&](std::string& target) { target = typed; });
                      });
}

void property_row(Frame& frame, const Property<Color>& property) {
    color_row(frame, property, property.value);
}

void property_row(Frame& frame, const Property<std::optional<Color>>& property) {
    color_row(frame, property, property.value);
}

}  // namespace moonbeam::ui
