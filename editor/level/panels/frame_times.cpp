#include <fmt/core.h>

#include "editor/level/panels/panels.hpp"

namespace moonbeam::ui {

void FrameTimes::draw(const Bounds& canvas) const {
    constexpr double budget = 16;
    constexpr Bounds plot{{0, 0}, {180, 64}};
    const Vec2 corner{canvas.max.x - px(188), canvas.min.y + px(8)};
    picture({corner, corner + plot.max * px(1)}, plot, 1, [&](Sketch& sketch) {
        sketch.fill(plot, theme::surround.faded(0.9));
        for (std::size_t age = 0; age < recent_.size(); ++age) {
            const double took = recent_[(next_ + age) % recent_.size()];
            const double left = 2 * static_cast<double>(age);
            sketch.fill(Bounds{{left, plot.max.y - std::min(44.0, 2 * took)}, {left + 2, plot.max.y}},
                        took > budget ? theme::error : theme::player);
        }
        sketch.line({0, plot.max.y - 2 * budget}, {plot.max.x, plot.max.y - 2 * budget}, theme::warning, 1);
        sketch.text(
            {90, 10},
            fmt::format("{:.1f} ms, worst {:.1f}", recent_[(next_ + recent_.size() - 1) % recent_.size()],
                        std::ranges::max(recent_)),
            theme::text, 16);
    });
}

}  // namespace moonbeam::ui
