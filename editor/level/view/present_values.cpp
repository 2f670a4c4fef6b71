#include "editor/level/view/present_values.hpp"

#include <fmt/core.h>

namespace moonbeam::editor {
namespace {

// Adding zero keeps "-0.00" from showing.
std::string two_decimals(double value) {
    return fmt::format("{:.2f}", std::round(value * 100) / 100 + 0.0);
}

std::string two_decimals(Vec2 value) {
    return two_decimals(value.x) + ", " + two_decimals(value.y);
}

}  // namespace

std::vector<PresentValue> present_values(const Canvas& canvas, std::size_t index) {
    const Object& object = canvas.shown().level.objects[index];
    std::vector<PresentValue> values;
    if (canvas.is_displaced(object)) {
        values.push_back({"Position", object.on_board() ? two_decimals(object.position) : "in the tray"});
        values.push_back({"Angle", two_decimals(object.angle)});
        if (const BodyTraits* body = object.body())
            values.push_back({"Velocity", two_decimals(body->velocity)});
    }
    if (const auto* gate = std::get_if<Gate>(&object.kind))
        values.push_back({"Gate", gate->open ? "open" : "shut"});
    return values;
}

}  // namespace moonbeam::editor
