#include "core/draw/object_art.hpp"
#include "editor/ui/panels/panels.hpp"

namespace moonbeam::ui {
namespace {

using editor::Tool;

// Icons are drawn in a square from -50 to 50.
void draw_tool_icon(Sketch& sketch, Tool tool) {
    if (tool == Tool::select) {
        const std::array<Vec2, 7> arrow{
            {{-20, -38}, {28, 8}, {7, 10}, {19, 35}, {8, 40}, {-4, 15}, {-20, 29}}};
        sketch.fill(arrow, theme::text);
        sketch.stroke({{arrow.begin(), arrow.end()}, true}, theme::text, sketch.points(1));
    } else if (tool == Tool::route) {
        const Outline route{{{-42, -24}, {10, -24}, {-14, 26}, {42, 26}}};
        sketch.stroke(route, theme::of(Color::white), sketch.points(1.6));
        for (const Vec2 point : route.points) sketch.disc(point, 8, theme::accent);
    } else {
        Object stamp = editor::Brush{tool, editor::DrawMode::line, editor::DrawMode::box}.stamp();
        if (stamp.is<Mirror>()) stamp.angle = -40;
        Sketch icon = sketch.inset({}, {}, stamp.is<Light>() ? 1.5 : stamp.is<Wall>() ? 0.85 : 1.1);
        draw_object(icon, stamp);
    }
}

void tool_button(Frame& frame, ActionId id, Tool tool, float width) {
    const Action& action = action_of(id);
    ImGui::PushID(static_cast<int>(id));
    action_button(frame, id, "##tool", {width, px(56)});
    ImGui::PopID();
    const Bounds area = last_item_area();
    const Vec2 icon_centre{area.centre().x, area.min.y + px(20)};
    picture(Bounds{icon_centre, icon_centre}.grown(px(18)), Bounds{{}, {}}.grown(58), 1,
            [&](Sketch& sketch) { draw_tool_icon(sketch, tool); });
    const Vec2 caption{area.centre().x - ImGui::CalcTextSize(action.label.c_str()).x / 2,
                       area.max.y - px(19)};
    text_at(to_imgui(caption), static_cast<float>(area.max.x), action.label);
}

}  // namespace

void draw_palette(Frame& frame) {
    using enum ActionId;
    constexpr std::array<std::pair<ActionId, Tool>, 6> tools{{{select_tool, Tool::select},
                                                              {route_tool, Tool::route},
                                                              {light_tool, Tool::light},
                                                              {mirror_tool, Tool::mirror},
                                                              {wall_tool, Tool::wall},
                                                              {house_tool, Tool::house}}};
    const float gap = px(4);
    const float room = ImGui::GetContentRegionAvail().x;
    for (std::size_t i = 0; i < tools.size(); ++i) {
        if (i % 3 != 0) ImGui::SameLine(0, gap);
        tool_button(frame, tools[i].first, tools[i].second, (room - 2 * gap) / 3);
    }
    if (!frame.editor.brush.has_modes()) return;
    for (const ActionId mode : {line_mode, chain_mode, box_mode, polygon_mode}) {
        if (mode == chain_mode || mode == polygon_mode) ImGui::SameLine(0, gap);
        action_button(frame, mode, nullptr, {(room - gap) / 2, 0});
    }
}

}  // namespace moonbeam::ui
