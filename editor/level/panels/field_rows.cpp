#include "editor/level/panels/inspector_parts.hpp"

#include <fmt/core.h>

#include "core/level/count_of.hpp"
#include "editor/level/edits/properties.hpp"
#include "editor/level/files/pictures.hpp"
#include "editor/level/level_editor.hpp"

namespace moonbeam::ui {
namespace {

template <class Value>
void clear_button(LevelFrame& frame, const Property<Value>& property, std::string_view help) {
    ImGui::SameLine(0, px(4));
    ImGui::BeginDisabled(property.value == Value{} && !property.mixed[0]);
    if (ImGui::Button("×", {ImGui::GetFrameHeight(), 0})) set_later(frame, property, Value{});
    ImGui::EndDisabled();
    tooltip(help);
}

void free_form_row(LevelFrame& frame, const Property<Data>& property, const DataEntry& entry) {
    ImGui::PushID(entry.key.c_str());
    row_label(entry.key, entry.key);
    if (frame.tab().property_to_focus == entry.key) {
        ImGui::SetKeyboardFocusHere();
        frame.later_in_tab([](Tab& tab) { tab.property_to_focus.reset(); });
    }
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeightWithSpacing());
    frame.fields.draw("##value", editor::typed_form(entry.data),
                      [apply = property.apply, key = entry.key](Shell& edited, const std::string& typed) {
                          apply(edited, [&](Data& target) {
                              editor::set_property(target, key, editor::value_from_typed(typed));
                          });
                      });
    tooltip("Text, a number, true or false, or any JSON");
    ImGui::SameLine(0, px(4));
    if (ImGui::Button("×", {ImGui::GetFrameHeight(), 0})) {
        frame.later([apply = property.apply, key = entry.key](Shell& edited) {
            apply(edited, [&](Data& target) { editor::remove_property(target, key); });
        });
    }
    tooltip("Remove this property");
    ImGui::PopID();
}

}  // namespace

void property_row(LevelFrame& frame, const Property<std::optional<Tint>>& property) {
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
    const auto receive = [property](Shell& edited, const std::string& typed) {
        const std::optional<Tint> tint = Tint::from_text(typed);
        if (!tint && !typed.empty())
            return edited.warn(fmt::format("{} needs {}.", property.label, Tint::expected));
        property.apply(edited, [&](std::optional<Tint>& target) { target = tint; });
    };
    frame.fields.draw("##hex", property.value && !property.mixed[0] ? shown.text() : "", receive,
                      property.mixed[0] ? "mixed" : "the theme's");
    clear_button(frame, property, "Go back to the theme's colour");
}

void property_row(LevelFrame& frame, const Property<PicturePath>& property) {
    const RowScope scope(property);
    const std::string& path = property.value.path;
    if (ImGui::Button("##choose", {-ImGui::GetFrameHeight() - px(4), 0})) {
        frame.later([apply = property.apply](LevelEditor& levels) {
            browse_for_picture(levels, [apply, &shell = levels.shell](const PicturePath& picture) {
                apply(shell, [&](PicturePath& target) { target = picture; });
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

void text_row(LevelFrame& frame, std::string_view label, std::string_view help, const std::string& value,
              const std::function<void(Tab&, const std::string&)>& receive) {
    ImGui::PushID(label.data(), label.data() + label.size());
    row_label(label, help);
    frame.fields.draw("##text", value,
                      [receive, number = frame.tab().number()](Shell& edited, const std::string& typed) {
                          if (Tab* tab = find_tab(edited, number)) receive(*tab, typed);
                      });
    ImGui::PopID();
}

// The list can be long, so only the point picked on the canvas gets fields.
void property_row(LevelFrame& frame, const Property<std::vector<Vec2>>& property) {
    const RowScope scope(property);
    const auto button = [&](const char* label, std::string_view help,
                            const Property<std::vector<Vec2>>::Edit& edit) {
        if (ImGui::Button(label, {ImGui::GetFrameHeight(), 0}))
            frame.later([apply = property.apply, edit](Shell& edited) { apply(edited, edit); });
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
    const auto apply_to_vertex = [apply = property.apply, vertex](Shell& edited,
                                                                  const Property<Vec2>::Edit& edit) {
        // A reload during the typing drops the picked point, whose number may now be another's.
        if (edited.shown<Tab>() == nullptr || edited.shown<Tab>()->edited().selected_vertex != vertex) return;
        apply(edited, [&](std::vector<Vec2>& points) {
            if (vertex < points.size()) edit(points[vertex]);
        });
    };
    property_row(
        frame,
        Property<Vec2>{
            "Picked point", property.help, property.range, property.value[vertex], {}, apply_to_vertex});
}

void property_row(LevelFrame& frame, const Property<Holes>& property) {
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
                                     Shell& edited, const Property<Vec2>::Edit& edit) {
        if (edited.shown<Tab>() == nullptr || edited.shown<Tab>()->edited().selected_vertex != vertex) return;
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

void property_row(LevelFrame& frame, const Property<Data>& property) {
    const auto* map = property.value.as<Data::Map>();
    if (map == nullptr && !property.value.is_null()) {
        row_label("Value", property.help);
        frame.fields.draw("##whole", editor::typed_form(property.value),
                          [apply = property.apply](Shell& edited, const std::string& typed) {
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
    const auto add = [apply = property.apply](Shell& edited, const std::string& key) {
        if (Tab* tab = edited.shown<Tab>()) tab->property_to_focus = key;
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
