#include "editor/level/edits/reshape.hpp"

#include <fmt/core.h>

#include "core/areas/areas.hpp"
#include "core/collision/index/box_tree.hpp"
#include "core/collision/outlines/ring_fault.hpp"
#include "core/collision/polygon.hpp"
#include "core/geometry/angle.hpp"

namespace moonbeam::editor {
namespace {

struct RingPlace {
    std::vector<Vec2>& ring;
    std::vector<Vec2>::iterator point;
};

// It turns the holes to run as in the outline, so that neighbours there are neighbours here.
RingPlace place_of_vertex(PathShape& path, std::size_t vertex) {
    const Outline outline = local_outline(path);
    const std::size_t number = outline.ring_of(vertex);
    if (number > 0) path.holes = holes_of(outline);
    std::vector<Vec2>& ring = number > 0 ? path.holes.at(number - 1) : path.points;
    return {ring, ring.begin() + static_cast<std::ptrdiff_t>(vertex - outline.first_corner_of(number))};
}

// Chaikin's method, but a corner that is already gentle is left alone, so that points do not pile up.
class CornerCutter {
public:
    explicit CornerCutter(const Outline& outline) : outline_(outline) {
        std::vector<Bounds> boxes(outline.closed ? outline.corner_count() / corners_in_a_run + 1 : 0);
        for (std::size_t i = 0; outline.closed && i < outline.corner_count(); ++i)
            boxes[i / corners_in_a_run].add(outline.corner(i));
        if (!boxes.empty() && boxes.back().empty()) boxes.pop_back();
        runs_.reset(boxes);
    }

    /// The two points that take a corner's place, unless it stays.
    std::optional<Segment> cut_at(std::size_t index) const {
        constexpr double gentle = 0.995;  // The cosine of about 6 degrees.
        const Vec2 corner = outline_.corner(index);
        const Vec2 before = outline_.corner(outline_.before(index));
        const Vec2 after = outline_.corner(outline_.after(index));
        const bool is_end = !outline_.closed && (index == 0 || index + 1 == outline_.points.size());
        if (is_end || distance(before, corner) < shortest_edge || distance(corner, after) < shortest_edge ||
            dot(normalized(corner - before), normalized(after - corner)) > gentle)
            return std::nullopt;
        const auto towards = [&](Vec2 neighbour) {
            const Vec2 steps = lerp(corner, neighbour, 0.25) * steps_per_unit;
            return Vec2{std::round(steps.x), std::round(steps.y)} / steps_per_unit;
        };
        const Segment cut{towards(before), towards(after)};
        // The cut's ends are rounded, which shifts the rest of both edges a little too.
        const bool is_clear = length(cut) > clearance &&
                              !holds_another(index, {{cut.a, corner, cut.b}, true}) &&
                              !holds_another(index, {{before, corner, after}});
        return is_clear ? std::optional(cut) : std::nullopt;
    }

private:
    // Corners that follow each other lie together, so they share a box.
    static constexpr std::size_t corners_in_a_run = 32;
    static constexpr double clearance = 2 / steps_per_unit;
    static constexpr double shortest_edge = 8 * clearance;

    // Edges do not cross, so only a corner of theirs can be in the way.
    bool holds_another(std::size_t index, const Outline& changed) const {
        const Bounds reach = bounds_of(changed).grown(clearance);
        const auto is_in_the_way = [&](std::size_t other) {
            const Vec2 corner = outline_.corner(other);
            return reach.contains(corner) && other != index && other != outline_.before(index) &&
                   other != outline_.after(index) &&
                   (distance(changed, corner) < clearance || encloses(changed, corner));
        };
        bool found = false;
        runs_.for_each_overlapping(reach, [&](std::size_t run) {
            const std::size_t end = std::min(outline_.corner_count(), (run + 1) * corners_in_a_run);
            for (std::size_t other = run * corners_in_a_run; other < end && !found; ++other)
                found = is_in_the_way(other);
        });
        return found;
    }

    const Outline& outline_;
    BoxTree runs_;
};

}  // namespace

void span_segment(Object& object, Vec2 a, Vec2 b) {
    object.position = tidy((a + b) / 2);
    object.angle = wrap_degrees(tidy(heading_of(b - a)));
    object.shape = SegmentShape{tidy(distance(a, b))};
}

void span_box(Object& object, Vec2 a, Vec2 b) {
    object.position = tidy((a + b) / 2);
    object.angle = 0;
    object.shape = BoxShape{tidy(bounds_of(a, b).size())};
}

void span_path(Object& object, Outline outline) {
    object.position = tidy(bounds_of(outline).centre());
    object.angle = 0;
    outline.change_corners([&](Vec2 point) { return tidy(point - object.position); });
    object.shape = path_along(outline);
}

void resize_box(Object& object, Vec2 grip, Vec2 to) {
    Vec2& size = std::get<BoxShape>(object.shape).size;
    const Vec2 local = to_local(object, to);
    Vec2 centre;
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
        const double fixed = -(grip.*axis) * size.*axis / 2;
        if (grip.*axis == 0 || std::abs(local.*axis - fixed) <= touch_distance) continue;
        centre.*axis = (fixed + local.*axis) / 2;
        size.*axis = tidy(std::abs(local.*axis - fixed));
    }
    object.position = tidy(to_level(object, centre));
}

bool flattens_box(const Object& object, Vec2 grip, Vec2 to) {
    const Vec2 size = std::get<BoxShape>(object.shape).size;
    const Vec2 local = to_local(object, to);
    const auto flattens = [&](double Vec2::*axis) {
        return grip.*axis != 0 && std::abs(local.*axis + grip.*axis * size.*axis / 2) <= touch_distance;
    };
    return flattens(&Vec2::x) || flattens(&Vec2::y);
}

