#pragma once

#include "core/level/object.hpp"
#include "core/light/aiming.hpp"
#include "core/play/session/input.hpp"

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
    note,
    terrain,
    cells,
    ruler,
    protractor,
    prefab
};

inline constexpr std::size_t tool_count = static_cast<std::size_t>(Tool::prefab) + 1;
/// The first ones, which are always in the palette.
inline constexpr std::size_t palette_tool_count = static_cast<std::size_t>(Tool::note) + 1;
/// The first ones, which get large buttons.
inline constexpr std::size_t main_tool_count = 6;

struct ToolFacts {
    std::string_view label;
    std::string_view help;
    std::vector<Chord> chords;
    std::optional<Kind> places;  ///< With the options that a new one has.
};
const ToolFacts& facts_of_tool(Tool tool);

/// The tool in hand, and the shape last chosen for each.
class Brush {
public:
    explicit Brush(Tool first = Tool::select) : tool(first) {}

    bool has_modes() const { return has_shape(placed_kind()); }
    bool offers(DrawMode mode) const;
    DrawMode mode() const;
    void set_mode(DrawMode mode) { modes_[static_cast<std::size_t>(tool)] = mode; }
    bool draws_points() const {
        return has_modes() && (mode() == DrawMode::chain || mode() == DrawMode::polygon);
    }
    /// What one click with this brush places, at the origin.
    Object stamp() const;

    bool paints_ground() const { return tool == Tool::terrain || tool == Tool::cells; }
    bool measures() const { return tool == Tool::ruler || tool == Tool::protractor; }

    Tool tool;
    bool erases = false;
    double radius = 30;  ///< Of the terrain brush, in level units.
    std::string prefab;  ///< The name of the one to stamp.
    std::string prefab_id;

private:
    /// A route starts with a light.
    Kind placed_kind() const { return facts_of_tool(tool).places.value_or(Light{}); }

    std::array<std::optional<DrawMode>, tool_count> modes_;
};

}  // namespace moonbeam::editor
