#pragma once

#include <string>

#include "core/collision/collider.hpp"

namespace moonbeam::editor {

// Values as C++ source, with every digit.

std::string code_of(Vec2 point);
std::string code_of(const Segment& segment);
std::string code_of(const Circle& circle);
std::string code_of(const Bounds& box);
std::string code_of(const Polygon& points);
std::string code_of(const Geometry& geometry);
std::string code_of(const Transform& transform);

/// A whole file with one doctest case.
std::string doctest_case(std::string_view name, std::string_view header,
                         const std::vector<std::string>& lines);
/// A case that checks the depth and the normal which the expression `query` gives.
std::string separation_case(std::string_view header, std::vector<std::string> set_up, std::string_view query,
                            const Separation& answer);
/// A case of how two outlines collide, or of the first that is invalid.
std::string outlines_case(const Outline& a, const Outline& b);

}  // namespace moonbeam::editor
