#include <fmt/core.h>

#include "editor/ui/panels/panels.hpp"

namespace moonbeam::ui {
namespace {

using editor::BodySample;

struct Curve {
    double (*value)(const BodySample&);
    Rgba color;
};

// From zero, so that a steady value looks steady and not like its own rounding.
void draw_plot(std::string_view title, std::span<const BodySample> samples,
               std::initializer_list<Curve> curves, ImVec2 size) {
    ImGui::Dummy(size);
    const Bounds area = last_item_area();
    Interval range{0, 0};
    for (const Curve& curve : curves) {
        for (const BodySample& sample : samples)
            range = {std::min(range.from, curve.value(sample)), std::max(range.to, curve.value(sample))};
    }
    const Vec2 inner = area.size() - Vec2{px(12), px(30)};
    picture(area, {{}, area.size()}, 1, [&](Sketch& sketch) {
        sketch.fill(Bounds{{}, area.size()}, bar_color);
        const auto place = [&](std::size_t i, double value) {
            return Vec2{
                px(6) + inner.x * static_cast<double>(i) /
                            static_cast<double>(std::max<std::size_t>(samples.size(), 60)),
                px(24) +
                    inner.y * (range.to > range.from ? (range.to - value) / (range.to - range.from) : 1)};
        };
        sketch.line(place(0, 0), place(0, 0) + Vec2{inner.x, 0}, theme::border, sketch.points(1));
        for (const Curve& curve : curves) {
            for (std::size_t i = 1; i < samples.size(); ++i)
                sketch.line(place(i - 1, curve.value(samples[i - 1])), place(i, curve.value(samples[i])),
                            curve.color, sketch.points(1.4));
        }
    });
    text_at(to_imgui(area.min + Vec2{px(6), px(3)}), static_cast<float>(area.max.x), title);
    ImGui::SameLine();
}

void draw_limits_met(const Bodies& bodies) {
    std::string notice;
    for (const StepLimit limit : step_limits) {
        if (const Tick ticks = bodies.ticks_at(limit); ticks > 0)
            notice += (notice.empty() ? "Approximate: " : "; ") + limit_message(limit, ticks);
    }
    if (!notice.empty()) wrapped_text(notice + ".", theme::warm);
}

}  // namespace

void draw_bodies(Frame& frame) {
    using enum ActionId;
    for (const ActionId id : {contacts, velocities, bounds, pair_cells}) {
        ImGui::SameLine(0, px(id == contacts ? 14 : 2));
        action_button(frame, id);
    }
    const Tab& tab = frame.tab();
    if (!tab.shown().has_bodies)
        return text("Place a ball or a crate, and run the timeline. While it runs, drag a body to throw it.",
                    theme::text_dim);
    const editor::Timeline* timeline = tab.derived().shown().timeline();
    if (timeline == nullptr) return text("Setting the bodies up…", theme::text_dim);
    draw_limits_met(timeline->game().bodies());
    constexpr std::size_t ticks_plotted = 600;
    const std::span<const BodySample> all = timeline->samples();
    const std::size_t end = std::min(all.size(), static_cast<std::size_t>(timeline->game().tick()) + 1);
    const std::span<const BodySample> samples = all.first(end).last(std::min(end, ticks_plotted));
    const BodySample& now = samples.back();
    const ImVec2 size((ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3,
                      ImGui::GetContentRegionAvail().y);
    if (size.y < px(36)) return;
    draw_plot(fmt::format("Energy {:.9g}", now.energy), samples,
              {{[](const BodySample& sample) { return sample.energy; }, theme::warm}}, size);
    draw_plot(fmt::format("Momentum {:.3g}, {:.3g}", now.momentum.x, now.momentum.y), samples,
              {{[](const BodySample& sample) { return sample.momentum.x; }, theme::accent},
               {[](const BodySample& sample) { return sample.momentum.y; }, theme::gate}},
              size);
    draw_plot(
        fmt::format("Pair tests {}", now.pair_tests), samples,
        {{[](const BodySample& sample) { return static_cast<double>(sample.pair_tests); }, theme::player}},
        size);
}

}  // namespace moonbeam::ui
