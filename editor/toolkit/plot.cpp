#include "editor/toolkit/plot.hpp"

#include <fmt/core.h>

namespace moonbeam::ui {
namespace {

Interval range_of(const Plot& plot) {
    Interval range = plot.from_zero ? Interval{0, 0} : Interval{infinity, -infinity};
    for (const PlotCurve& curve : plot.curves) {
        for (std::size_t i = 0; i < plot.count; ++i) {
            if (const std::optional<double> value = curve.value(i))
                range = {std::min(range.from, *value), std::max(range.to, *value)};
        }
    }
    const double lack = range.empty() ? 0 : std::max(0.0, plot.least_range - (range.to - range.from));
    return {range.from - lack / 2, range.to + lack / 2};
}

std::string speed_text(double speed) {
    return speed < 1 ? fmt::format("1/{}", 1 / speed) : fmt::format("{}×", speed);
}

}  // namespace

std::optional<std::size_t> draw_plot(const Plot& plot, ImVec2 size) {
    ImGui::InvisibleButton("##plot", size);
    const Bounds area = last_item_area();
    const Interval range = range_of(plot);
    const Bounds inner{{px(6), px(24)}, area.size() - Vec2{px(6), px(6)}};
    const double step = inner.size().x / static_cast<double>(std::max(plot.count, plot.least_count) - 1);
    const auto place = [&](std::size_t i, double value) {
        const double share = range.to > range.from ? (range.to - value) / (range.to - range.from) : 1;
        return inner.min + Vec2{step * static_cast<double>(i), inner.size().y * share};
    };
    picture(area, {{}, area.size()}, 1, [&](Sketch& sketch) {
        sketch.fill(Bounds{{}, area.size()}, bar_color);
        if (range.from <= 0 && range.to >= 0)
            sketch.line(place(0, 0), place(0, 0) + Vec2{inner.size().x, 0}, theme::border, sketch.points(1));
        if (plot.marked) {
            const double x = place(*plot.marked, 0).x;
            sketch.line({x, inner.min.y}, {x, inner.max.y}, theme::text_dim, sketch.points(1));
        }
        for (const PlotCurve& curve : plot.curves) {
            std::optional<double> before;
            for (std::size_t i = 0; i < plot.count; ++i) {
                const std::optional<double> value = curve.value(i);
                if (value && before)
                    sketch.line(place(i - 1, *before), place(i, *value), curve.color, sketch.points(1.4));
                if (value && !before) sketch.disc(place(i, *value), sketch.points(1.4), curve.color);
                before = value;
            }
        }
        if (!plot.marked || range.to <= range.from) return;
        // Enough to tell the two ends apart.
        const double largest = std::max(std::abs(range.from), std::abs(range.to));
        const int digits =
            3 + static_cast<int>(std::clamp(std::log10(largest / (range.to - range.from)), 0.0, 12.0));
        for (const auto& [value, y] :
             {std::pair{range.to, inner.min.y + px(6)}, {range.from, inner.max.y - px(6)}}) {
            const std::string words = fmt::format("{:.{}g}", value, digits);
            sketch.label({inner.max.x - px(3.4F) * static_cast<float>(words.size()), y}, words,
                         theme::text_dim);
        }
    });
    text_at(to_imgui(area.min + Vec2{px(6), px(3)}), static_cast<float>(area.max.x), plot.title);
    if (!ImGui::IsItemActive() || plot.count == 0) return std::nullopt;
    const double under_mouse = std::round((ImGui::GetMousePos().x - area.min.x - inner.min.x) / step);
    return static_cast<std::size_t>(std::clamp(under_mouse, 0.0, static_cast<double>(plot.count - 1)));
}

std::optional<double> choose_speed(double present, std::span<const double> speeds) {
    std::optional<double> chosen;
    ImGui::SetNextItemWidth(px(46));
    if (!ImGui::BeginCombo("##speed", speed_text(present).c_str(),
                           ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge))
        return chosen;
    for (const double speed : speeds) {
        if (ImGui::Selectable(speed_text(speed).c_str(), speed == present)) chosen = speed;
    }
    ImGui::EndCombo();
    return chosen;
}

void SliderMarks::mark(double value, double top, Rgba color) {
    const double inset = ImGui::GetStyle().GrabMinSize / 2;
    const Vec2 place{
        std::round(track_.min.x + inset + (track_.size().x - 2 * inset) * std::min(1.0, value / end_)), top};
    if (std::exchange(last_, {place, color}) == std::pair(place, color)) return;
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui({place.x - px(1), top}),
                                              to_imgui({place.x + px(1), track_.max.y}), packed(color));
}

}  // namespace moonbeam::ui
