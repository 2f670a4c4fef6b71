#pragma once

#include "editor/level/tools/brush.hpp"
#include "editor/level/tools/handles.hpp"
#include "editor/level/tools/snapping.hpp"

// What the tools do on the canvas: each press starts a gesture.
namespace moonbeam::editor {

enum class Progress : std::uint8_t { going, done };

/// One drag or one run of clicks on the canvas. It previews as it goes and commits when it is done;
/// destroying it before then changes nothing.
class Gesture {
public:
    Gesture() = default;
    Gesture(const Gesture&) = delete;
    Gesture& operator=(const Gesture&) = delete;
    virtual ~Gesture() = default;

    virtual void move(const Pointer& pointer) = 0;
    virtual Progress press(const Pointer& /*pointer*/) { return Progress::going; }
    virtual Progress release(const Pointer& /*pointer*/) { return Progress::going; }
    /// Enter.
    virtual Progress confirm() { return Progress::going; }
    /// Backspace.
    virtual Progress take_back() { return Progress::going; }

    virtual void draw(Sketch& sketch) const = 0;
    /// The line whose length and angle the canvas shows.
    virtual std::optional<Segment> measured() const { return std::nullopt; }
    /// For the status bar.
    virtual std::string hint() const = 0;
};

/// A gesture that starts at a press, and tells a drag from a click that wobbled.
class DragGesture : public Gesture {
protected:
    DragGesture(Canvas& canvas, const Pointer& press)
        : canvas_(canvas), origin_(press.at), slack_(canvas.camera.view.points(4)) {}

    bool dragging() const { return dragging_; }
    /// True once the pointer has been away from the press.
    bool follow(Vec2 point) { return dragging_ = dragging_ || distance(origin_, point) > slack_; }

    Canvas& canvas_;
    Vec2 origin_;

private:
    double slack_;
    bool dragging_ = false;
};

using GesturePointer = std::unique_ptr<Gesture>;

/// What a click places. On a beam, a straight mirror turns it aside, and any other line lies across it.
Object stamp_at(const Canvas& canvas, const Brush& brush, const Snap& snap);

// Each of these starts at a press of the left button.
GesturePointer start_selecting(Canvas& canvas, const Settings& settings, const Pointer& pointer);
/// Moves the selection, wherever the press is.
GesturePointer start_moving(Canvas& canvas, const Settings& settings, const Pointer& pointer);
GesturePointer start_handle_drag(Canvas& canvas, const Settings& settings, const Handle& handle,
                                 const Pointer& pointer);
GesturePointer start_placing(Canvas& canvas, const Settings& settings, const Brush& brush,
                             const Pointer& pointer);
GesturePointer start_drawing(Canvas& canvas, const Settings& settings, const Brush& brush,
                             const Pointer& pointer);
GesturePointer start_route(Canvas& canvas, const Settings& settings, const Pointer& pointer);

GesturePointer start_painting(Canvas& canvas, const Settings& settings, const Brush& brush,
                              const Pointer& pointer);
GesturePointer start_measuring(const Canvas& canvas, const Settings& settings, const Brush& brush,
                               const Pointer& pointer);
/// `pieces` is one copy of a prefab, at the origin.
GesturePointer start_stamping(Canvas& canvas, const Settings& settings, Level pieces, const Pointer& pointer);

/// What the terrain brush or the cell brush would cover.
void draw_ground_brush(Sketch& sketch, const Canvas& canvas, const Settings& settings, const Brush& brush,
                       const Pointer& pointer);
/// Its length and its angle, as a label.
void draw_measure(Sketch& sketch, const Segment& line);

/// Whether the one selected object is a light, or a straight mirror that a beam reaches.
bool can_aim(const Canvas& canvas);
/// Turns it so that the beam follows the pointer, until the next click.
GesturePointer start_aiming(Canvas& canvas, const Settings& settings);

}  // namespace moonbeam::editor
