#include <fmt/core.h>

#include "core/collision/circles_and_boxes.hpp"
#include "editor/lab/case_text.hpp"
#include "editor/lab/lab_scene.hpp"
#include "editor/lab/tested_axes.hpp"

// The scenes that ask whether two figures overlap, and what move parts them.
namespace moonbeam::editor {
namespace {

void draw_figure(Sketch& sketch, const Outline& outline, Rgba color) {
    if (outline.closed) sketch.fill(sketch.smoothed(outline).points, color.faded(0.18));
    sketch.stroke(outline, color, sketch.points(2));
}

// The translation vector as an arrow from `from`, and a ghost of the second shape after it.
void draw_translation(Sketch& sketch, Outline second, Vec2 from, const Separation& found) {
    if (!found.overlaps()) return;
    const Vec2 move = found.normal * found.depth;
    for (Vec2& point : second.points) point = point + move;
    if (second.arc) second.arc->centre = second.arc->centre + move;
    sketch.stroke(second, second_color.faded(0.45), sketch.points(1.2));
    sketch.arrow(from, from + move, theme::error, sketch.points(2.2));
}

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

class SeparatingAxesScene final : public LabScene {
public:
    SeparatingAxesScene() {
        choices = {{"Preset", {"Two polygons", "With a circle", "One inside", "Concave"}}};
        changed(0);
    }

    void draw(Sketch& sketch) const override {
        const auto [outlines, colliders, collision] = ask();
        Bounds shapes;
        for (std::size_t i = 0; i < 2; ++i) {
            const Rgba color = !colliders[i] ? theme::error : i == 0 ? first_color : second_color;
            draw_figure(sketch, outlines[i], color);
            shapes.add(bounds_of(outlines[i]));
            if (!colliders[i])
                sketch.ring(colliders[i].error().where, sketch.points(10), theme::error, sketch.points(2));
            for (std::size_t part = 0;
                 collision && colliders[i]->part_count() > 1 && part < colliders[i]->part_count(); ++part) {
                const std::span<const Vec2> corners = colliders[i]->part(part).points;
                const Outline piece{{corners.begin(), corners.end()}, true};
                sketch.stroke(piece, color.faded(0.5), sketch.points(1));
                if (part == (i == 0 ? collision->first_part : collision->second_part))
                    sketch.fill(piece.points, color.faded(0.25));
            }
        }
        if (!collision) return;
        draw_axes(sketch, tested_axes(*colliders[0], *colliders[1], *collision), shapes);
        draw_translation(sketch, outlines[1], colliders[1]->bounds().centre(), *collision);
    }

    std::vector<Reading> readings() const override {
        const auto [outlines, colliders, collision] = ask();
        std::vector<Reading> rows;
        for (std::size_t i = 0; i < 2; ++i) {
            const std::string name = i == 0 ? "Shape A" : "Shape B";
            if (!colliders[i]) {
                const PolygonFault& fault = colliders[i].error();
                rows.push_back({name, fmt::format("{} at {}", describe(fault.cause), short_text(fault.where)),
                                theme::error});
            } else if (colliders[i]->part_count() > 1) {
                rows.push_back(
                    {name, fmt::format("concave: {} convex parts. The axes are those of the shaded "
                                       "one, and the move frees them all.",
                                       colliders[i]->part_count())});
            }
        }
        if (!collision) {
            rows.push_back({"Verdict", "none, for an invalid shape", theme::text_dim});
            return rows;
        }
        rows.insert(rows.begin(), verdict_of(*collision));
        rows.push_back(
            {collision->depth < 0 ? "Gap" : "Depth", fmt::format("{:.4g}", std::abs(collision->depth))});
        rows.push_back({"Normal", short_text(collision->normal)});
        if (collision->overlaps())
            rows.push_back({"Move B by", short_text(collision->normal * collision->depth)});
        std::ranges::move(axis_readings(tested_axes(*colliders[0], *colliders[1], *collision)),
                          std::back_inserter(rows));
        return rows;
    }

    std::string test_case() const override {
        return outlines_case(figures[0].outline(), figures[1].outline());
    }

private:
    struct Answer {
        std::array<Outline, 2> outlines;
        std::array<tl::expected<Collider, PolygonFault>, 2> colliders;
        std::optional<Collision> collision;  ///< Nothing for an invalid shape.
    };

    Answer ask() const {
        const std::array outlines{figures[0].outline(), figures[1].outline()};
        Answer answer{outlines, {Collider::of(outlines[0]), Collider::of(outlines[1])}};
        if (answer.colliders[0] && answer.colliders[1])
            answer.collision = collide(*answer.colliders[0], *answer.colliders[1]);
        return answer;
    }

    void changed(std::size_t /*index*/) override {
        const std::size_t preset = choices[0].chosen;
        figures = {polygon_figure({{260, 260}, {420, 230}, {450, 390}, {290, 420}}),
                   polygon_figure({{390, 350}, {550, 320}, {500, 470}})};
        if (preset == 1) figures[1] = circle_figure({490, 420}, 75);
        if (preset == 2) figures[1] = polygon_figure({{300, 300}, {360, 290}, {320, 350}});
        if (preset == 3)
            figures[0] = polygon_figure({{240, 240},
                                         {460, 240},
                                         {460, 290},
                                         {320, 300},
                                         {320, 380},
                                         {480, 400},
                                         {440, 460},
                                         {240, 450}});
    }
};

}  // namespace

ScenePointer make_circles_and_boxes_scene() {
    return std::make_unique<CirclesAndBoxesScene>();
}

ScenePointer make_separating_axes_scene() {
    return std::make_unique<SeparatingAxesScene>();
}

}  // namespace moonbeam::editor
