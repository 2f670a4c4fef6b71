#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/geometry/vec2.hpp"
#include "core/level/data.hpp"
#include "core/level/field.hpp"

namespace moonbeam {

enum class Repeat : std::uint8_t { back_and_forth, loop, once };

constexpr std::array<Repeat, 3> choices_of(Repeat /*any*/) {
    return {Repeat::back_and_forth, Repeat::loop, Repeat::once};
}

constexpr std::string_view name_of(Repeat repeat) {
    constexpr std::array names{"back-and-forth", "loop", "once"};
    return names[static_cast<std::size_t>(repeat)];
}

/// How an object moves by itself. At tick 0 it is where the level has it.
struct Motion {
    std::vector<Vec2> path;
    double speed = 60;
    Repeat repeat = Repeat::back_and_forth;
    double spin = 0;
    Data::Map unknown_keys;

    static constexpr auto fields() {
        return std::tuple{field(&Motion::path, "path", "Path", "Where it goes from its position, as offsets"),
                          field(&Motion::speed, "speed", "Speed", "Units a second along the path", any_size),
                          field(&Motion::repeat, "repeat", "Repeat", "What it does at the path's end"),
                          field(&Motion::spin, "spin", "Spin (°/s)", "Degrees a second, clockwise")};
    }
    bool any() const { return (!path.empty() && speed > 0) || spin != 0; }
    bool operator==(const Motion&) const = default;
};

/// How far the motion has taken the object from its position after `seconds`.
Vec2 offset_after(const Motion& motion, double seconds);

/// The point `travelled` along a run of points, or its last point.
Vec2 point_along(std::span<const Vec2> points, double travelled);

}  // namespace moonbeam
