#include "core/draw/object_art.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/panels/panels.hpp"

namespace moonbeam::ui {
namespace {

void draw_thumbnail(const LevelFrame& frame, const Prefab& prefab, const Bounds& area) {
    constexpr std::size_t most_drawn = 200;
    constexpr double margin = 16;  // A light or a note has no size of its own.
    const std::size_t count = std::min(prefab.objects.size(), most_drawn);
    Bounds shown;
    for (std::size_t i = 0; i < count; ++i) shown.add(bounds_of(prefab.objects[i]));
    picture(area.grown(-px(2)), shown.grown(margin), 0.4, [&](Sketch& plain) {
        Sketch sketch = plain.with(frame.editor.pictures()).with(frame.tab().level().theme);
        for (std::size_t i = 0; i < count; ++i) draw_object(sketch, prefab.objects[i]);
    });
}

void draw_prefab_menu(LevelFrame& frame, const std::string& name, bool is_own) {
    const editor::PackPrefab shared =
        is_own ? pack_prefab_beside(frame.editor, name) : editor::PackPrefab::none;
    if (ImGui::MenuItem("Select its copies", nullptr, false, is_own)) {
        frame.later([name](LevelEditor& edited) {
            const ObjectList& objects = edited.tab()->level().objects;
            editor::Indices parts = editor::index_range(0, objects.size());
            std::erase_if(parts,
                          [&](std::size_t i) { return !objects[i].copy || objects[i].copy->prefab != name; });
            edited.tab()->edited().select(parts);
            edited.brush.tool = editor::Tool::select;
        });
    }
    if (ImGui::MenuItem("Share with the pack", nullptr, false, is_own && frame.editor.pack))
        frame.later([name](LevelEditor& edited) { share_prefab(edited, name); });
    if (ImGui::MenuItem(shared == editor::PackPrefab::namesake ? "Take the pack's prefab of this name"
                                                               : "Take the pack's version",
                        nullptr, false, shared != editor::PackPrefab::none))
        frame.later([name](LevelEditor& edited) { take_pack_prefab(edited, name); });
    if (ImGui::MenuItem("Delete, and detach its copies", nullptr, false, is_own)) {
        frame.later_in_tab([name](Tab& tab) {
            tab.edit("Delete prefab", [&](Level& level) { editor::remove_prefab(level, name); });
        });
    }
}

void prefab_button(LevelFrame& frame, const Prefab& prefab, bool is_own, float side) {
    const editor::Brush& brush = frame.editor.brush;
    ImGui::PushID((prefab.name + prefab.id).c_str());
    if (toggle_button("##prefab", brush.tool == editor::Tool::prefab && brush.prefab_id == prefab.id,
                      {side, side})) {
        frame.later([name = prefab.name, id = prefab.id](LevelEditor& edited) {
            edited.tab()->finish_gesture();
            edited.brush.tool = editor::Tool::prefab;
            edited.brush.prefab = name;
            edited.brush.prefab_id = id;
        });
    }
    tooltip(prefab.name + (is_own ? "" : ", from the pack"),
            "Click, then click on the canvas; right-click for more");
    if (ImGui::IsItemVisible()) draw_thumbnail(frame, prefab, last_item_area());
    if (ImGui::BeginPopupContextItem("menu")) {
        draw_prefab_menu(frame, prefab.name, is_own);
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

void draw_prefab_palette(LevelFrame& frame) {
    constexpr std::size_t across = 4;
    const std::vector<Prefab>& own = frame.tab().level().prefabs;
    std::vector<const Prefab*> offered(own.size());
    std::ranges::transform(own, offered.begin(), [](const Prefab& prefab) { return &prefab; });
    for (const Prefab& shared :
         frame.editor.pack ? frame.editor.pack->prefabs() : std::span<const Prefab>()) {
        if (find_version_of(own, shared) == nullptr) offered.push_back(&shared);
    }
    if (offered.empty()) return;
    section("Prefabs");
    const float gap = px(4);
    const float full_side = (ImGui::GetContentRegionAvail().x - (across - 1) * gap) / across;
    const float height =
        offered.size() > across ? 2 * full_side + ImGui::GetStyle().ItemSpacing.y : full_side;
    if (ImGui::BeginChild("prefabs", {0, height + 1})) {
        const float side = (ImGui::GetContentRegionAvail().x - (across - 1) * gap) / across;
        for (std::size_t i = 0; i < offered.size(); ++i) {
            if (i % across != 0) ImGui::SameLine(0, gap);
            prefab_button(frame, *offered[i], i < own.size(), side);
        }
    }
    ImGui::EndChild();
}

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
    } else if (tool == Tool::note) {
        sketch.text({}, "Aa", theme::note, sketch.points(16));
    } else {
        editor::Brush brush(tool);
        if (tool == Tool::wall) brush.set_mode(DrawMode::box);
        Object stamp = brush.stamp();
        if (std::holds_alternative<SegmentShape>(stamp.shape)) stamp.angle = -40;
        if (tool == Tool::glass) stamp.shape = PathShape{{{0, -40}, {44, 36}, {-44, 36}}, true};
        const Vec2 size = bounds_of(stamp).size();
        Sketch icon = sketch.inset(
            {}, {}, stamp.is<Light>() ? 1.5 : (tool == Tool::cloud ? 104 : 76) / std::max(size.x, size.y));
        draw_object(icon, stamp);
    }
}

void tool_button(LevelFrame& frame, Tool tool, ImVec2 size, bool captioned) {
    const Action& action = frame.shell.actions.of(ActionId::tool, static_cast<std::size_t>(tool));
    ImGui::PushID(static_cast<int>(tool));
    if (toggle_button("##tool", action.checked(), size)) frame.later(action);
    tooltip(captioned ? action.help : action.label + ": " + action.help, action.shortcut());
    ImGui::PopID();
    const Bounds area = last_item_area();
    const Vec2 icon_centre = captioned ? Vec2{area.centre().x, area.min.y + px(20)} : area.centre();
    picture(Bounds{icon_centre, icon_centre}.grown(px(captioned ? 18 : 14)), Bounds{{}, {}}.grown(58), 1,
            [&](Sketch& sketch) { draw_tool_icon(sketch, tool); });
    const Vec2 caption{area.centre().x - ImGui::CalcTextSize(action.label.c_str()).x / 2,
                       area.max.y - px(19)};
    if (captioned) text_at(to_imgui(caption), static_cast<float>(area.max.x), action.label);
}

// The brushes are other ways to make walls, so they show while any of those is in hand.
void draw_ground_tools(LevelFrame& frame, float width, float gap) {
    const editor::Brush& brush = frame.editor.brush;
    for (const auto& [tool, label] : {std::pair{Tool::terrain, "Brush"}, {Tool::cells, "Cells"}}) {
        const Action& action = frame.shell.actions.of(ActionId::tool, static_cast<std::size_t>(tool));
        if (toggle_button(label, brush.tool == tool, {width, 0})) frame.later(action);
        tooltip(action.help, action.shortcut());
        ImGui::SameLine(0, gap);
    }
    action_button(frame, ActionId::eraser, "Erase", {width, 0});
    if (brush.tool != Tool::terrain) return;
    auto size = static_cast<float>(2 * brush.radius);
    // The number stands beside the slider, where the knob cannot get behind it.
    ImGui::AlignTextToFramePadding();
    ImGui::Text("Size %.0f", 2 * brush.radius);
    ImGui::SameLine(0, gap + ImGui::CalcTextSize("Size 000").x - ImGui::GetItemRectSize().x);
    ImGui::SetNextItemWidth(-FLT_MIN);
    for (const ImGuiCol grab : {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive})
        ImGui::PushStyleColor(grab, packed(chosen_color));
    if (ImGui::SliderFloat("##size", &size, 8, 400, "##%.0f",
                           ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp))
        frame.later([size](LevelEditor& edited) { edited.brush.radius = size / 2; });
    ImGui::PopStyleColor(2);
}

}  // namespace

void draw_palette(LevelFrame& frame) {
    using enum ActionId;
    const float gap = px(4);
    const float room = ImGui::GetContentRegionAvail().x;
    const bool is_narrow = room < px(125);
    const std::size_t small_across = is_narrow ? 4 : 6;
    for (std::size_t i = 0; i < editor::palette_tool_count; ++i) {
        const bool main = i < editor::main_tool_count;
        const std::size_t count = main ? 3 : small_across;
        const auto across = static_cast<float>(count);
        if ((main ? i : i - editor::main_tool_count) % count != 0) ImGui::SameLine(0, gap);
        const bool captioned = main && !is_narrow;
        tool_button(frame, static_cast<Tool>(i),
                    {(room - (across - 1) * gap) / across, px(captioned ? 56 : 34)}, captioned);
    }
    const editor::Brush& brush = frame.editor.brush;
    const float width = (room - 2 * gap) / 3;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, px(4)));
    for (const ActionId mode : {line_mode, chain_mode, box_mode, polygon_mode, circle_mode, arc_mode}) {
        if (!brush.has_modes()) break;
        if (mode != line_mode && mode != polygon_mode) ImGui::SameLine(0, gap);
        action_button(frame, mode, nullptr, {width, 0});
    }
    if (brush.tool == Tool::wall || brush.paints_ground()) draw_ground_tools(frame, width, gap);
    ImGui::PopStyleVar();
    draw_prefab_palette(frame);
}

}  // namespace moonbeam::ui
