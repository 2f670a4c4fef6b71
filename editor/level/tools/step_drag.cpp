#include "editor/level/tools/step_drag.hpp"

namespace moonbeam::editor {

void StepDrag::shift_by(double ticks, Modifiers keys) {
    const Tick stride = keys.ctrl ? 1 : step_stride;
    const Tick wanted =
        std::llround((static_cast<double>(origin_) + ticks) / static_cast<double>(stride)) * stride;
    Tick to = std::clamp<Tick>(wanted, 0, canvas_.timeline_end());
    if (std::exchange(previewed_, std::pair(to, keys.shift)) == std::pair(to, keys.shift)) return;
    canvas_.edited.preview([&](Level& level) { to = move_step(level, origin_, to, keys.shift); });
    canvas_.pick_step(to);
}

void StepDrag::drop() {
    picked_ = canvas_.picked_step().value_or(origin_);
    if (picked_ != origin_) canvas_.edited.commit("Move step");
}

}  // namespace moonbeam::editor
