#pragma once

#include "core/level/object.hpp"

namespace moonbeam {

/// An object's place and shape as Tiled has them: a rectangle or an ellipse turns about its top left corner.
struct TiledShape {
    enum class Form : std::uint8_t { point, rectangle, ellipse, polyline, polygon };

    Form form = Form::point;
    Vec2 origin;
    double rotation = 0;
    Vec2 size;
    std::vector<Vec2> points;
};

TiledShape tiled_shape_of(const Object& object);
/// A path, a box or a circle; an oval becomes a polygon.
Shape shape_from(const TiledShape& shape);
bool is_oval(const TiledShape& shape);
/// Of a rectangle or an ellipse. Any other form gives its origin.
Vec2 centre_of(const TiledShape& shape);

// Both within what Tiled's six digits lose.
bool same_outline(const TiledShape& a, const TiledShape& b);
bool same_pose(const TiledShape& a, const TiledShape& b);

}  // namespace moonbeam
