#pragma once

#include "editor/level/tools/canvas.hpp"
#include "editor/level/tools/tools.hpp"

namespace moonbeam::editor {

/// Steps are dragged and nudged by tenths of a second.
inline constexpr Tick step_stride = ticks_per_second / 10;

/// Drags a step of the solution along the timeline, which tells it where the pointer is.
class StepDrag final : public Gesture {
public:
    StepDrag(Canvas& canvas, Tick step) : canvas_(canvas), origin_(step), picked_(step) {
        canvas.pick_step(step);
    }
    ~StepDrag() override { canvas_.pick_step(picked_); }

    void shift_by(double ticks, Modifiers keys);
    void drop();

    void move(const Pointer& /*pointer*/) override {}
    void draw(Sketch& /*sketch*/) const override {}
    std::string hint() const override {
        return "Drag the step to another time · Shift: with the later steps · Ctrl: tick by tick · Esc: "
               "cancel";
    }

private:
    Canvas& canvas_;
    Tick origin_;
    Tick picked_;  ///< Where the step is without the preview.
    std::optional<std::pair<Tick, bool>> previewed_;
};

}  // namespace moonbeam::editor
