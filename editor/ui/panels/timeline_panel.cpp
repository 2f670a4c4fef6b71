#include <fmt/core.h>

#include "editor/ui/panels/panels.hpp"

namespace moonbeam::ui {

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
    action_button(
        frame, ActionId::slow_down,
        (tab.playhead.slowdown == 1 ? "1×###speed" : fmt::format("1/{}###speed", tab.playhead.slowdown))
            .c_str(),
        {px(44), 0});
    ImGui::SameLine();
    int tick = static_cast<int>(tab.playhead.tick);
    ImGui::SetNextItemWidth(-px(tab.replay() != nullptr ? 190 : 130));
    if (ImGui::SliderInt("##tick", &tick, 0, static_cast<int>(tab.timeline_end()), "",
                         ImGuiSliderFlags_NoInput)) {
        frame.later_in_tab([tick](Tab& scrubbed) {
            scrubbed.playhead.tick = tick;
            scrubbed.playhead.running = false;
        });
    }
    ImGui::SameLine();
    text(fmt::format("{}{:.2f} s, tick {}", tab.replay() != nullptr ? "Replay: " : "",
                     static_cast<double>(tab.playhead.tick) / ticks_per_second, tab.playhead.tick),
         theme::text_dim);
}

}  // namespace moonbeam::ui
