#pragma once

#include <memory>

#include "core/collision/collider.hpp"
#include "core/draw/sketch.hpp"
#include "core/play/session/input.hpp"
#include "editor/shapes/shape_sketch.hpp"
#include "editor/shapes/shape_words.hpp"

// What every topic of the Lab but the developer's own shapes is made of: figures to drag, and choices.
namespace moonbeam::editor {

/// A shape in a Lab scene that can be dragged whole or by its points.
struct Figure {
    /// A circle's points are its centre and a point on its rim, and a box's are opposite corners.
    enum class Form : std::uint8_t { segment, circle, box, polygon };

    Form form = Form::segment;
    Polygon points;

    Segment segment() const { return {points[0], points[1]}; }
    Circle circle() const { return {points[0], distance(points[0], points[1])}; }
    Bounds box() const { return bounds_of(points[0], points[1]); }
    Outline outline() const;
};

inline Figure segment_figure(Vec2 a, Vec2 b) {
    return {Figure::Form::segment, {a, b}};
}
inline Figure circle_figure(Vec2 centre, double radius) {
    return {Figure::Form::circle, {centre, centre + Vec2{radius, 0}}};
}
inline Figure box_figure(Vec2 a, Vec2 b) {
    return {Figure::Form::box, {a, b}};
}
inline Figure polygon_figure(Polygon points) {
    return {Figure::Form::polygon, std::move(points)};
}

inline constexpr Bounds lab_area{{0, 0}, {800, 700}};

struct LabChoice {
    std::string label;
    std::vector<std::string> options;
    std::size_t chosen = 0;
};

/// One topic of the Lab. It asks the real collision code and shows the answers; it has no toolkit and no
/// clock.
class LabScene {
public:
    LabScene() = default;
    LabScene(const LabScene&) = delete;
    LabScene& operator=(const LabScene&) = delete;
    virtual ~LabScene() = default;

    virtual void draw(Sketch& sketch) const = 0;
    virtual std::vector<Reading> readings() const = 0;
    /// The present query and its answer as a doctest case. Empty while there is none.
    virtual std::string test_case() const = 0;
    /// For the window's title.
    virtual std::string score() const { return {}; }

    // By default these drag the figures.
    virtual void press(const Pointer& pointer, const View& view);
    virtual void move(const Pointer& pointer);
    virtual void release() { grab_.reset(); }
    virtual void press_key(Key /*key*/) {}
    /// One tick. True if anything moved.
    virtual bool step() { return false; }

    void choose(std::size_t choice, std::size_t option) {
        choices.at(choice).chosen = option;
        grab_.reset();
        changed(choice);
    }
    void draw_grips(Sketch& sketch) const;

    std::vector<Figure> figures;
    std::vector<LabChoice> choices;

protected:
    /// One of the choices has changed.
    virtual void changed(std::size_t /*index*/) {}

private:
    struct Grab {
        std::size_t figure = 0;
        std::optional<std::size_t> point;
        Vec2 from;
        Polygon start;
    };
    std::optional<Grab> grab_;
};

using ScenePointer = std::unique_ptr<LabScene>;

ScenePointer make_segments_scene();
ScenePointer make_reflection_scene();
ScenePointer make_hit_order_scene();
ScenePointer make_circles_and_boxes_scene();
ScenePointer make_separating_axes_scene();
ScenePointer make_many_balls_scene();
ScenePointer make_bucket_scene();
ScenePointer make_shooter_scene();

/// Whether a ball whose centre goes along `path` drops through the mouth of a bucket.
bool enters_from_above(const Segment& mouth, const Segment& path);

}  // namespace moonbeam::editor
