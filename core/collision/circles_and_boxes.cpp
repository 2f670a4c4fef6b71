#include "core/collision/circles_and_boxes.hpp"

namespace moonbeam {

Separation separation_along(const Bounds& a, const Bounds& b, double Vec2::*axis) {
    const double forwards = a.max.*axis - b.min.*axis;
    const double backwards = b.max.*axis - a.min.*axis;
    Separation result{std::min(forwards, backwards), {}};
    result.normal.*axis = forwards <= backwards ? 1 : -1;
    return result;
}

Separation separation(const Bounds& a, const Bounds& b) {
    const Separation across = separation_along(a, b, &Vec2::x);
    const Separation down = separation_along(a, b, &Vec2::y);
    if (across.depth < 0 && down.depth < 0) {
        const Vec2 between_corners = across.normal * -across.depth + down.normal * -down.depth;
        return {-length(between_corners), normalized(between_corners)};
    }
    return across.depth <= down.depth ? across : down;
}

Separation separation(const Bounds& box, const Circle& circle) {
    if (!box.contains(circle.centre)) return separation(Circle{box.nearest_to(circle.centre), 0}, circle);
    return separation(box, square_about(circle.centre, circle.radius));
}

}  // namespace moonbeam
