#pragma once

#include "editor/model/canvas/handles.hpp"
#include "editor/model/storage/settings.hpp"

namespace moonbeam::editor {

enum class Tool : std::uint8_t { select, route, light, mirror, wall, house };

/// How walls and mirrors are drawn.
enum class DrawMode : std::uint8_t { line, chain, box, polygon };

struct Brush {
    Tool tool = Tool::select;
    DrawMode mirror_mode = DrawMode::line;
    DrawMode wall_mode = DrawMode::chain;

    bool has_modes() const { return tool == Tool::mirror || tool == Tool::wall; }
    DrawMode mode() const {
        return tool == Tool::mirror ? mirror_mode : tool == Tool::wall ? wall_mode : DrawMode::box;
    }
    void set_mode(DrawMode mode) { (tool == Tool::mirror ? mirror_mode : wall_mode) = mode; }
    bool draws_points() const {
        return has_modes() && (mode() == DrawMode::chain || mode() == DrawMode::polygon);
    }
    /// What one click with this brush places, at the origin.
    Object stamp() const;
};

using GesturePointer = std::unique_ptr<Gesture>;

// Each of these starts at a press of the left button.
GesturePointer start_selecting(Tab& tab, const Settings& settings, const Pointer& pointer);
GesturePointer start_handle_drag(Tab& tab, const Settings& settings, const Handle& handle,
                                 const Pointer& pointer);
GesturePointer start_placing(Tab& tab, const Settings& settings, const Brush& brush, const Pointer& pointer);
GesturePointer start_drawing(Tab& tab, const Settings& settings, const Brush& brush, const Pointer& pointer);
GesturePointer start_route(Tab& tab, const Settings& settings, const Pointer& pointer);

/// Whether the one selected object is a light, or a straight mirror that a beam reaches.
bool can_aim(const Tab& tab);
/// Turns it so that the beam follows the pointer, until the next click.
GesturePointer start_aiming(Tab& tab, const Settings& settings);

}  // namespace moonbeam::editor
