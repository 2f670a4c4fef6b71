#include <fmt/core.h>

#include "core/io/text.hpp"
#include "core/level/layers.hpp"
#include "editor/level/edits/layer_edits.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/panels/inspector_parts.hpp"

namespace moonbeam::ui {
namespace {

// `part` gives the struct that has the field, of a level or of a constant one.
template <class Part, class Owner, class Value>
void draw_level_field(LevelFrame& frame, Part part, const Field<Owner, Value>& field, Value suggestion) {
    const auto apply = [part, field, number = frame.tab().number()](
                           Shell& edited, const typename Property<Value>::Edit& edit) {
        if (Tab* tab = find_tab(edited, number))
            tab->edit("Set level " + lower_case(field.label),
                      [&](Level& level) { edit(part(level).*field.member); });
    };
    property_row(frame, Property<Value>{field.label,
                                        field.help,
                                        field.range,
                                        part(frame.tab().level()).*field.member,
                                        {},
                                        apply,
                                        std::move(suggestion)});
}

template <class Fields>
void draw_level_fields(LevelFrame& frame, const Fields& fields) {
    const auto draw = [&]<class Value>(const Field<LevelHeader, Value>& field) {
        draw_level_field(
            frame, [](auto& level) -> auto& { return level; }, field, suggestion_for<Value>(field.key, 0));
    };
    std::apply([&](const auto&... each) { (draw(each), ...); }, fields);
}

void draw_house_list(LevelFrame& frame) {
    const editor::LitLevel& shown = frame.tab().canvas.shown();
    if (shown.trace.houses.empty()) return;
    section("Houses");
    visible_rows(shown.trace.houses.size(), ImGui::GetTextLineHeightWithSpacing(), {}, [&](std::size_t i) {
        const Reception& house = shown.trace.houses[i];
        const bool interrupted =
            frame.tab().canvas.derived().checker().interruption_of(house.object) != nullptr;
        std::string words = shortened(shown.level.objects[house.object].id, 24);
        if (interrupted) {
            words += " does not fill. Why?";
        } else {
            words += house.lit ? " is lit" : " is dark. Why?";
        }
        if (row(static_cast<int>(i), words, false, house.lit && !interrupted ? theme::warm : theme::text)) {
            frame.later_in_tab([id = shown.level.objects[house.object].id](Tab& tab) { tab.select_id(id); });
        }
    });
}

void draw_layer_rows(LevelFrame& frame) {
    const Layers layers(frame.tab().level());
    if (layers.all().size() == 1 && layers.all().front() == Layer{}) return;
    const Layer& layer = layers.all()[layers.rank_of(frame.tab().edited().active_layer())];
    section("Layer: " + editor::layer_title(layer.name));
    ImGui::PushID(layer.name.c_str());
    const auto [name, hidden, locked, opacity] = Layer::fields();
    if (!layer.name.empty()) {
        text_row(frame, name.label, "New objects go into this layer", layer.name,
                 [from = layer.name](Tab& tab, const std::string& to) {
                     if (const auto fault = editor::layer_name_fault(tab.level(), to))
                         return tab.edited().warnings.push_back(*fault);
                     tab.edit("Rename layer", [&](Level& level) { editor::rename_layer(level, from, to); });
                     tab.edited().set_active_layer(to);
                 });
    }
    const auto apply = [of = layer.name, number = frame.tab().number()](Shell& edited,
                                                                        const Property<double>::Edit& edit) {
        if (Tab* tab = find_tab(edited, number)) {
            tab->edit("Fade layer", [&](Level& level) {
                editor::edit_layer(level, of, [&](Layer& changed) { edit(changed.opacity); });
            });
        }
    };
    property_row(frame,
                 Property<double>{opacity.label, opacity.help, opacity.range, layer.opacity, {}, apply});
    ImGui::PopID();
}

void draw_look_rows(LevelFrame& frame) {
    const auto theme_of = [](auto& level) -> auto& { return level.theme; };
    section("Look");
    draw_level_field(frame, theme_of, std::get<0>(ThemeChoice::fields()), ThemeName{});
    const ThemeChoice& own = frame.tab().level().theme;
    if (const ThemeChoice shown = within(own, pack_theme(frame.editor)); shown != own)
        wrapped_text("This is the pack's theme. Opened without its pack, the level does not have it.",
                     theme::text_dim);
    draw_level_fields(frame, LevelHeader::backdrop_fields());
    if (ImGui::TreeNodeEx("Skyline and colours", ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
        draw_level_field(frame, theme_of, std::get<1>(ThemeChoice::fields()), Skyline{});
        const Palette palette = palette_of(within(frame.tab().level().theme, pack_theme(frame.editor)));
        std::apply(
            [&](const auto&... each) {
                (draw_level_field(frame, theme_of, each,
                                  std::optional(tint_of(palette.*color_behind(each.member)))),
                 ...);
            },
            ThemeChoice::tint_fields());
    }
    if (own == ThemeChoice{} || !is_in_pack(frame.editor) || own == pack_theme(frame.editor)) return;
    if (ImGui::Button("Use this theme for the pack", {-FLT_MIN, 0})) frame.later(editor::share_theme);
    tooltip(
        "Every level of the pack that names no theme of its own gets it. A backdrop stays with its level");
}

}  // namespace

void draw_level_inspector(LevelFrame& frame) {
    draw_layer_rows(frame);
    section("Level");
    draw_level_fields(
        frame,
        std::tuple{
            field(&LevelHeader::name, "", "Name", "The title that players see"),
            field(&LevelHeader::size, "", "Size",
                  "Width and height in level units. Arrange > Resize the level keeps the contents in place",
                  level_size_range),
            field(&LevelHeader::gravity, "", "Gravity",
                  "Pulls on balls and crates, in units a second per second")});
    draw_level_fields(frame, LevelHeader::rule_fields());
    row_label("Solution", "Store one by winning a playtest, or with Make puzzle");
    ImGui::AlignTextToFramePadding();
    const std::size_t moves = frame.tab().level().solution.size();
    const std::size_t steps = editor::step_ticks(frame.tab().level()).size();
    text(moves == 0 ? "none stored" : steps > 1 ? count_of(steps, "step") : count_of(moves, "move"));
    const ImGuiTreeNodeFlags opened = frame.tab().level().cell > 0 ? ImGuiTreeNodeFlags_DefaultOpen : 0;
    if (ImGui::TreeNodeEx("Board and tray", ImGuiTreeNodeFlags_NoTreePushOnOpen | opened))
        draw_level_fields(frame, LevelHeader::board_fields());
    draw_house_list(frame);
    draw_look_rows(frame);
    section("Properties");
    draw_level_fields(frame, std::tuple{field(&LevelHeader::properties, "", "Properties", properties_help)});
    section("What every win must do");
    draw_level_fields(frame, LevelHeader::intent_fields());
    wrapped_text("Select a piece to ask that it is moved, or is in the route.", theme::text_dim);
}

}  // namespace moonbeam::ui
