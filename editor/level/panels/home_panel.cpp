#include "core/draw/scene_art.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/panels/panels.hpp"

namespace moonbeam::ui {
namespace {

void draw_sample_card(LevelFrame& frame, const Level& sample, float width) {
    ImGui::PushID(sample.id.c_str());
    const float picture_height = width * 9 / 16;
    if (ImGui::Button("##sample", {width, picture_height + px(30)}))
        frame.later([&sample](LevelEditor& edited) { open_sample(edited, sample); });
    ImGui::PopID();
    const Bounds card = last_item_area();
    picture({card.min, {card.max.x, card.min.y + picture_height}}, sample.bounds(), 0.45,
            [&](Sketch& sketch) {
                const Still still = still_of(sample);
                draw_scene(sketch, still.level, still.trace);
            });
    text_at(to_imgui({card.min.x + px(10), card.max.y - px(23)}), static_cast<float>(card.max.x),
            sample.name);
}

}  // namespace

void draw_home(LevelFrame frame) {
    const float width = std::min(px(840), ImGui::GetContentRegionAvail().x);
    ImGui::SetCursorPos({(ImGui::GetWindowWidth() - width) / 2, px(32)});
    ImGui::BeginGroup();
    heading("Moonbeam");
    text("Steer a beam with mirrors, past walls, onto a house. Or debug your own game's collisions.",
         theme::text_dim);
    ImGui::Dummy({0, px(6)});
    for (const ActionId id :
         {ActionId::new_level, ActionId::open, ActionId::generate, ActionId::open_capture, ActionId::help}) {
        if (ImGui::GetContentRegionAvail().x < px(140)) ImGui::NewLine();
        action_button(frame, id, nullptr, {px(140), px(34)});
        ImGui::SameLine();
    }
    ImGui::Dummy({0, px(48)});

    text("Samples", theme::accent);
    const std::vector<Level>& samples = editor::sample_levels();
    const float gap = px(12);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (i % 3 != 0) {
            ImGui::SameLine(0, gap);
        } else {
            ImGui::Spacing();
        }
        draw_sample_card(frame, samples[i], (width - 2 * gap) / 3);
    }

    const std::vector<std::string>& recent = frame.shell.settings.recent_files;
    if (!recent.empty()) {
        ImGui::Dummy({0, px(8)});
        text("Recent files", theme::accent);
        ImGui::BeginChild("recent",
                          {width, ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(recent.size())});
        for (std::size_t i = 0; i < recent.size(); ++i) {
            if (row(static_cast<int>(i), recent[i], false))
                frame.later([file = recent[i]](Shell& shell) {
                    shell.open_files(std::array{std::filesystem::path(file)});
                });
        }
        ImGui::EndChild();
    }
    ImGui::EndGroup();
}

}  // namespace moonbeam::ui
