#pragma once

#include "core/level/object.hpp"
#include "core/light/aiming.hpp"

namespace moonbeam::editor {

enum class Tool : std::uint8_t {
    select,
    route,
    light,
    mirror,
    wall,
    house,
    splitter,
    filter,
    glass,
    cloud,
    sleeper,
    checkpoint,
    light_switch,
    gate,
    zone,
    ball,
    crate,
    note
};

inline constexpr std::size_t tool_count = static_cast<std::size_t>(Tool::note) + 1;

/// Which shape a tool draws.
enum class DrawMode : std::uint8_t { line, chain, box, polygon, circle, arc };

/// The tool in hand, and the shape last chosen for each.
class Brush {
public:
    explicit Brush(Tool first = Tool::select) : tool(first) {}

    bool has_modes() const { return tool >= Tool::mirror && tool != Tool::note; }
    /// Glass and bodies need an inside.
    bool offers(DrawMode mode) const;
    DrawMode mode() const;
    void set_mode(DrawMode mode) { modes_[static_cast<std::size_t>(tool)] = mode; }
    bool draws_points() const {
        return has_modes() && (mode() == DrawMode::chain || mode() == DrawMode::polygon);
    }
    /// What one click with this brush places, at the origin.
    Object stamp() const;

    Tool tool;

private:
    std::array<std::optional<DrawMode>, tool_count> modes_;
};

}  // namespace moonbeam::editor
