#include <fmt/core.h>

#include "core/draw/theme.hpp"
#include "editor/level/tools/picking.hpp"
#include "editor/level/tools/tools.hpp"

namespace moonbeam::editor {
namespace {

// A ruler has two points, and a protractor three with its corner first. The reading stays until the next
// press.
class Measure final : public Gesture {
public:
    Measure(const Canvas& canvas, const Settings& settings, std::size_t count, const Pointer& pointer)
        : canvas_(canvas), settings_(settings), count_(count) {
        Measure::press(pointer);
    }

    void move(const Pointer& pointer) override {
        const Snapper snapper(canvas_, settings_);
        const bool follows = !is_done() && !points_.empty();
        snap_ = follows ? snapper.line_end(points_.front(), pointer.at, pointer.keys)
                        : snapper.point(pointer.at, pointer.keys);
        // A beam's bend is what one most wants to measure.
        const Trace& trace = canvas_.shown().trace;
        const double reach = canvas_.camera.view.points(pick_radius);
        const auto leg = leg_at(trace, pointer.at, reach);
        if (leg && distance(trace.legs[*leg].to, pointer.at) <= reach && settings_.snap != pointer.keys.ctrl)
            snap_ = {trace.legs[*leg].to, Snap::To::end};
    }

    Progress press(const Pointer& pointer) override {
        if (is_done()) points_.clear();
        Measure::move(pointer);
        points_.push_back(snap_.point);
        pressed_at_ = pointer.at;
        return Progress::going;
    }

    // Dragging out a line works as well as clicking its ends.
    Progress release(const Pointer& pointer) override {
        if (points_.size() == 1 &&
            distance(pointer.at, pressed_at_) > canvas_.camera.view.points(pick_radius))
            points_.push_back(snap_.point);
        return Progress::going;
    }

    Progress confirm() override { return Progress::done; }

    void draw(Sketch& sketch) const override {
        std::vector<Vec2> points = points_;
        if (!is_done()) points.push_back(snap_.point);
        const Vec2 corner = points.front();
        for (const Vec2 end : std::span(points).subspan(1)) {
            sketch.line(corner, end, theme::warm, sketch.points(1.6));
            sketch.disc(end, sketch.points(3.5), theme::warm);
            if (points.size() == 2) draw_measure(sketch, {corner, end});
        }
        sketch.disc(corner, sketch.points(3.5), theme::warm);
        if (points.size() == 3) {
            const double from = heading_of(points[1] - corner);
            const double sweep = turn_between(from, heading_of(points[2] - corner));
            sketch.arc(corner, sketch.points(36), from, sweep, theme::warm, sketch.points(1.6));
            sketch.label(corner + direction_of(from + sweep / 2) * sketch.points(70),
                         fmt::format("{:.2f}°", std::abs(sweep)), theme::warm);
        }
        draw_snap(sketch, snap_);
    }

    std::string hint() const override {
        if (is_done()) return "Click to measure again · Esc: clear";
        return std::string(count_ == 2 ? "Click the other end" : "Click a point on each arm") +
               " · Shift: steps of 15° · Ctrl: invert snapping · Esc: cancel";
    }

private:
    bool is_done() const { return points_.size() == count_; }

    const Canvas& canvas_;
    const Settings& settings_;
    std::size_t count_;
    std::vector<Vec2> points_;
    Vec2 pressed_at_;
    Snap snap_;
};

}  // namespace

GesturePointer start_measuring(const Canvas& canvas, const Settings& settings, const Brush& brush,
                               const Pointer& pointer) {
    return std::make_unique<Measure>(canvas, settings, brush.tool == Tool::ruler ? 2 : 3, pointer);
}

void draw_measure(Sketch& sketch, const Segment& line) {
    if (length(line) < sketch.points(4)) return;
    const Vec2 along = line.b - line.a;
    // Beside the middle, since the pointer and the name of what it snaps to are at the end.
    const Vec2 aside = left_of(normalized(along.x < 0 ? -along : along));
    const Vec2 place =
        lerp(line.a, line.b, 0.5) + Vec2{aside.x * sketch.points(70), aside.y * sketch.points(24)};
    const Bounds visible = sketch.view().visible();
    const Vec2 margin{sketch.points(62), sketch.points(12)};
    const Bounds room = bounds_of(visible.min + margin, visible.max - margin);
    sketch.label(room.nearest_to(place), fmt::format("{:.1f} at {:.1f}°", length(line), heading_of(along)),
                 theme::warm);
}

}  // namespace moonbeam::editor
