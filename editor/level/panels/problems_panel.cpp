#include <fmt/core.h>

#include "editor/level/panels/panels.hpp"
#include "editor/level/view/verdicts.hpp"

namespace moonbeam::ui {
namespace {

void draw_problem(LevelFrame& frame, const Problem& problem, bool wrapped) {
    ImGui::TableNextRow(0, ImGui::GetFrameHeightWithSpacing());
    ImGui::TableNextColumn();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
    if (row(0, name_of(problem.severity), false,
            problem.severity == Severity::error ? theme::error : theme::warning)) {
        frame.later_in_tab([id = problem.object, where = problem.where](Tab& tab) {
            tab.select_id(id);
            if (where) tab.canvas.reveal(*where);
        });
    }
    const std::string words =
        problem.object.empty() ? problem.message : problem.object + ": " + problem.message;
    if (ImGui::IsItemHovered()) frame.marked_spot = problem.where;
    if (!wrapped) tooltip(words);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    if (wrapped) {
        wrapped_text(words);
    } else {
        text(words);
    }
    // In a narrow panel, a button beside the words would leave them no room.
    if (!wrapped || ImGui::GetWindowWidth() > px(400)) ImGui::TableNextColumn();
    if (problem.fix && ImGui::Button(problem.fix->label.c_str())) {
        frame.later_in_tab(
            [fix = *problem.fix, found_in = frame.tab().document().committed_revision()](Tab& tab) {
                tab.finish_gesture();
                if (tab.document().committed_revision() == found_in) tab.edit(fix.label, fix.apply);
            });
    }
}

}  // namespace

void draw_problems(LevelFrame& frame) {
    const editor::LevelProblems problems(frame.editor);
    const std::size_t count = problems.size();
    ImGui::NewLine();
    if (const std::optional<double> progress = frame.tab().canvas.derived().checker().progress())
        text(fmt::format("Checking… {:.0f}%", 100 * *progress), theme::text_dim);
    else if (count == 0)
        wrapped_text(problems.text_for_none(), theme::text_dim);
    if (count == 0) return;
    if (!ImGui::BeginTable("problems", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) return;
    ImGui::TableSetupColumn("severity", ImGuiTableColumnFlags_WidthFixed, px(58));
    ImGui::TableSetupColumn("message", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("fix", ImGuiTableColumnFlags_WidthFixed);
    // Rows of differing heights cannot be skipped unseen, so only a short list wraps its text.
    const bool wrapped = count <= 100;
    const auto draw_row = [&](std::size_t i) {
        ImGui::PushID(static_cast<int>(i));
        draw_problem(frame, problems[i], wrapped);
        ImGui::PopID();
    };
    // During a gesture they are those of the level before it.
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, frame.tab().document().previewing() ? 0.35F : 1);
    for (std::size_t i = 0; wrapped && i < count; ++i) draw_row(i);
    if (!wrapped) visible_rows(count, ImGui::GetFrameHeightWithSpacing(), {}, draw_row);
    ImGui::PopStyleVar();
    ImGui::EndTable();
}

}  // namespace moonbeam::ui
