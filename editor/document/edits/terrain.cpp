#include "editor/document/edits/terrain.hpp"

#include <functional>
#include <map>

#include "core/design/areas.hpp"
#include "core/geometry/slits.hpp"
#include "core/level/layers.hpp"
#include "editor/document/edits/reshape.hpp"

namespace moonbeam::editor {
namespace {

void add_inside(const Object& object, Paths& area) {
    std::ranges::move(inside_of(outline_of(object)), std::back_inserter(area));
}

Paths paths_of(const Area& area) {
    Paths paths;
    paths.reserve(area.size());
    for (const std::vector<Vec2>& polygon : area) paths.push_back(path_of(polygon));
    return paths;
}

void give_outline(Object& object, const std::vector<Vec2>& points) {
    const Bounds bounds = bounds_of(points);
    if (std::ranges::is_permutation(points, bounds.corners()))
        return span_box(object, bounds.min, bounds.max);
    span_path(object, points, true);
}

// Rewrites a level's list, where some objects give way to new shapes.
class Reshaper {
public:
    explicit Reshaper(Level& level) : level_(level), ids_(level.objects) {}

    void remove(std::size_t index) { replacements_[index]; }
    /// At `index`, which may be the list's end. The first piece keeps the id of `model`, if it has one.
    std::vector<std::string> put(std::size_t index, Object model, const Paths& paths) {
        std::vector<ObjectList::Shared>& objects = replacements_[index];
        std::vector<std::string> ids;
        for (const std::vector<Vec2>& piece : polygons_of(paths)) {
            if (model.id.empty() || !ids.empty())
                model.id = ids_.make(model.id.empty() ? "ground" : model.id);
            give_outline(model, piece);
            objects.push_back(std::make_shared<const Object>(model));
            ids.push_back(model.id);
        }
        return ids;
    }

    void finish() {
        std::vector<ObjectList::Shared> all;
        std::unordered_set<std::string> gone;
        for (std::size_t i = 0; i <= level_.objects.size(); ++i) {
            const auto found = replacements_.find(i);
            const bool is_replaced = found != replacements_.end();
            if (is_replaced) all.insert(all.end(), found->second.begin(), found->second.end());
            if (i == level_.objects.size()) break;
            if (!is_replaced) all.push_back(level_.objects.shared_at(i));
            if (is_replaced && found->second.empty()) gone.insert(level_.objects[i].id);
        }
        level_.objects = ObjectList(std::move(all));
        std::erase_if(level_.solution, [&](const Move& move) { return gone.contains(move.object); });
    }

private:
    Level& level_;
    IdMaker ids_;
    std::map<std::size_t, std::vector<ObjectList::Shared>> replacements_;
};

Indices ground_meeting(const Level& level, const Paths& area) {
    Bounds reach;
    for (const Path& path : area) reach.add(bounds_of(points_of(path)));
    const Layers layers(level);
    Indices found;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        const auto* wall = object.as<Wall>();
        if (wall != nullptr && !wall->cloud && !object.player.any() && !object.motion.any() &&
            reach.overlaps(bounds_of(object)) && is_area(object) && layers.can_be_picked(object) &&
            !combined(inside_of(outline_of(object)), area, ClipperLib::ctIntersection).empty())
            found.push_back(i);
    }
    return found;
}

std::vector<std::string> combine_shapes(Level& level, Indices indices, ClipperLib::ClipType how) {
    std::erase_if(indices, [&](std::size_t i) { return !is_area(level.objects[i]); });
    if (indices.size() < 2) return {};
    const Layers layers(level);
    std::ranges::stable_sort(indices, {}, [&](std::size_t i) { return depth_of(level.objects[i], layers); });
    Reshaper reshaper(level);
    Paths others;
    for (const std::size_t index : std::span(indices).subspan(1)) {
        add_inside(level.objects[index], others);
        reshaper.remove(index);
    }
    const Object& back = level.objects[indices.front()];
    std::vector<std::string> ids =
        reshaper.put(indices.front(), back, combined(inside_of(outline_of(back)), others, how));
    reshaper.finish();
    return ids;
}

// Chaikin's method, but a corner that is already gentle is left alone, so that points do not pile up.
std::vector<Vec2> with_corners_cut(const Outline& outline, const std::function<bool(Vec2)>& stays) {
    constexpr double gentle = 0.995;  // The cosine of about 6 degrees.
    const std::size_t count = outline.points.size();
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 corner = outline.points[i];
        const Vec2 before = outline.points[(i + count - 1) % count];
        const Vec2 after = outline.points[(i + 1) % count];
        const bool is_end = !outline.closed && (i == 0 || i + 1 == count);
        if (is_end || stays(corner) || touches(before, corner) || touches(corner, after) ||
            dot(normalized(corner - before), normalized(after - corner)) > gentle) {
            points.push_back(corner);
            continue;
        }
        const std::array cut{lerp(corner, before, 0.25), lerp(corner, after, 0.25)};
        std::ranges::copy(points_of(path_of(cut)), std::back_inserter(points));
    }
    return points;
}

}  // namespace