void convert_to_path(Object& object) {
    if (!has_shape(object.kind) || std::holds_alternative<PathShape>(object.shape)) return;
    Object unplaced;
    unplaced.shape = object.shape;
    Outline outline = outline_of(unplaced);
    for (Vec2& point : outline.points) point = outline.arc ? tidy(point) : point;
    if (outline.arc && !outline.closed)
        std::ranges::reverse(outline.points);  // Keeps the hollow side in front.
    object.shape = PathShape{std::move(outline.points), outline.closed};
}

void move_vertex(Object& object, std::size_t vertex, Vec2 to) {
    path_corner(std::get<PathShape>(object.shape), vertex) = tidy(to_local(object, to));
}

void insert_vertex(Object& object, std::size_t vertex, Vec2 at) {
    const RingPlace before = place_of_vertex(std::get<PathShape>(object.shape), vertex - 1);
    before.ring.insert(before.point + 1, tidy(to_local(object, at)));
}

bool can_remove_vertex(const Object& object, std::size_t vertex) {
    const auto* path = std::get_if<PathShape>(&object.shape);
    if (path == nullptr) return false;
    if (vertex < path->points.size()) return path->points.size() > path->fewest_points();
    return path->closed && vertex < path->point_count();
}

void remove_vertex(Object& object, std::size_t vertex) {
    if (!can_remove_vertex(object, vertex)) return;
    auto& path = std::get<PathShape>(object.shape);
    const RingPlace place = place_of_vertex(path, vertex);
    place.ring.erase(place.point);
    std::erase_if(path.holes,
                  [](const std::vector<Vec2>& hole) { return hole.size() < fewest_points_of_a_polygon; });
}

void reverse_sides(Object& object) {
    if (auto* path = std::get_if<PathShape>(&object.shape)) {
        std::ranges::reverse(path->points);
    } else if (std::holds_alternative<SegmentShape>(object.shape)) {
        object.angle = tidy(wrap_degrees(object.angle + 180));
    }
}

void smooth_shape(Object& object, const Bounds& level) {
    if (!std::holds_alternative<BoxShape>(object.shape) && !std::holds_alternative<PathShape>(object.shape))
        return;
    convert_to_path(object);
    auto& path = std::get<PathShape>(object.shape);
    Outline outline = local_outline(path);
    // A slit would open up, so its cave becomes a hole first.
    if (const Area inside = path.closed ? inside_of(outline) : Area{}; inside.size() > outline.ring_count()) {
        const std::vector<Outline> pieces = polygons_of(inside);
        if (pieces.size() == 1) outline = pieces.front();
    }
    const CornerCutter cutter(outline);
    Holes rings(outline.ring_count());
    rings.front().reserve(2 * outline.points.size());
    for (std::size_t i = 0; i < outline.corner_count(); ++i) {
        std::vector<Vec2>& ring = rings[outline.ring_of(i)];
        const bool is_within = level.grown(-touch_distance).contains(to_level(object, outline.corner(i)));
        if (const std::optional<Segment> cut = is_within ? cutter.cut_at(i) : std::nullopt) {
            ring.insert(ring.end(), {cut->a, cut->b});
        } else {
            ring.push_back(outline.corner(i));
        }
    }
    path.points = std::move(rings.front());
    rings.erase(rings.begin());
    if (path.closed) path.holes = std::move(rings);
}

std::optional<std::string> shape_fault(const Object& object) {
    const auto* path = std::get_if<PathShape>(&object.shape);
    if (path == nullptr || !path->closed || object.scenery) return std::nullopt;
    if (object.body() != nullptr && (!path->holes.empty() || !is_convex(path->points)))
        return fmt::format("\"{}\" is a body, which needs a convex shape without holes", object.id);
    // The window waits for this. What is more intricate is left to the check in the background.
    std::size_t tests_left = 5'000'000;
    const std::optional<RingFault> fault = find_ring_fault(outline_of(object), tests_left);
    if (!fault) return std::nullopt;
    if (fault->ring == 0) return fmt::format("\"{}\" would cross itself", object.id);
    if (fault->other == 0 && fault->cause != RingFault::Cause::no_area)
        return fmt::format("a hole of \"{}\" would not lie within its outline", object.id);
    const bool is_alone = fault->other == fault->ring || fault->cause == RingFault::Cause::no_area;
    return fmt::format("a hole of \"{}\" would {}", object.id,
                       is_alone ? "have no clear inside" : "overlap another");
}

std::optional<std::string> spoiled_shape(const Level& before, const Level& after) {
    std::optional<std::unordered_map<std::string_view, std::size_t>> earlier_places;
    const auto earlier_self = [&](std::size_t index) -> const Object* {
        const std::string& id = after.objects[index].id;
        if (index < before.objects.size() && before.objects[index].id == id) return &before.objects[index];
        if (!earlier_places) earlier_places = index_by_id(before.objects);
        const auto found = earlier_places->find(id);
        return found != earlier_places->end() ? &before.objects[found->second] : nullptr;
    };
    for (std::size_t i = 0; i < after.objects.size(); ++i) {
        const Object& object = after.objects[i];
        if (!std::holds_alternative<PathShape>(object.shape)) continue;
        const Object* earlier = earlier_self(i);
        if (earlier == nullptr || earlier == &object || earlier->shape == object.shape) continue;
        if (std::optional<std::string> fault = shape_fault(object); fault && !shape_fault(*earlier))
            return fault;
    }
    return std::nullopt;
}

}  // namespace moonbeam::editor
