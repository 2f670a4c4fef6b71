#pragma once

#include <string>

#include "core/collision/collider.hpp"
#include "core/draw/theme.hpp"

namespace moonbeam::editor {

/// One row of a panel of results.
struct Reading {
    std::string label;
    std::string value;
    Rgba color = theme::text;
};

Reading verdict_of(const Separation& found);
/// The verdict, the depth or the gap, and the normal, with every digit.
std::vector<Reading> exact_readings(const Separation& found);

/// Five digits.
std::string short_text(Vec2 point);
/// Every digit, on two lines if they are many.
std::string exact_text(Vec2 point);

/// "a capsule from (0, 0) to (0, 1), radius 0.5"
std::string geometry_text(const Geometry& geometry);
/// "turned by 30° and moved by (1, 2)". Empty if it does neither.
std::string transform_text(const Transform& transform);
/// "crosses itself at (5, 5)"
std::string fault_text(const PolygonFault& fault);

}  // namespace moonbeam::editor
