#include "core/design/repair/alterations.hpp"

#include <functional>

#include "core/areas/areas.hpp"
#include "core/collision/outlines/overlap.hpp"
#include "core/design/judging.hpp"
#include "core/design/measures.hpp"

namespace moonbeam {
namespace {

// How far it is straight down from `point` to a wall. Infinite if there is none.
double drop_to(const Outline& wall, Vec2 point) {
    if (encloses(wall, point) || distance(wall, point) <= touch_distance) return 0;
    double drop = infinity;
    for (std::size_t i = 0; i < wall.edge_count(); ++i) {
        if (const auto hit = intersect(wall.edge(i), {point, point + Vec2{0, max_coordinate}}).point)
            drop = std::min(drop, hit->y - point.y);
    }
    return drop;
}

struct GroundBelow {
    ObjectIndex wall = 0;
    double drop = infinity;
};

GroundBelow ground_below(const Level& level, Vec2 point) {
    GroundBelow nearest;
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        if (!level.objects[i].is_fixed_wall()) continue;
        const double drop = drop_to(outline_of(level.objects[i]), point);
        if (drop < nearest.drop) nearest = {i, drop};
    }
    return nearest;
}

// From `top` down into the ground, with its foot wider by `flare`. Nothing if the ground ends under it.
std::optional<Outline> footing_under(const Segment& top, double flare, const Outline& ground,
                                     const Level& level) {
    const Interval foot{std::max(0.0, top.a.x - flare), std::min(level.size.x, top.b.x + flare)};
    std::vector<double> stops{foot.from, foot.to};
    for (std::size_t i = 0; i < ground.corner_count(); ++i)
        stops.push_back(std::clamp(ground.corner(i).x, foot.from, foot.to));
    std::ranges::sort(stops, std::greater{});
    stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
    Outline footing{{level.bounds().nearest_to(top.a), level.bounds().nearest_to(top.b)}, true};
    for (const double x : stops) {
        const double drop = drop_to(ground, {x, top.a.y});
        if (std::isinf(drop)) return std::nullopt;
        footing.points.push_back({x, tidy(top.a.y + drop + scale_of(level))});
    }
    return footing;
}

// The widest first. Light that comes to the house low down leaves room only for a narrower one.
std::vector<Outline> footings_for(const Level& level, const Bounds& house, const GroundBelow& below) {
    constexpr double usual_lip = 10;
    const double scale = scale_of(level);
    const double lip = neat(usual_lip * scale, scale);
    const double flare = neat(std::min(2 * below.drop, 2 * lip), scale);
    const Outline ground = outline_of(level.objects[below.wall]);
    std::vector<Outline> footings;
    for (const auto& [beyond, wider] :
         {std::pair{lip, flare}, {0, flare}, {0, 0}, {-house.size().x / 4, 0}}) {
        const Segment top{{house.min.x - beyond, house.max.y}, {house.max.x + beyond, house.max.y}};
        if (std::optional<Outline> footing = footing_under(top, wider, ground, level))
            footings.push_back(std::move(*footing));
    }
    return footings;
}

bool buries_something(const Level& level, const Outline& footing) {
    return std::ranges::any_of(level.objects, [&](const Object& object) {
        return (object.is_solid() || object.is<Light>()) && !object.is_fixed_wall() && object.on_board() &&
               intrudes(outline_of(object), footing);
    });
}

// It becomes a part of the ground where that may grow, and a rock of its own elsewhere.
AlteredLevel with_footing(AlteredLevel altered, ObjectIndex wall, const Outline& footing,
                          const std::string& house) {
    ObjectList& objects = altered.level.objects;
    Object built = objects[wall];
    if (can_grow(built, Layers(altered.level)) && outline_of(built).closed &&
        grow_wall(built, footing, scale_of(altered.level))) {
        objects.set(wall, built);
    } else {
        built = {IdMaker(objects).make("rock"), Wall{}};
        give_polygon(built, footing, scale_of(altered.level));
        objects.add(built);
    }
    const bool is_new_ground = std::ranges::any_of(altered.alterations, [&](const Alteration& earlier) {
        return earlier.sort == Alteration::Sort::lay_ground && earlier.object == built.id;
    });
    if (!is_new_ground)
        altered.alterations.push_back(
            {Alteration::Sort::add_footing, built.id, "Put ground under " + house, footing});
    return altered;
}

}  // namespace

bool grow_wall(Object& wall, const Outline& more, double scale) {
    const std::vector<Outline> united =
        polygons_of(combined(inside_of(outline_of(wall)), inside_of(more), Overlay::unite).area);
    if (united.size() == 1) give_polygon(wall, united.front(), scale);
    return united.size() == 1;
}

std::optional<AlteredLevel> with_footings(AlteredLevel altered, double most_gap, Meter& meter) {
    const Level before = altered.level;
    std::optional<Win> intended;
    for (const Object& house : before.objects) {
        if (!house.is<House>() || house.is_piece() || house.motion.any()) continue;
        const Bounds bounds = bounds_of(house);
        const GroundBelow below = ground_below(altered.level, {bounds.centre().x, bounds.max.y});
        if (below.drop * steps_per_unit < 1 || std::isinf(below.drop) ||
            below.drop > most_gap * bounds.size().y)
            continue;
        if (!intended) intended = stored_win(Puzzle(before), before, meter);
        if (!intended) return std::nullopt;
        for (const Outline& footing : footings_for(altered.level, bounds, below)) {
            if (buries_something(altered.level, footing)) continue;
            AlteredLevel built = with_footing(altered, below.wall, footing, house.id);
            if (!keeps_win(built.level, *intended, meter)) continue;
            altered = std::move(built);
            break;
        }
    }
    return altered.level == before ? std::nullopt : std::optional(std::move(altered));
}

}  // namespace moonbeam
