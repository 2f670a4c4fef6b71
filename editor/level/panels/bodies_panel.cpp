#include <fmt/core.h>

#include "core/bodies/contact_log.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/toolkit/plot.hpp"

namespace moonbeam::ui {
namespace {

using editor::BodySample;

void draw_body_plots(std::span<const BodySample> samples, ImVec2 size) {
    constexpr std::size_t least_ticks = 60;
    const BodySample& now = samples.back();
    const std::array<std::pair<std::string, std::vector<PlotCurve>>, 3> plots{
        {{fmt::format("Energy {:.9g}", now.energy),
          {{[&](std::size_t i) { return samples[i].energy; }, theme::warm}}},
         {fmt::format("Momentum {:.3g}, {:.3g}", now.momentum.x, now.momentum.y),
          {{[&](std::size_t i) { return samples[i].momentum.x; }, theme::accent},
           {[&](std::size_t i) { return samples[i].momentum.y; }, theme::gate}}},
         {fmt::format("Pair tests {}", now.pair_tests),
          {{[&](std::size_t i) { return static_cast<double>(samples[i].pair_tests); }, theme::player}}}}};
    for (const auto& [title, curves] : plots) {
        draw_plot({title, samples.size(), curves, true, least_ticks}, size);
        ImGui::SameLine();
    }
}

// The newest first. `samples` are those of all ticks that have been run.
void draw_contact_log(LevelFrame& frame, std::span<const BodySample> samples, const Game& game) {
    constexpr std::size_t most_listed = 5000;
    struct Entry {
        Tick after = 0;
        const Touch* touch = nullptr;  ///< Null stands for those of the tick that were not kept.
    };
    const Tab& tab = frame.tab();
    const auto is_wanted = [&](const Touch& touch) {
        const auto is_selected = [&](ObjectIndex object) {
            return std::ranges::count(tab.selected(), object) > 0;
        };
        return tab.selected().empty() || is_selected(touch.body) ||
               (touch.other && is_selected(*touch.other));
    };
    std::vector<Entry> entries;
    for (std::size_t tick = samples.size(); tick-- > 0 && entries.size() < most_listed;) {
        if (!samples[tick].news) continue;
        if (samples[tick].news_count > samples[tick].news->size())
            entries.push_back({static_cast<Tick>(tick)});
        for (auto touch = samples[tick].news->rbegin(); touch != samples[tick].news->rend(); ++touch) {
            if (is_wanted(*touch)) entries.push_back({static_cast<Tick>(tick), &*touch});
        }
    }
    if (entries.empty())
        return text(tab.selected().empty() ? "No contact so far. Run the timeline."
                                           : "The selection has had no contact so far.",
                    theme::text_dim);
    ImGui::BeginChild("contact log");
    visible_rows(entries.size(), ImGui::GetTextLineHeightWithSpacing(), {}, [&](std::size_t i) {
        const Entry& entry = entries[i];
        const BodySample& sample = samples[static_cast<std::size_t>(entry.after)];
        const std::string words = entry.touch != nullptr
                                      ? touch_text(*entry.touch, game.level())
                                      : fmt::format("{} more, which \"simulate --contacts\" lists",
                                                    sample.news_count - sample.news->size());
        if (row(static_cast<int>(i), fmt::format("tick {}: {}", entry.after - 1, words), false,
                entry.after > game.tick() ? theme::text_dim : theme::text))
            frame.later_in_tab([tick = entry.after](Tab& shown) {
                shown.canvas.playhead.tick = tick;
                shown.canvas.playhead.running = false;
            });
        if (ImGui::IsItemHovered() && entry.touch != nullptr) frame.marked_spot = entry.touch->point;
    });
    ImGui::EndChild();
}

void draw_limits_met(const Bodies& bodies) {
    std::string notice;
    for (const StepLimit limit : step_limits) {
        if (const Tick ticks = bodies.ticks_at(limit); ticks > 0)
            notice += (notice.empty() ? "Approximate: " : "; ") + limit_message(limit, ticks);
    }
    if (!notice.empty()) wrapped_text(notice + ".", theme::warm);
}

void draw_bodies(LevelFrame& frame, bool& shows_log) {
    using enum ActionId;
    action_row(frame,
               std::array<RowButton, 4>{{{contacts, nullptr, 14}, {velocities}, {bounds}, {pair_cells}}});
    const Tab& tab = frame.tab();
    if (!tab.canvas.shown().has_bodies)
        return text("Place a ball or a crate, and run the timeline. While it runs, drag a body to throw it.",
                    theme::text_dim);
    const editor::Timeline* timeline = tab.canvas.derived().shown().timeline();
    if (timeline == nullptr) return text("Setting the bodies up…", theme::text_dim);
    draw_limits_met(timeline->game().bodies());
    ImGui::BeginGroup();
    if (toggle_button("Plots", !shows_log, {px(64), 0})) shows_log = false;
    if (toggle_button("Log", shows_log, {px(64), 0})) shows_log = true;
    tooltip("Each hit and each contact that begins, or those of the selection. Click one to go to it.");
    action_button(frame, ActionId::save_bodies, "Save…", {px(64), 0});
    ImGui::EndGroup();
    ImGui::SameLine();
    if (shows_log) return draw_contact_log(frame, timeline->samples(), timeline->game());
    constexpr std::size_t ticks_plotted = 600;
    const std::span<const BodySample> all = timeline->samples();
    const std::size_t end = std::min(all.size(), static_cast<std::size_t>(timeline->game().tick()) + 1);
    const std::span<const BodySample> samples = all.first(end).last(std::min(end, ticks_plotted));
    const ImVec2 size((ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3,
                      ImGui::GetContentRegionAvail().y);
    if (size.y >= px(36)) draw_body_plots(samples, size);
}

}  // namespace

Panel make_bodies_panel() {
    return [shows_log = false](LevelFrame& frame) mutable { draw_bodies(frame, shows_log); };
}

}  // namespace moonbeam::ui
