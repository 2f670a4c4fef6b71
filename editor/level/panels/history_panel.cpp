#include "editor/level/file_history.hpp"
#include "editor/level/files/file_changes.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/panels/panels.hpp"

namespace moonbeam::ui {
namespace {

void draw_file_history(LevelFrame& frame) {
    const std::vector<editor::FileHistory::Entry>& entries = frame.editor.file_history().entries();
    visible_rows(entries.size(), ImGui::GetFrameHeightWithSpacing(), {}, [&](std::size_t i) {
        const std::size_t index = entries.size() - 1 - i;
        const editor::FileHistory::Entry& entry = entries[index];
        const std::string words = entry.step.label + ": " + editor::file_names_text(entry.step.files());
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::Button(entry.is_undone ? "Redo" : "Undo", {px(56), 0}))
            frame.later([index](LevelEditor& edited) { turn_file_step(edited, index); });
        ImGui::PopID();
        tooltip(words);
        ImGui::SameLine();
        text(words, entry.is_undone ? theme::text_dim : theme::text);
    });
}

}  // namespace

void draw_history(LevelFrame& frame) {
    const editor::Document& document = frame.tab().document();
    ImGui::NewLine();
    const bool shows_files = !frame.editor.file_history().entries().empty();
    constexpr float share_of_edits = 0.35F;
    if (ImGui::BeginChild("history",
                          {shows_files ? share_of_edits * ImGui::GetContentRegionAvail().x : 0, 0})) {
        // The newest step is at the top, where it stays in sight.
        const std::size_t count = document.steps().size();
        visible_rows(count + 1, ImGui::GetTextLineHeightWithSpacing(), {}, [&](std::size_t i) {
            const std::size_t position = count - i;
            const std::string_view label =
                position == 0 ? std::string_view("As opened") : document.steps()[position - 1].label;
            if (row(static_cast<int>(position), label, position == document.position(),
                    position > document.position() ? theme::text_dim : theme::text)) {
                frame.later_in_tab([position](Tab& tab) { tab.go_to(position); });
            }
        });
    }
    ImGui::EndChild();
    if (!shows_files) return;
    ImGui::SameLine();
    if (ImGui::BeginChild("files")) draw_file_history(frame);
    ImGui::EndChild();
}

}  // namespace moonbeam::ui
