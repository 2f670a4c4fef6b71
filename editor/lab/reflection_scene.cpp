#include <fmt/core.h>

#include "core/draw/scene_art.hpp"
#include "editor/lab/beam_level.hpp"
#include "editor/lab/case_text.hpp"
#include "editor/lab/verdict_view.hpp"

namespace moonbeam::editor {
namespace {

class ReflectionScene final : public LabScene {
public:
    ReflectionScene() {
        figures = {segment_figure({140, 180}, {240, 260}), segment_figure({240, 460}, {600, 370})};
    }

    void draw(Sketch& sketch) const override {
        const Level scene = level();
        const Trace trace = trace_light(scene);
        draw_scene(sketch, scene, trace);
        const Segment mirror = figures[1].segment();
        const Vec2 front = left_of(normalized(mirror.b - mirror.a));
        sketch.label(lerp(mirror.a, mirror.b, 0.08) + front * 26, "front", theme::mirror_front);
        sketch.label(lerp(mirror.a, mirror.b, 0.08) - front * 30, "back", theme::text_dim);
        const Leg& leg = trace.legs.front();
        const auto draw_angle = [&](Vec2 at, double radius, double degrees, const std::string& name,
                                    Rgba color) {
            const double sweep = turn_between(0, degrees);
            sketch.dashed(at, at + Vec2{radius + 30, 0}, theme::text_dim, sketch.points(1));
            sketch.arc(at, radius, 0, sweep, color, sketch.points(2));
            sketch.label(at + direction_of(sweep / 2) * (radius + 30), name, color);
        };
        draw_angle(leg.from, 70, leg.heading_in(), "α", first_color);
        if (!leg.object) return;
        sketch.arrow(leg.to, leg.to + leg.normal * 70, theme::text_dim, sketch.points(1.2));
        draw_angle(leg.to, 150, beta(), "β", second_color);
        if (leg.onward) draw_angle(leg.to, 70, heading_of(*leg.onward), "2β – α", theme::player);
    }

    std::vector<Reading> readings() const override {
        const Leg leg = trace_light(level()).legs.front();
        const auto degrees = [](double angle) { return fmt::format("{:.3f}°", angle); };
        return {{"Side lit",
                 !leg.object                  ? "neither: the beam misses"
                 : leg.onward                 ? "the front, which reflects"
                 : leg.event == Event::corner ? "a corner with the edge"
                                              : "the back, which absorbs",
                 leg.onward ? theme::player : theme::warning},
                {"α, beam", degrees(leg.heading_in()), first_color},
                {"β, mirror", degrees(beta()), second_color},
                {"2β – α", degrees(wrap_degrees(2 * beta() - leg.heading_in()))},
                {"Traced", leg.onward ? degrees(heading_of(*leg.onward)) : "none", theme::player},
                {"Hit", short_text(leg.to)}};
    }

    std::string test_case() const override { return first_hit_case(level()); }

private:
    double beta() const { return heading_of(figures[1].points[1] - figures[1].points[0]); }
    Level level() const {
        Level made = level_with_beam(figures[0]);
        add_surface(made, "mirror", Mirror{}, figures[1].segment());
        return made;
    }
};

}  // namespace

ScenePointer make_reflection_scene() {
    return std::make_unique<ReflectionScene>();
}

}  // namespace moonbeam::editor
