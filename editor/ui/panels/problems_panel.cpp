#include "editor/ui/panels/panels.hpp"

namespace moonbeam::ui {
namespace {

void draw_problem(Frame& frame, const Problem& problem) {
    ImGui::TableNextRow(0, ImGui::GetFrameHeightWithSpacing());
    ImGui::TableNextColumn();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
    if (row(0, name_of(problem.severity), false,
            problem.severity == Severity::error ? theme::error : theme::warning)) {
        frame.later_in_tab([id = problem.object, where = problem.where](Tab& tab) {
            tab.select_id(id);
            if (where) tab.reveal(*where);
        });
    }
    const std::string words =
        problem.object.empty() ? problem.message : problem.object + ": " + problem.message;
    if (ImGui::IsItemHovered()) frame.marked_spot = problem.where;
    tooltip(words);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    text(words);
    ImGui::TableNextColumn();
    if (problem.fix && ImGui::Button(problem.fix->label.c_str(), {-FLT_MIN, 0})) {
        frame.later_in_tab(
            [fix = *problem.fix, found_in = frame.tab().document().committed_revision()](Tab& tab) {
                if (tab.document().committed_revision() == found_in) tab.edit(fix.label, fix.apply);
            });
    }
}

}  // namespace

void draw_problems(Frame& frame) {
    const std::vector<Problem>& problems = frame.tab().problems();
    const std::vector<FileError>& warnings = frame.tab().file.warnings;
    ImGui::NewLine();
    if (problems.empty() && warnings.empty()) return text("No problems found.", theme::text_dim);
    if (!ImGui::BeginTable("problems", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) return;
    ImGui::TableSetupColumn("severity", ImGuiTableColumnFlags_WidthFixed, px(58));
    ImGui::TableSetupColumn("message", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("fix", ImGuiTableColumnFlags_WidthFixed, px(150));
    visible_rows(problems.size() + warnings.size(), ImGui::GetFrameHeightWithSpacing(), {},
                 [&](std::size_t i) {
                     ImGui::PushID(static_cast<int>(i));
                     if (i < problems.size()) {
                         draw_problem(frame, problems[i]);
                     } else {
                         const FileError& warning = warnings[i - problems.size()];
                         draw_problem(frame, {Severity::warning, warning.object,
                                              FileError{warning.cause, warning.line}.detail()});
                     }
                     ImGui::PopID();
                 });
    ImGui::EndTable();
}

}  // namespace moonbeam::ui
