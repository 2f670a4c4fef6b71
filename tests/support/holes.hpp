#pragma once

#include "tests/support/levels.hpp"

namespace moonbeam::test {

/// Clockwise.
inline std::vector<Vec2> rectangle(Vec2 min, Vec2 max) {
    return box_outline({min, max}).points;
}

inline Object with_holes(Object polygon, Holes holes) {
    std::get<PathShape>(polygon.shape).holes = std::move(holes);
    return polygon;
}

/// The square from 100 to 500, less the one from 200 to 400.
inline Object square_frame(std::string id, const Kind& kind) {
    return with_holes(chain(std::move(id), kind, rectangle({100, 100}, {500, 500}), true),
                      {rectangle({200, 200}, {400, 400})});
}

}  // namespace moonbeam::test
