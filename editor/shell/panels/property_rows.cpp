#include "editor/shell/panels/property_rows.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

#include "core/io/text.hpp"
#include "editor/level/edits/properties.hpp"

namespace moonbeam::ui {
namespace {

template <class Value, class Part>
void number_field(Frame& frame, const char* id, const Property<Value>& property, bool mixed, Part part) {
    const auto receive = [property, part](Editor& edited, const std::string& typed) {
        const std::optional<double> number = parse_number(typed);
        if (!number) return edited.warn(fmt::format("{}: \"{}\" is not a number.", property.label, typed));
        if (*number < property.range.min || *number > property.range.max) {
            return edited.warn(fmt::format("{} must be from {} to {}.", property.label, property.range.min,
                                           property.range.max));
        }
        property.apply(edited, [&](Value& target) { part(target) = *number; });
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
                           Editor& edited, const typename Property<Value>::Edit& edit) {
        outer(edited, [&](std::optional<Value>& target) { edit(target ? *target : target.emplace(shown)); });
    };
    return Property<Value>{property.label,  property.help,  property.range,
                           *property.value, property.mixed, apply};
}

void free_form_row(Frame& frame, const Property<Data>& property, const DataEntry& entry) {
    ImGui::PushID(entry.key.c_str());
    row_label(entry.key, entry.key);
    if (frame.editor.property_to_focus == entry.key) {
        ImGui::SetKeyboardFocusHere();
        frame.later([](Editor& edited) { edited.property_to_focus.reset(); });
    }
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeightWithSpacing());
    frame.fields.draw("##value", editor::typed_form(entry.data),
                      [apply = property.apply, key = entry.key](Editor& edited, const std::string& typed) {
                          apply(edited, [&](Data& target) {
                              editor::set_property(target, key, editor::value_from_typed(typed));
                          });
                      });
    tooltip("Text, a number, true or false, or any JSON");
    ImGui::SameLine(0, px(4));
    if (ImGui::Button("×", {ImGui::GetFrameHeight(), 0})) {
        frame.later([apply = property.apply, key = entry.key](Editor& edited) {
            apply(edited, [&](Data& target) { editor::remove_property(target, key); });
        });
    }
    tooltip("Remove this property");
    ImGui::PopID();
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

void text_row(Frame& frame, std::string_view label, std::string_view help, const std::string& value,
              const std::function<void(Tab&, const std::string&)>& receive) {
    ImGui::PushID(label.data(), label.data() + label.size());
    row_label(label, help);
    frame.fields.draw("##text", value,
                      [receive, number = frame.tab().number()](Editor& edited, const std::string& typed) {
                          if (Tab* tab = edited.find_tab(number)) receive(*tab, typed);
                      });
    ImGui::PopID();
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
    const auto apply = [outer = property.apply](Editor& edited, const Property<double>::Edit& edit) {
        outer(edited, [&](std::int64_t& target) {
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
                      [apply = property.apply](Editor& edited, const std::string& typed) {
                          apply(edited, [&](std::string& target) { target = typed; });
                      });
}

void property_row(Frame& frame, const Property<Color>& property) {
    color_row(frame, property, property.value);
}

void property_row(Frame& frame, const Property<std::optional<Color>>& property) {
    color_row(frame, property, property.value);
}

// The list can be long, so only the point picked on the canvas gets fields.
void property_row(Frame& frame, const Property<std::vector<Vec2>>& property) {
    const RowScope scope(property);
    const auto button = [&](const char* label, std::string_view help,
                            const Property<std::vector<Vec2>>::Edit& edit) {
        if (ImGui::Button(label, {ImGui::GetFrameHeight(), 0}))
            frame.later([apply = property.apply, edit](Editor& edited) { apply(edited, edit); });
        tooltip(help);
        ImGui::SameLine(0, px(4));
    };
    button("+", "Add a point at the end, to drag on the canvas",
           [first = property.suggestion](std::vector<Vec2>& points) {
               if (points.empty()) {
                   points = first;
               } else {
                   points.push_back(points.back() + Vec2{0, 80});
               }
           });
    button("–", "Remove the last point",
           [](std::vector<Vec2>& points) { points.resize(points.empty() ? 0 : points.size() - 1); });
    text(property.mixed[0]        ? "mixed"
         : property.value.empty() ? "none"
                                  : count_of(property.value.size(), "point"));
    const std::size_t vertex = frame.tab().edited().selected_vertex.value_or(property.value.size());
    if (property.mixed[0] || vertex >= property.value.size() || !property.suggestion.empty()) return;
    const auto apply_to_vertex = [apply = property.apply, vertex](Editor& edited,
                                                                  const Property<Vec2>::Edit& edit) {
        // A reload during the typing drops the picked point, whose number may now be another's.
        if (edited.tab() == nullptr || edited.tab()->edited().selected_vertex != vertex) return;
        apply(edited, [&](std::vector<Vec2>& points) {
            if (vertex < points.size()) edit(points[vertex]);
        });
    };
    property_row(
        frame,
        Property<Vec2>{
            "Picked point", property.help, property.range, property.value[vertex], {}, apply_to_vertex});
}

void property_row(Frame& frame, const Property<Holes>& property) {
    if (property.value.empty() && !property.mixed[0]) return;
    const RowScope scope(property);
    if (ImGui::Button("Fill")) set_later(frame, property, {});
    tooltip("Remove all of its holes");
    ImGui::SameLine(0, px(4));
    text(property.mixed[0] ? "mixed" : count_of(property.value.size(), "hole"));
    const Object* object = frame.tab().canvas.only_selected();
    const std::optional<std::size_t> vertex = frame.tab().edited().selected_vertex;
    if (object == nullptr || !vertex) return;
    const Outline outline = local_outline(std::get<PathShape>(object->shape));
    if (*vertex < outline.points.size() || *vertex >= outline.corner_count()) return;
    const auto apply_to_vertex = [apply = property.apply, around = outline.points, vertex](
                                     Editor& edited, const Property<Vec2>::Edit& edit) {
        if (edited.tab() == nullptr || edited.tab()->edited().selected_vertex != vertex) return;
        apply(edited, [&](Holes& holes) {
            PathShape path{around, true, holes};
            if (*vertex < path.point_count()) edit(path_corner(path, *vertex));
            holes = std::move(path.holes);
        });
    };
    property_row(frame, Property<Vec2>{"Picked point",
                                       "Relative to the position",
                                       property.range,
                                       outline.corner(*vertex),
                                       {},
                                       apply_to_vertex});
}

void property_row(Frame& frame, const Property<Data>& property) {
    const auto* map = property.value.as<Data::Map>();
    if (map == nullptr && !property.value.is_null()) {
        row_label("Value", property.help);
        frame.fields.draw("##whole", editor::typed_form(property.value),
                          [apply = property.apply](Editor& edited, const std::string& typed) {
                              apply(edited, [&](Data& target) { target = editor::value_from_typed(typed); });
                          });
        return;
    }
    if (property.mixed[0])
        wrapped_text("These are the first object's. A change goes to all.", theme::text_dim);
    if (map != nullptr) {
        visible_rows(map->size(), ImGui::GetFrameHeightWithSpacing(), {},
                     [&](std::size_t i) { free_form_row(frame, property, (*map)[i]); });
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    const auto add = [apply = property.apply](Editor& edited, const std::string& key) {
        edited.property_to_focus = key;
        apply(edited, [&](Data& target) {
            const auto* entries = target.as<Data::Map>();
            if (entries == nullptr || find_entry(*entries, key) == nullptr)
                editor::set_property(target, key, {std::string()});
        });
    };
    frame.fields.draw("##new", "", add, "Type a name to add one");
    tooltip(property.help);
}

}  // namespace moonbeam::ui