Area stroke_area(std::span<const Vec2> points, double radius) {
    // As shares of the radius. Finer curves would only make files longer and light slower.
    constexpr double sag_of_a_chord = 0.03;
    constexpr double least_detail = 0.025;
    ClipperLib::ClipperOffset offset(2, radius * sag_of_a_chord * steps_per_unit);
    offset.AddPath(path_of(points), ClipperLib::jtRound, ClipperLib::etOpenRound);
    Paths paths;
    offset.Execute(paths, radius * steps_per_unit);
    ClipperLib::CleanPolygons(paths, radius * least_detail * steps_per_unit);
    Area area;
    for (const Path& path : paths) {
        area.push_back(points_of(path));
        for (Vec2& point : area.back()) point = Vec2{std::round(point.x * 10), std::round(point.y * 10)} / 10;
    }
    return area;
}

Area cell_area(std::span<const Vec2> centres, double cell) {
    Area area;
    area.reserve(centres.size());
    for (const Vec2 centre : centres)
        area.push_back(box_outline(Bounds{centre, centre}.grown(cell / 2)).points);
    return area;
}

void paint_ground(Level& level, const Area& area, const std::string& layer) {
    const Paths painted =
        combined(paths_of(area), {path_of(level.bounds().corners())}, ClipperLib::ctIntersection);
    // Grown by a step, so that cells which only share a side count as meeting.
    ClipperLib::ClipperOffset offset;
    offset.AddPaths(painted, ClipperLib::jtMiter, ClipperLib::etClosedPolygon);
    Paths reach;
    offset.Execute(reach, 2);
    Indices met = ground_meeting(level, reach);
    std::erase_if(met, [&](std::size_t i) { return level.objects[i].layer != layer; });
    Object model{{}, Wall{}};
    model.layer = layer;
    if (!met.empty()) model = level.objects[met.front()];
    Reshaper reshaper(level);
    Paths ground;
    for (const std::size_t index : met) {
        const Object& object = level.objects[index];
        // Uniting would lose what sets it apart.
        if (object.look != model.look || object.group != model.group || object.properties != model.properties)
            continue;
        add_inside(object, ground);
        reshaper.remove(index);
    }
    if (combined(painted, ground, ClipperLib::ctDifference).empty()) return;
    reshaper.put(met.empty() ? level.objects.size() : met.front(), model,
                 combined(ground, painted, ClipperLib::ctUnion));
    reshaper.finish();
}

void erase_ground(Level& level, const Area& area) {
    const Paths erased = paths_of(area);
    Reshaper reshaper(level);
    for (const std::size_t index : ground_meeting(level, erased)) {
        const Object& object = level.objects[index];
        reshaper.put(index, object,
                     combined(inside_of(outline_of(object)), erased, ClipperLib::ctDifference));
    }
    reshaper.finish();
}

bool is_area(const Object& object) {
    const ShapeForm form = object.facts().form;
    return (form == ShapeForm::any || form == ShapeForm::closed) && !object.copy && outline_of(object).closed;
}

std::vector<std::string> unite_shapes(Level& level, const Indices& indices) {
    return combine_shapes(level, indices, ClipperLib::ctUnion);
}

std::vector<std::string> subtract_shapes(Level& level, const Indices& indices) {
    return combine_shapes(level, indices, ClipperLib::ctDifference);
}

void smooth_shape(Object& object, const Bounds& level) {
    if (!std::holds_alternative<BoxShape>(object.shape) && !std::holds_alternative<PathShape>(object.shape))
        return;
    convert_to_path(object);
    auto& path = std::get<PathShape>(object.shape);
    const auto stays = [&](Vec2 corner) {
        return !level.grown(-touch_distance).contains(to_level(object, corner));
    };
    const Outline outline{path.points, path.closed};
    if (slit_edges(outline).empty()) {
        path.points = with_corners_cut(outline, stays);
        return;
    }
    Paths area = inside_of(outline);
    for (Path& ring : area) ring = path_of(with_corners_cut({points_of(ring), true}, stays));
    // Where rounding a cave would break through the ground into two, the shape stays as it is.
    if (Area pieces = polygons_of(combined(area, {}, ClipperLib::ctUnion)); pieces.size() == 1)
        path.points = std::move(pieces.front());
}

}  // namespace moonbeam::editor
