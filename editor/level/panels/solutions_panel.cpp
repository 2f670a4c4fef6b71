#include <fmt/core.h>

#include "core/level/intent.hpp"
#include "editor/level/commands/offers.hpp"
#include "editor/level/derived/advisor.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/shell/panels/property_rows.hpp"

namespace moonbeam::ui {
namespace {

// Pieces that are alike may have changed places.
bool has_same_light(const Win& one, const Win& other) {
    return std::is_permutation(
        one.legs.begin(), one.legs.end(), other.legs.begin(), other.legs.end(),
        [](const Leg& a, const Leg& b) { return touches(a.from, b.from) && touches(a.to, b.to); });
}

void turn_to_solution(LevelFrame& frame, std::optional<std::size_t> number) {
    frame.later([number](LevelEditor& edited) { show_solution(edited, number); });
}

void draw_pager(LevelFrame& frame, std::size_t shown, std::size_t count) {
    if (ImGui::ArrowButton("##previous solution", ImGuiDir_Left))
        turn_to_solution(frame, (shown + count - 1) % count);
    ImGui::SameLine();
    if (ImGui::ArrowButton("##next solution", ImGuiDir_Right)) turn_to_solution(frame, (shown + 1) % count);
    ImGui::SameLine();
    text(fmt::format("{} of {}", shown + 1, count));
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - px(56));
    if (ImGui::Button("Hide", {-FLT_MIN, 0})) turn_to_solution(frame, std::nullopt);
}

}  // namespace

void draw_solutions(LevelFrame& frame, const editor::Advice& advice) {
    if (!advice.solutions) return;
    section("Solutions");
    wrapped_text(solutions_text(*advice.solutions));
    const std::size_t count = advice.solutions->found.size();
    const std::optional<std::size_t> shown = frame.editor.advisor().shown_solution;
    if (count < 2) return;
    if (advice.is_proved && !has_intent(advice.puzzle->level()))
        wrapped_text("They put the pieces in other places along the same route.", theme::text_dim);
    if (!shown) {
        if (ImGui::Button("Page through them", {-FLT_MIN, 0})) turn_to_solution(frame, 0);
        return tooltip("Show each on the canvas");
    }
    draw_pager(frame, *shown, count);
    const editor::RouteCard* card = frame.editor.advisor().solution_for(frame.tab().edited());
    if (card == nullptr) return;
    if (ImGui::Button("Play##solution")) frame.later(editor::watch_shown_solution);
    tooltip("Watch this win on the canvas");
    ImGui::SameLine();
    if (advice.intended_is_stored && has_same_light(card->win, *advice.intended)) {
        text("This is the stored one.", theme::player);
    } else if (ImGui::Button("Store as the solution", {-FLT_MIN, 0})) {
        frame.later(editor::store_shown_solution);
    }
    wrapped_text("It moves " + win_text(*advice.puzzle, card->win));
    if (!card->remarks.empty()) wrapped_text(card->remarks);
}

}  // namespace moonbeam::ui
