#pragma once

#include "core/light/tracer.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {

/// The first light's path as "reflect m1, absorb home".
inline std::string story_of(const Level& level, const TraceLimits& limits = {}) {
    const Trace trace = trace_light(level, limits);
    std::string story;
    for (const Leg& leg : trace.legs_of(trace.beams.front())) {
        story += (story.empty() ? "" : ", ") + std::string(name_of(leg.event)) +
                 (leg.object ? " " + level.objects[*leg.object].id : "");
    }
    return story;
}

/// The story, provided that it is the same with the objects in either order.
inline std::string story(const std::vector<Object>& objects) {
    const std::string forwards = story_of(level_of(objects));
    return forwards == story_of(reversed(level_of(objects))) ? forwards : "depends on the order";
}

inline std::vector<Leg> legs(const std::vector<Object>& objects) {
    return trace_light(level_of(objects)).legs;
}

inline Object light_aimed(Vec2 from, Vec2 at) {
    return light("l", from, heading_of(at - from));
}

}  // namespace moonbeam::test
