#include <fmt/core.h>

#include "core/report/report_words.hpp"
#include "editor/ui/panels/panels.hpp"

namespace moonbeam::ui {
namespace {

std::string speed_text(double speed) {
    return speed < 1 ? fmt::format("1/{}", 1 / speed) : fmt::format("{}×", speed);
}

void draw_speed_chooser(Frame& frame) {
    const double present = frame.tab().playhead.speed;
    ImGui::SetNextItemWidth(px(46));
    if (!ImGui::BeginCombo("##speed", speed_text(present).c_str(),
                           ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge))
        return tooltip("The speed", "Shift+[ and Shift+]");
    for (const double speed : editor::timeline_speeds) {
        if (ImGui::Selectable(speed_text(speed).c_str(), speed == present))
            frame.later_in_tab([speed](Tab& tab) { tab.playhead.speed = speed; });
    }
    ImGui::EndCombo();
}

// Over the slider: a band where a piece was being moved, and a line for each hint, each note and the win.
void draw_play_marks(const Tab& tab, const Bounds& slider) {
    const Bounds track = slider.grown(-px(2));
    const double inset = ImGui::GetStyle().GrabMinSize / 2;
    const auto place_of = [&](Tick tick) {
        const double share = std::min(
            1.0, static_cast<double>(tick) / static_cast<double>(std::max<Tick>(1, tab.timeline_end())));
        return std::round(track.min.x + inset + (track.size().x - 2 * inset) * share);
    };
    const auto mark = [&](double left, double top, Rgba color) {
        ImGui::GetWindowDrawList()->AddRectFilled(to_imgui({left - px(1), top}),
                                                  to_imgui({left + px(1), track.max.y}), packed(color));
    };
    double last = -infinity;
    for (const Move& move : tab.replay()->moves) {
        if (const double place = place_of(move.tick); place != std::exchange(last, place))
            mark(place, track.max.y - px(6), theme::text_dim);
    }
    const KeptPlay* kept = tab.watched_play();
    if (kept == nullptr) return;
    for (const Tick hint : kept->play.hints) mark(place_of(hint), track.min.y, theme::warm);
    for (const PinnedNote& note : kept->play.notes) mark(place_of(note.tick), track.min.y, theme::guide);
    if (kept->won_at) mark(place_of(*kept->won_at), track.min.y, theme::player);
    tooltip("Grey marks are moves, yellow ones hints, pink ones notes, and the green one is the win");
}

}  // namespace

void draw_timeline(Frame& frame) {
    const Tab& tab = frame.tab();
    ImGui::SetCursorPosY(px(4));
    action_button(frame, ActionId::run_timeline, tab.playhead.running ? "Pause###run" : "Run###run",
                  {px(60), 0});
    ImGui::SameLine(0, px(2));
    action_button(frame, ActionId::rewind, "«");
    ImGui::SameLine(0, px(2));
    action_button(frame, ActionId::step_back, "–1");
    ImGui::SameLine(0, px(2));
    action_button(frame, ActionId::step_on, "+1");
    ImGui::SameLine(0, px(2));
    draw_speed_chooser(frame);
    ImGui::SameLine();
    int tick = static_cast<int>(tab.playhead.tick);
    ImGui::SetNextItemWidth(-px(215));
    if (ImGui::SliderInt("##tick", &tick, 0, static_cast<int>(tab.timeline_end()), "",
                         ImGuiSliderFlags_NoInput)) {
        frame.later_in_tab([tick](Tab& scrubbed) {
            scrubbed.playhead.tick = tick;
            scrubbed.playhead.running = false;
        });
    }
    if (tab.replay() != nullptr) draw_play_marks(tab, last_item_area());
    ImGui::SameLine();
    action_button(frame, ActionId::playtest_from_here, "Play here");
    ImGui::SameLine();
    text(fmt::format("{:.2f} s, tick {}", static_cast<double>(tab.playhead.tick) / ticks_per_second,
                     tab.playhead.tick),
         theme::text_dim);
}

}  // namespace moonbeam::ui
