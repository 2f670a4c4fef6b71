#include <fmt/core.h>

#include "core/draw/debug_art.hpp"
#include "core/draw/theme.hpp"
#include "editor/level/tools/tools.hpp"

namespace moonbeam::editor {
namespace {

class ThrowBody final : public Gesture {
public:
    ThrowBody(Canvas& canvas, std::size_t body, const Pointer& pointer)
        : canvas_(canvas),
          body_(body),
          start_(pointer.at, canvas.camera.view),
          centre_(canvas.shown().level.objects[body].position),
          was_running_(std::exchange(canvas.playhead.running, false)) {}

    void move(const Pointer& pointer) override {
        if (start_.follow(pointer.at)) velocity_ = (pointer.at - centre_) / velocity_arrow_seconds;
    }

    Progress release(const Pointer& /*pointer*/) override {
        if (start_.dragging()) {
            canvas_.throw_body(body_, velocity_);
        } else {
            canvas_.edited.select({body_});
        }
        canvas_.playhead.running = was_running_ || start_.dragging();
        return Progress::done;
    }

    void draw(Sketch& sketch) const override {
        if (!start_.dragging()) return;
        const Vec2 tip = centre_ + velocity_ * velocity_arrow_seconds;
        sketch.arrow(centre_, tip, theme::warm, sketch.points(2.5));
        sketch.label(tip + Vec2{sketch.points(30), sketch.points(22)},
                     fmt::format("{:.0f}/s at {:.1f}°", length(velocity_), heading_of(velocity_)),
                     theme::warm);
    }

    std::string hint() const override {
        return "Drag the way that it should go, and let go. The level itself does not change · Esc: cancel";
    }

private:
    Canvas& canvas_;
    std::size_t body_;
    DragStart start_;
    Vec2 centre_;
    Vec2 velocity_;
    bool was_running_;
};

}  // namespace

GesturePointer start_throwing(Canvas& canvas, std::size_t body, const Pointer& pointer) {
    return std::make_unique<ThrowBody>(canvas, body, pointer);
}

}  // namespace moonbeam::editor
