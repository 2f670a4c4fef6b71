#include "core/play/session/pick.hpp"

#include "core/draw/detail_filter.hpp"
#include "core/draw/object_art.hpp"

namespace moonbeam {

bool is_under(const Object& object, Vec2 point, const View& view) {
    if (object.looks_like<Note>()) return note_area(object).contains(point);
    const double reach =
        object.looks_like<Light>() ? reach_of(object, view) + view.points(3) : view.points(pick_radius);
    if (!Bounds{object.position, object.position}.grown(rough_reach(object) + reach).contains(point))
        return false;
    const Outline outline = outline_of(object);
    return distance(outline, point) <= reach || encloses(outline, point);
}

}  // namespace moonbeam
