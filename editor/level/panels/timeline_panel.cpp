#include <fmt/core.h>

#include "editor/level/panels/panels.hpp"
#include "editor/shell/panels/layout.hpp"
#include "editor/toolkit/plot.hpp"

namespace moonbeam::ui {
namespace {

// Over the slider: a band where a piece was being moved, and a line for each hint, each note and the win.
void draw_play_marks(const Tab& tab, const Bounds& slider) {
    SliderMarks marks(slider, static_cast<double>(tab.canvas.timeline_end()));
    for (const Move& move : tab.canvas.replay()->moves)
        marks.low(static_cast<double>(move.tick), theme::text_dim);
    const KeptPlay* kept = tab.watched_play();
    if (kept == nullptr) return;
    for (const Tick hint : kept->play.hints) marks.tall(static_cast<double>(hint), theme::warm);
    for (const PinnedNote& note : kept->play.notes) marks.tall(static_cast<double>(note.tick), theme::guide);
    if (kept->won_at) marks.tall(static_cast<double>(*kept->won_at), theme::player);
    tooltip("Grey marks are moves, yellow ones hints, pink ones notes, and the green one is the win");
}

void draw_step_controls(LevelFrame& frame) {
    constexpr std::array buttons{RowButton{ActionId::new_step, nullptr, 10}, RowButton{ActionId::remove_step},
                                 RowButton{ActionId::playtest_from_here, "Play here", 10}};
    action_row(frame, buttons);
    ImGui::SetCursorPosY(px(static_cast<float>(timeline_height)));
    draw_step_track(frame);
}

}  // namespace

void draw_timeline(LevelFrame& frame) {
    const Tab& tab = frame.tab();
    ImGui::SetCursorPosY(px(4));
    action_button(frame, ActionId::run_timeline, tab.canvas.playhead.running ? "Pause###run" : "Run###run",
                  {px(60), 0});
    ImGui::SameLine(0, px(2));
    action_button(frame, ActionId::rewind, "«");
    ImGui::SameLine(0, px(2));
    action_button(frame, ActionId::step_back, "–1");
    ImGui::SameLine(0, px(2));
    action_button(frame, ActionId::step_on, "+1");
    ImGui::SameLine(0, px(2));
    if (const std::optional<double> speed = choose_speed(tab.canvas.playhead.speed, editor::timeline_speeds))
        frame.later_in_tab([speed](Tab& played) { played.canvas.playhead.speed = *speed; });
    tooltip("The speed", "Shift+[ and Shift+]");
    if (tab.canvas.step_lanes()) return draw_step_controls(frame);
    ImGui::SameLine();
    int tick = static_cast<int>(tab.canvas.playhead.tick);
    const bool shows_time = ImGui::GetWindowWidth() > px(520);
    ImGui::SetNextItemWidth(-px(shows_time ? 215 : 84));
    if (ImGui::SliderInt("##tick", &tick, 0, static_cast<int>(tab.canvas.timeline_end()), "",
                         ImGuiSliderFlags_NoInput)) {
        frame.later_in_tab([tick](Tab& scrubbed) {
            scrubbed.canvas.playhead.tick = tick;
            scrubbed.canvas.playhead.running = false;
        });
    }
    if (tab.canvas.replay() != nullptr) draw_play_marks(tab, last_item_area());
    ImGui::SameLine();
    action_button(frame, ActionId::playtest_from_here, "Play here");
    if (!shows_time) return;
    ImGui::SameLine();
    text(fmt::format("{:.2f} s, tick {}", static_cast<double>(tab.canvas.playhead.tick) / ticks_per_second,
                     tab.canvas.playhead.tick),
         theme::text_dim);
}

}  // namespace moonbeam::ui
