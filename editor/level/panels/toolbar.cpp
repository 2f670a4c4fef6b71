#include "core/level/count_of.hpp"
#include "editor/level/derived/advisor.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/level/view/verdicts.hpp"

namespace moonbeam::ui {
namespace {

void move_to_right_end(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowContentRegionMax().x - width));
}

void main_button(LevelFrame& frame, ActionId id, const char* label, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, packed(rgb(0x1F6B55)));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(rgb(0x2A8A6E)));
    action_button(frame, id, label, {width, 0});
    ImGui::PopStyleColor(2);
}

void draw_play_toolbar(LevelFrame& frame) {
    action_button(frame, ActionId::undo);
    ImGui::SameLine();
    action_button(frame, ActionId::redo);
    ImGui::SameLine();
    action_button(frame, ActionId::restart);
    ImGui::SameLine();
    action_button(frame, ActionId::hint);
    ImGui::SameLine(0, px(16));
    const PlaySession& session = frame.tab().playtest->session();
    const std::optional<std::vector<Move>>& win = session.winning_moves();
    const bool won = win.has_value();
    const float buttons = px(won ? 286 : 130);
    std::string words = win ? editor::playtest_win_text(frame.tab().level(), *win)
                            : "Playtest: nothing here changes the level.";
    if (const Game& game = session.game(); game.deadline() && !won) {
        const Tick seconds =
            (game.deadline().value_or(0) - game.tick() + ticks_per_second - 1) / ticks_per_second;
        words = std::to_string(seconds) + " s left. " + words;
    }
    const ImVec2 place = ImGui::GetCursorScreenPos();
    text_at({place.x, place.y + ImGui::GetStyle().FramePadding.y},
            place.x + ImGui::GetContentRegionAvail().x - buttons - px(8), words,
            won ? theme::warm : theme::text_dim);
    ImGui::Dummy(
        {std::max(0.0F, ImGui::GetContentRegionAvail().x - buttons - px(16)), ImGui::GetFrameHeight()});
    if (won) tooltip(words);  // A narrow window cuts them off.
    move_to_right_end(buttons);
    if (won) {
        main_button(frame, ActionId::store_solution, nullptr, px(150));
        ImGui::SameLine();
    }
    action_button(frame, ActionId::playtest, "Back to editing", {px(130), 0});
}

void draw_solver_button(LevelFrame& frame, float width, bool has_title) {
    const editor::Advice* advice = frame.editor.advisor().advice_for(frame.tab().edited());
    std::string label = "Solver";
    Rgba color = theme::text;
    if (advice != nullptr && advice->health) {
        const Health& health = *advice->health;
        // "Not proved" would read as a verdict while the proof is still under way.
        const bool is_early = health.is_sound() && is_proving(frame.editor, frame.tab());
        label = (has_title ? "Solver: " : "") + (is_early ? "proving…" : health.headline());
        color = color_of(health);
        // A level with an error, such as a stored solution that loses, must not look finished.
        if (const std::size_t errors = editor::LevelProblems(frame.editor).errors();
            errors > 0 && health.is_sound()) {
            label = count_of(errors, "error");
            color = theme::error;
        }
    }
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    action_button(frame, ActionId::solver, (label + "###solver").c_str(), {width, 0});
    ImGui::PopStyleColor();
}

}  // namespace

void draw_toolbar(LevelFrame& frame) {
    if (frame.tab().playtest) return draw_play_toolbar(frame);
    const Action& show_solved = frame.action(ActionId::show_solved);
    if (toggle_button("Start", !frame.tab().edited().show_solved) && frame.tab().edited().show_solved)
        frame.later(show_solved);
    tooltip("Look at and edit the level as a player finds it", show_solved.shortcut());
    ImGui::SameLine(0, px(2));
    if (toggle_button("Solved", frame.tab().edited().show_solved) && !frame.tab().edited().show_solved)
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
    const bool has_make_puzzle = ImGui::GetWindowWidth() > px(470);  // The Puzzle menu has it too.
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float solver_width = px(roomy ? 180 : 120);
    const float puzzle_width = px(106);
    const float play_width = px(has_make_puzzle ? 90 : 70);
    move_to_right_end(solver_width + gap + (has_make_puzzle ? puzzle_width + gap : 0) + play_width);
    draw_solver_button(frame, solver_width, roomy);
    ImGui::SameLine();
    if (has_make_puzzle) {
        action_button(frame, ActionId::make_puzzle, nullptr, {puzzle_width, 0});
        ImGui::SameLine();
    }
    main_button(frame, ActionId::playtest, nullptr, play_width);
}

}  // namespace moonbeam::ui
