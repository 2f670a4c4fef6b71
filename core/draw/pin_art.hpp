#pragma once

#include "core/draw/sketch.hpp"
#include "core/draw/theme.hpp"

namespace moonbeam {

/// Marks where a tester has left a note. `sign` is a number of up to two digits, or nothing.
inline void draw_pin(Sketch& sketch, Vec2 point, std::string sign = {}) {
    const Vec2 head = point - Vec2{0, sketch.points(18)};
    sketch.line(point, head, theme::guide, sketch.points(2));
    sketch.disc(head, sketch.points(10.5), theme::surround);
    sketch.disc(head, sketch.points(9), theme::guide);
    if (!sign.empty()) sketch.text(head, std::move(sign), theme::surround, sketch.points(14));
}

}  // namespace moonbeam
