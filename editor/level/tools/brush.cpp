#include "editor/level/tools/brush.hpp"

#include "editor/shell/chords.hpp"

namespace moonbeam::editor {

const ToolFacts& facts_of_tool(Tool tool) {
    // In the order of `Tool`.
    static const std::array<ToolFacts, tool_count> table{{
        {"Select", "Select, move, turn and resize", {plain('S'), plain('V')}, std::nullopt},
        {"Route", "Click out the light's path, and the mirrors place themselves", {plain('R')}, std::nullopt},
        {"Light", "Place a light", {plain('L')}, Light{}},
        {"Mirror", "Place a mirror; on a beam, you then aim it", {plain('M')}, Mirror{}},
        {"Wall", "Draw a wall", {plain('W')}, Wall{}},
        {"House", "Place a house", {plain('H')}, House{}},
        {"Splitter", "Reflects a beam and lets it through as well", {plain('T')}, Splitter{}},
        {"Filter", "Passes only its own colours", {plain('I')}, Filter{Color::red}},
        {"Glass", "Bends light; with dispersion, it is a prism", {shift('G')}, Glass{}},
        {"Cloud", "A drifting wall", {plain('C')}, Wall{true}},
        {"Sleeper", "An owl that must stay dark", {}, Sleeper{}},
        {"Checkpoint", "A star that a beam must pass through", {plain('K')}, Checkpoint{}},
        {"Switch", "Works the gates of its channel while it is lit", {}, Switch{}},
        {"Gate", "A wall that a switch opens", {}, Gate{}},
        {"No-build zone", "The player may leave no piece here", {}, Zone{}},
        {"Ball", "Bounces, and blocks light", {}, Ball{}},
        {"Crate", "Slides without turning, and blocks light", {}, Crate{}},
        {"Note", "Text for the player", {plain('N')}, Note{"A note for the player"}},
        {"Terrain brush", "Paint solid ground; with Shift, erase it", {plain('D')}, std::nullopt},
        {"Wall cells",
         "Paint the cells of a board or of the grid; with Shift, erase them",
         {shift('D')},
         std::nullopt},
        {"Ruler", "Measure a length and its direction", {plain('Q')}, std::nullopt},
        {"Protractor", "Measure an angle: click its corner, then each arm", {shift('Q')}, std::nullopt},
        {"Prefab", "Stamp the prefab that is chosen in the palette", {}, std::nullopt},
    }};
    return table[static_cast<std::size_t>(tool)];
}

bool Brush::offers(DrawMode mode) const {
    return has_modes() && facts_of(placed_kind()).can_be_drawn_as(mode);
}

DrawMode Brush::mode() const {
    const DrawMode usual = tool == Tool::cloud ? DrawMode::box : facts_of(placed_kind()).drawn_as;
    return modes_[static_cast<std::size_t>(tool)].value_or(usual);
}

Object Brush::stamp() const {
    constexpr Vec2 cloud_size{120, 40};
    constexpr Vec2 cloud_drift{200, 0};
    Object object;
    object.kind = placed_kind();
    const Vec2 size = tool == Tool::cloud ? cloud_size : object.facts().size;
    if (!has_shape(object.kind)) return object;
    object.shape = SegmentShape{};
    if (mode() == DrawMode::box) object.shape = BoxShape{size};
    if (mode() == DrawMode::circle) object.shape = CircleShape{size.x / 2, std::nullopt};
    if (mode() == DrawMode::arc) object.shape = CircleShape{80, 90};
    if (tool == Tool::cloud) object.motion.path = {cloud_drift};
    object.player.rotate = tool == Tool::mirror && mode() == DrawMode::line;
    return object;
}

}  // namespace moonbeam::editor
