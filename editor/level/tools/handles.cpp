#include "editor/level/tools/handles.hpp"

#include "core/draw/debug_art.hpp"
#include "core/draw/object_art.hpp"
#include "core/draw/theme.hpp"
#include "core/level/prefabs.hpp"
#include "editor/level/edits/transform.hpp"
#include "editor/level/tools/picking.hpp"

namespace moonbeam::editor {
namespace {

using Role = Handle::Role;

constexpr double turn_handle_gap = 34;
// Grips on anything smaller would leave nothing to drag it by.
constexpr double smallest_with_grips = 24;

Vec2 turn_handle_of(const Object& object, const View& view) {
    const double gap = view.points(turn_handle_gap);
    if (object.looks_like<Light>()) return to_level(object, {moon_radius(view) + gap, 0});
    Object upright;
    upright.shape = object.shape;
    const Bounds local = bounds_of(upright);
    return to_level(object, {local.centre().x, local.min.y - gap});
}

void add_box_grips(const Object& object, Vec2 size, std::vector<Handle>& handles) {
    for (const double x : {-1, 0, 1}) {
        for (const double y : {-1, 0, 1}) {
            if (x != 0 || y != 0)
                handles.push_back(
                    {Role::box_grip, to_level(object, {x * size.x / 2, y * size.y / 2}), 0, {x, y}});
        }
    }
}

void add_shape_grips(const Object& object, const View& view, std::vector<Handle>& handles) {
    const Outline outline = outline_of(object);
    if (length(bounds_of(outline.points).size()) < view.points(smallest_with_grips)) return;
    if (const auto* box = std::get_if<BoxShape>(&object.shape))
        return add_box_grips(object, box->size, handles);
    if (outline.arc) {
        handles.push_back({Role::radius, outline.arc->at(0.5)});
        if (!outline.closed) handles.push_back({Role::arc_end, outline.arc->end()});
        return;
    }
    const bool is_path = std::holds_alternative<PathShape>(object.shape);
    for (std::size_t i = 0; i < outline.corner_count(); ++i) {
        handles.push_back({is_path ? Role::vertex : Role::end, outline.corner(i), i});
    }
    for (std::size_t i = 0; is_path && i < outline.edge_count(); ++i) {
        const Segment edge = outline.edge(i);
        if (length(edge) > view.points(2 * smallest_with_grips))
            handles.push_back({Role::new_vertex, lerp(edge.a, edge.b, 0.5), i + 1});
    }
}

// `start` is the object as the level stores it, and `shown` as it is on the canvas.
void add_track_grips(const Object& start, const Object& shown, const View& view,
                     std::vector<Handle>& handles) {
    const auto add_points = [&](Role role, const std::vector<Vec2>& offsets, Vec2 origin) {
        for (std::size_t i = 0; i < offsets.size(); ++i) {
            // One on the piece itself would leave nothing to drag the piece by.
            if (!touches(origin + offsets[i], shown.position))
                handles.push_back({role, origin + offsets[i], i});
        }
    };
    add_points(Role::rail_point, start.player.rail, start.position);
    add_points(Role::path_point, start.motion.path, start.position);
    if (const std::optional<Vec2>& range = start.player.range) {
        const double radius = turn_ring_radius(shown, view) + view.points(10);
        handles.push_back({Role::range_end, shown.position + direction_of(range->x) * radius, 0});
        handles.push_back({Role::range_end, shown.position + direction_of(range->y) * radius, 1});
    }
}

bool is_whole_copy(const Canvas& canvas) {
    const std::size_t index = canvas.selected().front();
    const CopyLink& copy = canvas.level().objects[index].copy;
    return copy && canvas.edited.open_copy() != copy->id && run_at(canvas.level().objects, index).size() == 1;
}

void draw_handle(Sketch& sketch, const Handle& handle, bool lit) {
    const Rgba fill = lit ? theme::accent : theme::text;
    const Vec2 at = handle.at;
    switch (handle.role) {
        case Role::turn:
            sketch.disc(at, sketch.points(8), lit ? theme::text : theme::accent);
            return sketch.arc(at, sketch.points(4), -40, 280, theme::surround, sketch.points(1.5));
        case Role::middle:
        case Role::pivot:
            sketch.ring(at, sketch.points(6), fill, sketch.points(1.4));
            return sketch.disc(at, sketch.points(1.8), fill);
        case Role::new_vertex:
            sketch.disc(at, sketch.points(4), lit ? theme::text : theme::accent);
            return sketch.disc(at, sketch.points(2.6), theme::surround);
        case Role::range_end:
        case Role::rail_point:
        case Role::velocity:
        case Role::path_point:
            sketch.disc(at, sketch.points(6), theme::surround);
            return sketch.disc(at, sketch.points(4.8),
                               lit                               ? theme::text
                               : handle.role == Role::path_point ? theme::motion
                                                                 : theme::player);
        case Role::scale:
        case Role::radius:
        case Role::arc_end:
        case Role::end:
        case Role::box_grip:
        case Role::vertex:
            sketch.fill(Bounds{at, at}.grown(sketch.points(4.5)), theme::surround);
            return sketch.fill(Bounds{at, at}.grown(sketch.points(3.5)), fill);
    }
}

}  // namespace

Vec2 pivot_of(const Canvas& canvas) {
    return canvas.edited.pivot ? *canvas.edited.pivot
                               : natural_pivot(canvas.shown().arranged, canvas.edited.movable());
}

std::vector<Handle> handles_of(const Canvas& canvas) {
    const View& view = canvas.camera.view;
    std::vector<Handle> handles;
    const Indices indices = canvas.edited.movable();
    if (indices.empty()) return handles;
    // A copy of a prefab of one object is handled as a copy, until the prefab is edited.
    if (const Object* object = canvas.only_selected(); object != nullptr && !is_whole_copy(canvas)) {
        if (object->hidden || object->looks_like<Note>()) return handles;
        add_track_grips(canvas.level().objects[indices.front()], *object, view, handles);
        if (canvas.is_displaced(*object)) return handles;
        handles.push_back({Role::turn, turn_handle_of(*object, view)});
        add_shape_grips(*object, view, handles);
        if (const BodyTraits* body = object->body()) {
            const Vec2 arrow = body->velocity * velocity_arrow_seconds;
            const double clear = reach_of(*object, view) + view.points(18);
            handles.push_back(
                {Role::velocity,
                 object->position + (arrow == Vec2{} ? Vec2{clear, 0}
                                                     : normalized(arrow) * std::max(clear, length(arrow)))});
        }
        if (canvas.edited.pivot) handles.push_back({Role::pivot, *canvas.edited.pivot});
        return handles;
    }
    const Bounds bounds = bounds_of(canvas.shown().level, indices);
    handles.push_back({Role::turn, {bounds.centre().x, bounds.min.y - view.points(turn_handle_gap)}});
    handles.push_back({canvas.edited.pivot ? Role::pivot : Role::middle, pivot_of(canvas)});
    if (length(bounds.size()) < view.points(smallest_with_grips)) return handles;
    const Bounds frame = bounds.grown(view.points(selection_frame_gap));
    const auto corner = [](const Bounds& box, Vec2 side) {
        return Vec2{side.x < 0 ? box.min.x : box.max.x, side.y < 0 ? box.min.y : box.max.y};
    };
    for (const Vec2 side : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}})
        handles.push_back({Role::scale, corner(frame, side), 0, corner(bounds, -side)});
    return handles;
}

