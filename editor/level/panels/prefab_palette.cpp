#include "core/draw/object_art.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/files/pack_files.hpp"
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

}  // namespace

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

}  // namespace moonbeam::ui
