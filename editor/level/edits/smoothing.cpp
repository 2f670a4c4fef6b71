#include "editor/level/edits/smoothing.hpp"

#include "core/collision/box_tree.hpp"
#include "core/design/areas.hpp"
#include "editor/level/edits/reshape.hpp"

namespace moonbeam::editor {
namespace {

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

}  // namespace moonbeam::editor
