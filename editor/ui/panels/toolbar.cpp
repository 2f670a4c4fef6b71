#include "editor/ui/panels/panels.hpp"

namespace moonbeam::ui {
namespace {

void move_to_right_end(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowContentRegionMax().x - width));
}

void main_button(Frame& frame, ActionId id, const char* label, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, packed(rgb(0x1F6B55)));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(rgb(0x2A8A6E)));
    action_button(frame, id, label, {width, 0});
    ImGui::PopStyleColor(2);
}

void draw_play_toolbar(Frame& frame) {
    action_button(frame, ActionId::undo);
    ImGui::SameLine();
    action_button(frame, ActionId::redo);
    ImGui::SameLine();
    action_button(frame, ActionId::restart);
    ImGui::SameLine();
    action_button(frame, ActionId::hint);
    ImGui::SameLine(0, px(16));
    const bool won = frame.tab().playtest->session().winning_moves().has_value();
    text(won ? "Solved: every house is full." : "Playtest: nothing here changes the level.",
         won ? theme::warm : theme::text_dim);
    if (const Game& game = frame.tab().playtest->session().game(); game.deadline() && !won) {
        ImGui::SameLine(0, px(16));
        text(std::to_string((game.deadline().value_or(0) - game.tick() + ticks_per_second - 1) /
                            ticks_per_second) +
             " s left");
    }
    move_to_right_end(px(won ? 286 : 130));
    if (won) {
        main_button(frame, ActionId::store_solution, nullptr, px(150));
        ImGui::SameLine();
    }
    action_button(frame, ActionId::playtest, "Back to editing", {px(130), 0});
}

}  // namespace

void draw_toolbar(Frame& frame) {
    if (frame.tab().playtest) return draw_play_toolbar(frame);
    const Action& show_solved = action_of(ActionId::show_solved);
    if (toggle_button("Start", !frame.tab().show_solved) && frame.tab().show_solved) frame.later(show_solved);
    tooltip("Look at and edit the level as a player finds it", show_solved.shortcut());
    ImGui::SameLine(0, px(2));
    if (toggle_button("Solved", frame.tab().show_solved) && !frame.tab().show_solved)
        frame.later(show_solved);
    tooltip("Look at and edit the stored solution", show_solved.shortcut());
    if (ImGui::GetWindowWidth() > px(630)) {  // Otherwise the View menu must do.
        ImGui::SameLine(0, px(16));
        action_button(frame, ActionId::snap);
        ImGui::SameLine(0, px(2));
        action_button(frame, ActionId::grid);
        ImGui::SameLine(0, px(2));
        action_button(frame, ActionId::fit_level, "Fit");
    }
    const bool roomy = ImGui::GetWindowWidth() > px(690);
    move_to_right_end(px(roomy ? 388 : 328));
    const editor::Advice* advice = frame.editor.advisor.advice_for(frame.tab());
    const std::optional<Health> health = advice != nullptr ? advice->health : std::nullopt;
    ImGui::PushStyleColor(ImGuiCol_Text, packed(health ? color_of(*health) : theme::text));
    // "Not proved" would read as a verdict while the proof is still under way.
    const bool is_proving = health && health->is_sound() && health->verdict == ShortcutVerdict::unproved &&
                            frame.editor.advisor.progress_for(frame.tab());
    const std::string label =
        !health ? "Solver" : (roomy ? "Solver: " : "") + (is_proving ? "proving…" : health->headline());
    action_button(frame, ActionId::solver, (label + "###solver").c_str(), {px(roomy ? 180 : 120), 0});
    ImGui::PopStyleColor();
    ImGui::SameLine();
    action_button(frame, ActionId::make_puzzle, nullptr, {px(106), 0});
    ImGui::SameLine();
    main_button(frame, ActionId::playtest, nullptr, px(90));
}

}  // namespace moonbeam::ui
