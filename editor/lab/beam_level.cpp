#include "editor/lab/beam_level.hpp"

#include <fmt/core.h>

#include "core/geometry/angle.hpp"
#include "editor/lab/case_text.hpp"
#include "editor/lab/lab_scene.hpp"

namespace moonbeam::editor {

Level level_with_beam(const Figure& beam) {
    Level level;
    level.size = lab_area.max;
    level.objects.add({"light", Light{}, PointShape{}, lab_area.nearest_to(beam.points[0]),
                       heading_of(beam.points[1] - beam.points[0])});
    return level;
}

void add_surface(Level& level, std::string id, const Kind& kind, const Segment& segment) {
    level.objects.add({std::move(id), kind, PathShape{{segment.a, segment.b}}});
}

std::string first_hit_case(const Level& level) {
    std::vector<std::string> lines{"Level level;", fmt::format("level.size = {};", code_of(level.size))};
    for (const Object& object : level.objects)
        lines.push_back(
            object.is<Light>()
                ? fmt::format("level.objects.add({{\"light\", Light{{}}, PointShape{{}}, {}, {}}});",
                              code_of(object.position), object.angle)
                : fmt::format("level.objects.add({{\"{}\", {}{{}}, PathShape{{{}}}}});", object.id,
                              object.is<Mirror>() ? "Mirror" : "Wall", code_of(outline_of(object).points)));
    const Leg leg = trace_light(level).legs.front();
    lines.emplace_back("const Leg leg = trace_light(level).legs.front();");
    lines.push_back(fmt::format("CHECK(leg.event == Event::{});", name_of(leg.event)));
    lines.push_back(fmt::format("CHECK(leg.to == Vec2{});", code_of(leg.to)));
    if (leg.onward) lines.push_back(fmt::format("CHECK(leg.onward == Vec2{});", code_of(*leg.onward)));
    return doctest_case("the first hit of a beam", "core/light/tracer.hpp", lines);
}

}  // namespace moonbeam::editor
