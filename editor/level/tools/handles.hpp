#pragma once

#include "core/draw/sketch.hpp"
#include "editor/level/tools/canvas.hpp"

namespace moonbeam::editor {

/// Points between several selected objects and the frame round them.
inline constexpr double selection_frame_gap = 6;

/// A grip on the selection.
struct Handle {
    enum class Role : std::uint8_t {
        turn,
        middle,  ///< Of several objects, which turn about it until the designer places a pivot.
        pivot,
        scale,  ///< A corner of several objects, or of a copy. `grip` is the opposite corner.
        end,
        box_grip,
        vertex,
        new_vertex,
        radius,
        arc_end,
        range_end,
        rail_point,
        path_point,
        velocity
    };

    Role role = Role::turn;
    Vec2 at;
    std::size_t index = 0;  ///< Of the end or the point; a new vertex goes before this one.
    Vec2 grip;              ///< For a box, as `resize_box` takes it.
};

/// The point that the selection turns about.
Vec2 pivot_of(const Canvas& canvas);

std::vector<Handle> handles_of(const Canvas& canvas);
std::optional<Handle> handle_at(const Canvas& canvas, Vec2 point);
std::string_view hint_for(const Handle& handle);

void draw_handles(Sketch& sketch, const Canvas& canvas, const std::optional<Handle>& hovered);

}  // namespace moonbeam::editor
