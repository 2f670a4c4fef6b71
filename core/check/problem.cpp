#include "core/check/problem.hpp"

#include <fmt/core.h>

#include "core/geometry/angle.hpp"

namespace moonbeam {

Fix object_fix(std::string label, std::size_t index, std::function<void(Object&)> change) {
    return {std::move(label),
            [index, change = std::move(change)](Level& level) { level.objects.edit(index, change); }};
}

Fix turn_round_fix(std::size_t index) {
    return object_fix("Turn it round", index,
                      [](Object& turned) { turned.angle = tidy(wrap_degrees(turned.angle + 180)); });
}

std::string place_text(Vec2 point) {
    return fmt::format("({}, {})", std::round(point.x * 10) / 10 + 0.0, std::round(point.y * 10) / 10 + 0.0);
}

}  // namespace moonbeam
