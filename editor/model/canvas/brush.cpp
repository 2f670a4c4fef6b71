#include "editor/model/canvas/brush.hpp"

namespace moonbeam::editor {
namespace {

struct ToolDefaults {
    Kind kind;
    DrawMode mode = DrawMode::line;
    Vec2 size{80, 80};
};

ToolDefaults defaults_of(Tool tool) {
    using enum DrawMode;
    switch (tool) {
        case Tool::select:
        case Tool::route:
        case Tool::light: break;
        case Tool::mirror: return {Mirror{}};
        case Tool::wall: return {Wall{}, chain};
        case Tool::house: return {House{}, box};
        case Tool::splitter: return {Splitter{}};
        case Tool::filter: return {Filter{Color::red}};
        case Tool::glass: return {Glass{}, box};
        case Tool::cloud: return {Wall{true}, box, {120, 40}};
        case Tool::sleeper: return {Sleeper{}, circle, {40, 40}};
        case Tool::checkpoint: return {Checkpoint{}, circle, {40, 40}};
        case Tool::light_switch: return {Switch{}, circle, {40, 40}};
        case Tool::gate: return {Gate{}};
        case Tool::zone: return {Zone{}, box, {160, 120}};
        case Tool::ball: return {Ball{}, circle, {40, 40}};
        case Tool::crate: return {Crate{}, box, {60, 60}};
        case Tool::note: return {Note{"A note for the player"}};
    }
    return {Light{}};
}

}  // namespace

bool Brush::offers(DrawMode mode) const {
    if (tool == Tool::ball) return mode == DrawMode::circle;
    const bool polygonal = mode == DrawMode::box || mode == DrawMode::polygon;
    return tool == Tool::crate
               ? polygonal
               : has_modes() && (tool != Tool::glass || polygonal || mode == DrawMode::circle);
}

DrawMode Brush::mode() const {
    return modes_[static_cast<std::size_t>(tool)].value_or(defaults_of(tool).mode);
}

Object Brush::stamp() const {
    const ToolDefaults defaults = defaults_of(tool);
    Object object;
    object.kind = defaults.kind;
    if (!has_shape(object.kind)) return object;
    object.shape = SegmentShape{};
    if (mode() == DrawMode::box) object.shape = BoxShape{defaults.size};
    if (mode() == DrawMode::circle) object.shape = CircleShape{defaults.size.x / 2, std::nullopt};
    if (mode() == DrawMode::arc) object.shape = CircleShape{80, 90};
    if (tool == Tool::cloud) object.motion.path = {{200, 0}};
    object.player.rotate = tool == Tool::mirror && mode() == DrawMode::line;
    return object;
}

}  // namespace moonbeam::editor
