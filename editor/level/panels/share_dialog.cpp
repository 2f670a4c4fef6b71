#include "core/draw/scene_art.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/pack/open_pack.hpp"
#include "editor/level/pack/share_preview.hpp"
#include "editor/level/panels/panels.hpp"

namespace moonbeam::ui {
namespace {

using editor::LevelUpdate;

void draw_update_picture(const LevelFrame& frame, const LevelUpdate& update, const Still& still,
                         const char* caption, float width) {
    constexpr double detail = 0.35;
    ImGui::BeginGroup();
    text(caption);
    ImGui::Dummy({width, width * 9 / 16});
    const Bounds area = last_item_area();
    ImGui::EndGroup();
    if (!ImGui::IsItemVisible()) return;
    picture(area, still.level.bounds(), detail, [&](Sketch& plain) {
        Sketch sketch = plain.with(frame.editor.pictures())
                            .with(frame.editor.pack ? frame.editor.pack->pack().theme : ThemeChoice{});
        draw_scene(sketch, still.level, still.trace);
        for (const Bounds& place : update.places)
            sketch.stroke(place.grown(sketch.points(6)), theme::guide, sketch.points(2.5));
    });
}

void draw_level_update(LevelFrame& frame, const std::shared_ptr<editor::SharePreview>& preview,
                       std::size_t index) {
    const LevelUpdate& update = preview->updates[index];
    const float width = std::floor(ImGui::GetContentRegionAvail().x / 4);
    draw_update_picture(frame, update, update.before, "Now", width);
    ImGui::SameLine();
    draw_update_picture(frame, update, update.after, "Updated", width);
    ImGui::SameLine(0, px(12));
    ImGui::BeginGroup();
    if (bool chosen = update.is_chosen; ImGui::Checkbox("##chosen", &chosen))
        frame.later([preview, index, chosen](Shell&) { preview->updates[index].is_chosen = chosen; });
    ImGui::SameLine();
    text(update.file.filename().string());
    tooltip(update.file.string());
    for (const std::string& risk : update.risks) wrapped_text(risk, theme::warning);
    for (const std::string& change : update.changes) wrapped_text(change, theme::text_dim);
    if (update.open) wrapped_text("It is open, so it changes in its tab, for you to save.", theme::text_dim);
    ImGui::EndGroup();
}

}  // namespace

void draw_share_preview(LevelFrame& frame, const std::shared_ptr<editor::SharePreview>& preview) {
    for (std::size_t i = 0; i < preview->updates.size(); ++i) {
        ImGui::Separator();
        ImGui::PushID(static_cast<int>(i));
        draw_level_update(frame, preview, i);
        ImGui::PopID();
    }
    if (!preview->left_alone.empty()) ImGui::Separator();
    for (const std::string& why : preview->left_alone) wrapped_text(why, theme::text_dim);
}

}  // namespace moonbeam::ui
