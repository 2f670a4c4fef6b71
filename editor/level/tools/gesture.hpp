#pragma once

#include "core/draw/sketch.hpp"
#include "core/play/session/input.hpp"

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

/// Tells a drag from a click that wobbled.
class DragStart {
public:
    DragStart(Vec2 origin, const View& view) : origin_(origin), slack_(view.points(4)) {}

    Vec2 origin() const { return origin_; }
    bool dragging() const { return dragging_; }
    bool follow(Vec2 point) { return dragging_ = dragging_ || distance(origin_, point) > slack_; }

private:
    Vec2 origin_;
    double slack_;
    bool dragging_ = false;
};

}  // namespace moonbeam::editor
