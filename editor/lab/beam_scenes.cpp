#include <fmt/core.h>

#include "core/draw/scene_art.hpp"
#include "core/geometry/angle.hpp"
#include "core/light/cast.hpp"
#include "core/light/tracer.hpp"
#include "editor/lab/case_text.hpp"
#include "editor/lab/lab_scene.hpp"

// The scenes in which the game's own tracer follows one beam.
namespace moonbeam::editor {
namespace {

// A level whose light stands at the first point of `beam` and aims at the second.
Level level_with_beam(const Figure& beam) {
    Level level;
    level.size = lab_area.max;
    level.objects.add({"light", Light{}, PointShape{}, lab_area.nearest_to(beam.points[0]),
                       heading_of(beam.points[1] - beam.points[0])});
    return level;
}

void add_surface(Level& level, std::string id, const Kind& kind, const Segment& segment) {
    level.objects.add({std::move(id), kind, PathShape{{segment.a, segment.b}}});
}

// A doctest case for the first hit in `level`.
std::string first_hit_case(const Level& level) {
    std::vector<std::string> lines{"Level level;", fmt::format("level.size = {};", code_of(level.size))};
    for (const Object& object : level.objects)
        lines.push_back(
            object.is<Light>()
                ? fmt::format("level.objects.add({{\"light\", Light{{}}, PointShape{{}}, {}, {}}});",
                              code_of(object.position), object.angle)
                : fmt::format("level.objects.add({{\"{}\", {}{{}}, PathShape{{{}}}}});", object.id,
                              object.is<Mirror>() ? "Mirror" : "Wall", code_of(outline_of(object).points)));
    const Leg leg = trace_light(level).legs.front();
    lines.emplace_back("const Leg leg = trace_light(level).legs.front();");
    lines.push_back(fmt::format("CHECK(leg.event == Event::{});", name_of(leg.event)));
    lines.push_back(fmt::format("CHECK(leg.to == Vec2{});", code_of(leg.to)));
    if (leg.onward) lines.push_back(fmt::format("CHECK(leg.onward == Vec2{});", code_of(*leg.onward)));
    return doctest_case("the first hit of a beam", "core/light/tracer.hpp", lines);
}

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

class HitOrderScene final : public LabScene {
public:
    HitOrderScene() {
        choices = {{"Preset", {"Shortcut wrong", "Shortcut right"}},
                   {"Length of a bit", {"300", "100", "20"}}};
        changed(0);
    }

    void draw(Sketch& sketch) const override {
        const Level scene = level();
        draw_scene(sketch, scene, trace_light(scene));
        constexpr std::size_t most_numbered = 24;
        const std::vector<Bit> bits = sorted_bits();
        for (std::size_t i = 0; i < bits.size(); ++i) {
            const Vec2 middle = lerp(bits[i].part.a, bits[i].part.b, 0.5);
            sketch.disc(middle, sketch.points(2.5), theme::guide);
            if (bits.size() > most_numbered) continue;
            sketch.dashed(figures[0].points[0], middle, theme::guide.faded(0.3), sketch.points(1));
            sketch.label(middle + Vec2{sketch.points(18), sketch.points(14)}, std::to_string(i + 1),
                         theme::guide);
        }
        const Leg leg = trace_light(scene).legs.front();
        sketch.ring(leg.to, sketch.points(9), theme::player, sketch.points(2));
        sketch.label(leg.to + Vec2{-sketch.points(44), -sketch.points(24)}, "nearest hit", theme::player);
        if (const std::optional<Bit> pick = shortcut(leg)) {
            sketch.line(pick->part.a, pick->part.b, theme::guide.faded(0.6), sketch.points(5));
            sketch.ring(pick->hit, sketch.points(13), theme::guide, sketch.points(2));
            sketch.label(pick->hit + Vec2{sketch.points(52), -sketch.points(24)}, "the shortcut",
                         theme::guide);
        }
    }

    std::vector<Reading> readings() const override {
        const Scene scene(level(), Indexing::none);
        const Leg leg = trace_light(scene).legs.front();
        const std::optional<Bit> pick = shortcut(leg);
        const std::string nearest = leg.object ? scene.objects()[*leg.object].id : "nothing";
        const std::string picked = pick ? names[pick->figure - 1] : "nothing";
        std::vector<Reading> rows{
            {"Verdict", nearest == picked ? "the shortcut happens to be right" : "the shortcut is wrong",
             nearest == picked ? theme::player : theme::error},
            {"Nearest hit", nearest, theme::player},
            {"Shortcut", picked, theme::guide}};
        for (const Candidate& candidate : candidates_of(scene, leg))
            rows.push_back({scene.objects()[candidate.surface.object].id,
                            fmt::format("{}{}", describe(candidate.verdict),
                                        candidate.point
                                            ? fmt::format(", at {:.5g}", distance(leg.from, *candidate.point))
                                            : "")});
        return rows;
    }

    std::string test_case() const override { return first_hit_case(level()); }

private:
    static constexpr std::array names{"wall", "mirror"};
    struct Bit {
        std::size_t figure = 0;
        Segment part;
        Vec2 hit;
    };

    Level level() const {
        Level made = level_with_beam(figures[0]);
        add_surface(made, names[0], Wall{}, figures[1].segment());
        add_surface(made, names[1], Mirror{}, figures[2].segment());
        return made;
    }

    std::vector<Bit> sorted_bits() const {
        std::vector<Bit> bits;
        for (std::size_t figure = 1; figure < figures.size(); ++figure) {
            const Segment whole = figures[figure].segment();
            const double count = std::ceil(length(whole) / std::array{300, 100, 20}[choices[1].chosen]);
            for (int i = 0; i < count; ++i)
                bits.push_back(
                    {figure, {lerp(whole.a, whole.b, i / count), lerp(whole.a, whole.b, (i + 1) / count)}});
        }
        std::ranges::stable_sort(bits, {}, [&](const Bit& bit) {
            return distance(figures[0].points[0], lerp(bit.part.a, bit.part.b, 0.5));
        });
        return bits;
    }

    std::optional<Bit> shortcut(const Leg& leg) const {
        for (const Bit& bit : sorted_bits()) {
            if (const auto point = intersect({leg.from, leg.from + leg.direction * 2000}, bit.part).point)
                return Bit{bit.figure, bit.part, *point};
        }
        return std::nullopt;
    }

    void changed(std::size_t index) override {
        const double wall_top = choices[0].chosen == 0 ? 270 : 150;
        if (index == 0)
            figures = {segment_figure({100, 300}, {180, 300}),
                       segment_figure({400, wall_top}, {400, wall_top + 300}),
                       segment_figure({420, 430}, {420, 130})};
    }
};

}  // namespace

ScenePointer make_reflection_scene() {
    return std::make_unique<ReflectionScene>();
}

ScenePointer make_hit_order_scene() {
    return std::make_unique<HitOrderScene>();
}

}  // namespace moonbeam::editor
