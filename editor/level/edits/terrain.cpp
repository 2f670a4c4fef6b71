#include "editor/level/edits/terrain.hpp"

#include <map>

#include "core/areas/clipping.hpp"
#include "core/level/layers.hpp"
#include "core/system/supervision.hpp"
#include "editor/level/edits/reshape.hpp"

namespace moonbeam::editor {
namespace {

void add_rings(Area rings, Area& area) {
    std::ranges::move(rings, std::back_inserter(area));
}

void give_outline(Object& object, Outline polygon) {
    const Bounds bounds = bounds_of(polygon);
    if (polygon.corner_count() == bounds.corners().size() &&
        std::ranges::is_permutation(polygon.points, bounds.corners()))
        return span_box(object, bounds.min, bounds.max);
    span_path(object, std::move(polygon));
}

// Rewrites a level's list, where some objects give way to new shapes.
class Reshaper {
public:
    explicit Reshaper(Level& level) : level_(level), ids_(level.objects) {}

    void remove(std::size_t index) { replacements_[index]; }
    /// At `index`, which may be the list's end. The first piece keeps the id of `model`, if it has one.
    std::vector<std::string> put(std::size_t index, Object model, Area area) {
        std::vector<ObjectList::Shared>& objects = replacements_[index];
        std::vector<std::string> ids;
        for (Outline& piece : polygons_of(std::move(area))) {
            stop_if_asked();
            if (model.id.empty() || !ids.empty())
                model.id = ids_.make(model.id.empty() ? "ground" : model.id);
            give_outline(model, std::move(piece));
            objects.push_back(std::make_shared<const Object>(model));
            ids.push_back(model.id);
            model.comment.clear();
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

struct MetGround {
    std::size_t index = 0;
    Area inside;
};

std::vector<MetGround> ground_meeting(const Level& level, const Area& area) {
    Bounds reach;
    for (const std::vector<Vec2>& ring : area) reach.add(bounds_of(ring).grown(2 / steps_per_unit));
    const Layers layers(level);
    std::vector<MetGround> found;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        const auto* wall = object.as<Wall>();
        if (wall == nullptr || wall->cloud || object.player.any() || object.motion.any() ||
            !reach.overlaps(bounds_of(object)) || !is_area(object) || !layers.can_be_picked(object))
            continue;
        Area inside = inside_of(outline_of(object));
        if (areas_meet(inside, area)) found.push_back({i, std::move(inside)});
    }
    return found;
}

// The one with the most corners is the base, which is worked on only where the others are.
Area union_of(std::vector<MetGround> grounds) {
    if (grounds.empty()) return {};
    const auto corners_of = [](const MetGround& ground) {
        std::size_t corners = 0;
        for (const std::vector<Vec2>& ring : ground.inside) corners += ring.size();
        return corners;
    };
    std::swap(grounds.front(), *std::ranges::max_element(grounds, {}, corners_of));
    Area others;
    for (MetGround& ground : std::span(grounds).subspan(1)) add_rings(std::move(ground.inside), others);
    if (others.empty()) return std::move(grounds.front().inside);
    return combined(grounds.front().inside, others, Overlay::unite).area;
}

std::vector<std::string> combine_shapes(Level& level, Indices indices, Overlay how) {
    std::erase_if(indices, [&](std::size_t i) { return !is_area(level.objects[i]); });
    if (indices.size() < 2) return {};
    const Layers layers(level);
    std::ranges::stable_sort(indices, {}, [&](std::size_t i) { return depth_of(level.objects[i], layers); });
    Reshaper reshaper(level);
    Object back = level.objects[indices.front()];
    Area others;
    for (const std::size_t index : std::span(indices).subspan(1)) {
        stop_if_asked();
        add_rings(inside_of(outline_of(level.objects[index])), others);
        reshaper.remove(index);
        if (how == Overlay::unite) back.comment += level.objects[index].comment;
    }
    std::vector<std::string> ids =
        reshaper.put(indices.front(), back, combined(inside_of(outline_of(back)), others, how).area);
    reshaper.finish();
    return ids;
}

}  // namespace

Area stroke_area(std::span<const Vec2> points, double radius) {
    // As shares of the radius. Finer curves would only make files longer and light slower.
    constexpr double sag_of_a_chord = 0.03;
    constexpr double least_detail = 0.025;
    Area area;
    for (const StepRing& ring :
         area_around(to_steps(points, steps_per_unit), radius * steps_per_unit,
                     radius * sag_of_a_chord * steps_per_unit, radius * least_detail * steps_per_unit)) {
        for (Vec2& point : area.emplace_back(to_units(ring, steps_per_unit)))
            point = Vec2{std::round(point.x * 10), std::round(point.y * 10)} / 10;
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
    const Area painted = combined(inside_of(box_outline(level.bounds())), area, Overlay::intersect).area;
    std::vector<MetGround> met = ground_meeting(level, painted);
    std::erase_if(met, [&](const MetGround& ground) { return level.objects[ground.index].layer != layer; });
    const std::size_t place = met.empty() ? level.objects.size() : met.front().index;
    Object model{{}, Wall{}};
    model.layer = layer;
    if (!met.empty()) model = level.objects[place];
    // Uniting would lose what sets it apart.
    std::erase_if(met, [&](const MetGround& ground) {
        const Object& object = level.objects[ground.index];
        return object.look != model.look || object.group != model.group ||
               object.properties != model.properties;
    });
    Reshaper reshaper(level);
    for (const MetGround& ground : met) {
        reshaper.remove(ground.index);
        if (ground.index != place) model.comment += level.objects[ground.index].comment;
    }
    Combination grown = combined(union_of(std::move(met)), painted, Overlay::unite);
    if (!grown.differs) return;
    reshaper.put(place, std::move(model), std::move(grown.area));
    reshaper.finish();
}

void erase_ground(Level& level, const Area& area) {
    Reshaper reshaper(level);
    for (const MetGround& ground : ground_meeting(level, area)) {
        Combination rest = combined(ground.inside, area, Overlay::subtract);
        if (rest.differs) reshaper.put(ground.index, level.objects[ground.index], std::move(rest.area));
    }
    reshaper.finish();
}

bool is_area(const Object& object) {
    const ShapeForm form = object.facts().form;
    if ((form != ShapeForm::any && form != ShapeForm::closed) || object.copy) return false;
    const auto* path = std::get_if<PathShape>(&object.shape);
    return path != nullptr ? path->closed : outline_of(object).closed;
}

std::vector<std::string> unite_shapes(Level& level, const Indices& indices) {
    return combine_shapes(level, indices, Overlay::unite);
}

std::vector<std::string> subtract_shapes(Level& level, const Indices& indices) {
    return combine_shapes(level, indices, Overlay::subtract);
}

}  // namespace moonbeam::editor