std::optional<Handle> handle_at(const Canvas& canvas, Vec2 point) {
    const std::vector<Handle> handles = handles_of(canvas);
    const auto nearest = std::ranges::min_element(
        handles, {}, [&](const Handle& handle) { return distance(handle.at, point); });
    if (nearest == handles.end()) return std::nullopt;
    const double reach =
        canvas.camera.view.points(nearest->role == Role::turn ? pick_radius + 3 : pick_radius);
    if (distance(nearest->at, point) > reach) return std::nullopt;
    if (nearest->role == Role::middle) {
        // A selected object that lies there moves the selection just as well, and can still be clicked.
        const Indices under = objects_at(canvas.shown().level, point, canvas.camera.view);
        if (!under.empty() && canvas.edited.is_selected(under.front())) return std::nullopt;
    }
    return *nearest;
}

std::string_view hint_for(const Handle& handle) {
    switch (handle.role) {
        case Role::turn: return "Drag to turn · Shift: steps of 15° · Ctrl: invert snapping";
        case Role::middle:
            return "Drag to move the selection · O: turn and flip about the point under the pointer";
        case Role::pivot: return "Drag to move the point that the selection turns about";
        case Role::scale: return "Drag to scale · Shift: steps of 10% · Alt, once dragging: about the pivot";
        case Role::end: return "Drag to move this end · Shift: steps of 15° · Ctrl: invert snapping";
        case Role::box_grip: return "Drag to resize · Ctrl: invert snapping";
        case Role::vertex: return "Drag to move this point · Click it and press Delete to remove it";
        case Role::new_vertex: return "Drag to add a point here";
        case Role::radius: return "Drag to change the radius";
        case Role::arc_end: return "Drag to open or close the arc";
        case Role::range_end: return "Drag to set how far the player may turn it · Shift: steps of 15°";
        case Role::velocity: return "Drag to set the velocity that it starts with";
        case Role::rail_point: return "Drag to move this point of the rail";
        case Role::path_point: return "Drag to move this point of the path";
    }
    return "";
}

void draw_handles(Sketch& sketch, const Canvas& canvas, const std::optional<Handle>& hovered) {
    for (const Handle& handle : handles_of(canvas)) {
        if (handle.role == Role::turn) {
            const Vec2 stem = normalized(pivot_of(canvas) - handle.at) * sketch.points(turn_handle_gap);
            sketch.line(handle.at, handle.at + stem, theme::accent.faded(0.6), sketch.points(1));
        }
        if (handle.role == Role::velocity)
            sketch.dashed(canvas.only_selected()->position, handle.at, theme::player, sketch.points(1.2));
        const bool chosen = handle.role == Role::vertex && canvas.edited.selected_vertex == handle.index;
        draw_handle(sketch, handle,
                    chosen || (hovered && hovered->role == handle.role && hovered->at == handle.at));
    }
}

}  // namespace moonbeam::editor
