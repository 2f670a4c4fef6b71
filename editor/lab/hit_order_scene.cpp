#include <fmt/core.h>

#include "core/draw/scene_art.hpp"
#include "core/light/cast.hpp"
#include "editor/lab/beam_level.hpp"
#include "editor/lab/case_text.hpp"
#include "editor/lab/verdict_view.hpp"

namespace moonbeam::editor {
namespace {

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

ScenePointer make_hit_order_scene() {
    return std::make_unique<HitOrderScene>();
}

}  // namespace moonbeam::editor
