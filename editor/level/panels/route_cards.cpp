#include "core/draw/scene_art.hpp"
#include "core/io/text.hpp"
#include "editor/level/commands/advice_commands.hpp"
#include "editor/level/panels/panels.hpp"

namespace moonbeam::ui {
namespace {

using editor::Advice;

void draw_card(Frame& frame, const Advice& advice, std::size_t index, float width) {
    const editor::RouteCard& card = advice.cards[index];
    const Vec2 size = card.posed.size;
    const float picture_height = std::clamp(width * static_cast<float>(size.y / size.x), px(50), width);
    const bool is_chosen = index == frame.editor.advisor.chosen_card;
    if (toggle_button("##card", is_chosen, {width, picture_height + px(22)}))
        frame.later([index](Editor& edited) {
            edited.advisor.chosen_card = index;
            edited.tab()->canvas.stop_replay();
        });
    const Bounds area = last_item_area();
    ImGui::SetItemAllowOverlap();
    if (!ImGui::IsItemVisible()) return;
    picture(Bounds{area.min, {area.max.x, area.min.y + picture_height}}.grown(-px(2)), card.posed.bounds(),
            0.45, [&](Sketch& sketch) { draw_scene(sketch, card.posed, card.trace, {.most_legs = 500}); });
    const float button_width = px(42);
    const ImVec2 corner = to_imgui(area.max - Vec2{button_width, px(21)});
    text_at(to_imgui({area.min.x + px(4), area.max.y - px(19)}), corner.x,
            card.win.is_too_fine() ? "too fine" : count_of(card.win.moves.size(), "piece"));
    ImGui::SetCursorScreenPos({corner.x, corner.y + px(2)});
    if (ImGui::SmallButton("Play")) frame.later([index](Editor& edited) { watch_route(edited, index); });
    tooltip("Watch this win on the canvas");
}

void draw_chosen(Frame& frame, const Advice& advice, std::size_t chosen) {
    const editor::RouteCard& card = advice.cards[chosen];
    for (const Way& way : card.win.route) wrapped_text(route_text(*advice.puzzle, {way}), theme::guide);
    if (!card.remarks.empty()) wrapped_text(card.remarks);
    if (advice.intended_is_stored) return;
    if (ImGui::Button("This one is meant", {-FLT_MIN, 0}))
        frame.later([chosen](Editor& edited) { mean_route(edited, chosen); });
    tooltip("Make this win the stored solution");
}

}  // namespace

void draw_route_cards(Frame& frame, const Advice& advice) {
    if (advice.cards.empty()) return;
    section(advice.has_open_choice() ? "Which route is meant?" : "Shortcuts");
    const std::size_t chosen = std::min(frame.editor.advisor.chosen_card, advice.cards.size() - 1);
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    for (std::size_t i = 0; i < advice.cards.size(); ++i) {
        if (i % 2 == 1) ImGui::SameLine();
        ImGui::PushID(static_cast<int>(i));
        ImGui::BeginGroup();
        draw_card(frame, advice, i, width);
        ImGui::EndGroup();
        ImGui::PopID();
        // The words go right under the row of the chosen card.
        if (i == std::min(chosen | 1U, advice.cards.size() - 1)) draw_chosen(frame, advice, chosen);
    }
    if (!advice.has_open_choice())
        wrapped_text("If these wins are fair, state in the inspector what every win must do.",
                     theme::text_dim);
}

}  // namespace moonbeam::ui
