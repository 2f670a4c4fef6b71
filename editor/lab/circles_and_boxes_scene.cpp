#include <fmt/core.h>

#include "core/collision/circles_and_boxes.hpp"
#include "editor/lab/case_text.hpp"
#include "editor/lab/verdict_view.hpp"

namespace moonbeam::editor {
namespace {

class CirclesAndBoxesScene final : public LabScene {
public:
    CirclesAndBoxesScene() {
        choices = {{"Shapes", {"Two circles", "Two boxes", "Box and circle"}}};
        changed(0);
    }

    void draw(Sketch& sketch) const override {
        draw_figure(sketch, figures[0].outline(), first_color);
        draw_figure(sketch, figures[1].outline(), second_color);
        if (pairing() == Pairing::boxes) {
            draw_shadows(sketch);
        } else {
            const Vec2 centre = figures[1].circle().centre;
            sketch.line(reference(), centre, theme::text, sketch.points(1.4));
            for (const Vec2 end : {reference(), centre}) sketch.disc(end, sketch.points(3), theme::text);
            sketch.label(lerp(reference(), centre, 0.5) - Vec2{0, sketch.points(16)},
                         fmt::format("{:.1f}", distance(reference(), centre)), theme::text);
        }
        draw_translation(sketch, figures[1].outline(), bounds_of(figures[1].outline()).centre(), ask());
    }

    std::vector<Reading> readings() const override {
        const Separation found = ask();
        std::vector<Reading> rows{verdict_of(found)};
        const auto add = [&](std::string label, double value) {
            rows.push_back({std::move(label), fmt::format("{:.6g}", value)});
        };
        if (pairing() == Pairing::boxes) {
            add("Overlap on x", separation_along(figures[0].box(), figures[1].box(), &Vec2::x).depth);
            add("Overlap on y", separation_along(figures[0].box(), figures[1].box(), &Vec2::y).depth);
        } else {
            const bool circles = pairing() == Pairing::circles;
            add(circles ? "Centres apart" : "Centre to box",
                distance(reference(), figures[1].circle().centre));
            add(circles ? "Sum of radii" : "Radius",
                figures[1].circle().radius + (circles ? figures[0].circle().radius : 0));
        }
        add(found.depth < 0 ? "Gap" : "Depth", std::abs(found.depth));
        if (found.overlaps()) rows.push_back({"Move B by", short_text(found.normal * found.depth)});
        return rows;
    }

    std::string test_case() const override {
        const auto code = [](const Figure& figure) {
            return figure.form == Figure::Form::box ? code_of(figure.box()) : code_of(figure.circle());
        };
        return separation_case("core/collision/circles_and_boxes.hpp", {},
                               fmt::format("separation({}, {})", code(figures[0]), code(figures[1])), ask());
    }

private:
    enum class Pairing : std::uint8_t { circles, boxes, box_and_circle };

    Pairing pairing() const { return static_cast<Pairing>(choices[0].chosen); }
    Vec2 reference() const {
        return pairing() == Pairing::circles ? figures[0].circle().centre
                                             : figures[0].box().nearest_to(figures[1].circle().centre);
    }
    Separation ask() const {
        if (pairing() == Pairing::circles) return separation(figures[0].circle(), figures[1].circle());
        return pairing() == Pairing::boxes ? separation(figures[0].box(), figures[1].box())
                                           : separation(figures[0].box(), figures[1].circle());
    }

    void draw_shadows(Sketch& sketch) const {
        for (std::size_t i = 0; i < 2; ++i) {
            const Bounds box = figures[i].box();
            const Rgba color = i == 0 ? first_color : second_color;
            const double lane = i == 0 ? 30 : 38;
            sketch.line({box.min.x, lane}, {box.max.x, lane}, color, 6);
            sketch.line({lane, box.min.y}, {lane, box.max.y}, color, 6);
            for (const Vec2 corner : {box.min, box.max}) {
                sketch.dashed({corner.x, lane}, corner, color.faded(0.3), sketch.points(1));
                sketch.dashed({lane, corner.y}, corner, color.faded(0.3), sketch.points(1));
            }
        }
    }

    void changed(std::size_t /*index*/) override {
        figures = {pairing() == Pairing::circles ? circle_figure({310, 320}, 140)
                                                 : box_figure({170, 200}, {450, 400}),
                   pairing() == Pairing::boxes ? box_figure({380, 350}, {600, 520})
                                               : circle_figure({490, 430}, 100)};
    }
};

}  // namespace

ScenePointer make_circles_and_boxes_scene() {
    return std::make_unique<CirclesAndBoxesScene>();
}

}  // namespace moonbeam::editor
