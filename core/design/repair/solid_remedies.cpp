#include <fmt/core.h>

#include "core/areas/areas.hpp"
#include "core/check/problem.hpp"
#include "core/design/measures.hpp"
#include "core/design/repair/remedies.hpp"
#include "core/design/repair/rocks.hpp"

namespace moonbeam {
namespace {

// A solid of this area costs as much again as a tiny one.
constexpr double area_of_a_large_rock = 22'000;

double cost_of_area(const Outline& outline, double scale) {
    return std::abs(signed_area(outline.points)) / (area_of_a_large_rock * scale * scale);
}

// A cheat counts as stopped only if it runs well into the solid, so that its neighbours are stopped too.
std::function<bool(const CheatStep&)> stopped_by(Outline solid, double scale) {
    constexpr double least_depth = 3;
    const Vec2 centre = bounds_of(solid.points).centre();
    for (Vec2& corner : solid.points) corner = corner + normalized(centre - corner) * (least_depth * scale);
    const Bounds bounds = bounds_of(solid.points);
    return [solid = std::move(solid), bounds](const CheatStep& cheat) {
        const auto meets = [&](const Segment& line) {
            return bounds.overlaps(bounds_of(line)) &&
                   !clip_line(line.a, line.b - line.a, {0, 1}, bounds).empty() && crosses(solid, line);
        };
        return std::ranges::any_of(cheat.legs, [&](const Leg& leg) { return meets(leg.path()); }) ||
               std::ranges::any_of(cheat.moved_edges, meets);
    };
}

// New rock wears what the nearest solid wall wears, if that repeats and so suits any shape.
Object wall_like_its_neighbours(const Level& level, Vec2 place, std::string_view name) {
    const Layers layers(level);
    Object wall{IdMaker(level.objects).make(name), Wall{}};
    double nearest = infinity;
    for (const Object& object : level.objects) {
        if (!object.is_fixed_wall() || object.look.tile == 0) continue;
        const double gap = distance(outline_of(object), place);
        if (gap >= nearest) continue;
        nearest = gap;
        wall.look = object.look;
        wall.layer = layers.can_be_picked(object) ? object.layer : "";
    }
    return wall;
}

Remedy new_solid(const RepairContext& context, Alteration alteration, std::string_view name) {
    const double scale = scale_of(context.level);
    const Outline outline = alteration.place;
    return {std::move(alteration).dearer_by(cost_of_area(outline, scale)), stopped_by(outline, scale),
            [outline, name, scale](Level& level) {
                Object wall = wall_like_its_neighbours(level, outline.points.front(), name);
                give_polygon(wall, outline, scale);
                level.objects.add(std::move(wall));
            },
            true};
}

std::optional<Remedy> peak_remedy(const RepairContext& context, const Peak& peak) {
    // What hangs from above or juts out sideways suits fewer scenes than a hill does.
    constexpr double cost_of_an_odd_peak = 0.7;
    // Its area costs less than that of a free rock.
    constexpr double area_discount_of_a_crag = 0.4;
    constexpr double area_share_of_a_hill = 0.7;
    const double oddness = peak.rise.y < 0 ? 0 : cost_of_an_odd_peak;
    const double scale = scale_of(context.level);
    const double area = cost_of_area(peak.outline, scale);
    if (!peak.host)
        return new_solid(context,
                         Alteration{Alteration::Sort::add_peak, {}, "Add a crag", peak.outline}
                             .dearer_by(oddness)
                             .dearer_by(-area_discount_of_a_crag * area),
                         "crag");
    const Object& wall = context.level.objects[*peak.host];
    if (!can_grow(wall, context.layers) || !std::holds_alternative<PathShape>(wall.shape))
        return std::nullopt;
    const Area before = inside_of(outline_of(wall));
    // One that bridges a valley would leave a cave under it.
    if (combined(before, inside_of(peak.outline), Overlay::unite).area.size() != before.size())
        return std::nullopt;
    return Remedy{
        Alteration{
            Alteration::Sort::raise_ground, wall.id,
            fmt::format("Raise {} at {}", wall.id, place_text(neat(bounds_of(peak.outline).centre(), scale))),
            peak.outline}
            .dearer_by(oddness)
            .dearer_by(area_share_of_a_hill * area),
        stopped_by(peak.outline, scale),
        changing(*peak.host, [peak, scale](Object& ground) { grow_wall(ground, peak.outline, scale); }),
        true};
}

std::optional<Remedy> cell_remedy(const RepairContext& context, Vec2 point) {
    const double cell = context.level.cell;
    const Vec2 centre = cell_of(point, cell) * cell;
    const Bounds box = square_about(centre, cell / 2);
    if (!context.level.bounds().contains(box) || !context.space.is_free(centre)) return std::nullopt;
    const Outline inner = box_outline(box.grown(-cell / 100));
    const auto is_in_it = [&](const Object& object) {
        return object.on_board() && object.is_solid() && box.overlaps(bounds_of(object)) &&
               gap_between(inner, outline_of(object)) == 0;
    };
    if (std::ranges::any_of(context.level.objects, is_in_it)) return std::nullopt;
    return Remedy{{Alteration::Sort::add_cell, {}, "Add a wall cell", box_outline(box.grown(-cell / 4))},
                  stopped_by(box_outline(box), scale_of(context.level)),
                  [box](Level& level) {
                      Object wall = wall_like_its_neighbours(level, box.centre(), "wall");
                      wall.position = box.centre();
                      wall.shape = BoxShape{box.size()};
                      level.objects.add(std::move(wall));
                  },
                  true};
}

constexpr std::array extension_lengths{12.0, 24.0, 40.0, 60.0, 85.0, 120.0, 170.0};

Outline strip_beyond(const WallEnd& end, double more) {
    const auto [a, b] = end.edge;
    return a == b ? Outline{{a, a + end.way * more}}
                  : Outline{{a, b, b + end.way * more, a + end.way * more}, true};
}

// How far it is from a gate's end to the next fixed wall. Infinite if there is none within `most`.
double gap_beyond(const Level& level, const WallEnd& end, double most) {
    double gap = infinity;
    for (const Vec2 corner : {end.edge.a, end.edge.b}) {
        const Segment probe{corner, corner + end.way * most};
        for (const Object& wall : level.objects) {
            if (!wall.is_fixed_wall() || !bounds_of(wall).grown(touch_distance).overlaps(bounds_of(probe)))
                continue;
            const Outline outline = outline_of(wall);
            if (encloses(outline, corner)) return 0;
            for (std::size_t i = 0; i < outline.edge_count(); ++i) {
                // A thin wall may lie in line with the gate.
                const Segment edge = outline.edge(i);
                for (const Vec2 point : {edge.a, edge.b, intersect(probe, edge).point.value_or(edge.a)}) {
                    if (touches(probe, point)) gap = std::min(gap, distance(corner, point));
                }
            }
        }
    }
    return gap;
}

// Whether no switch of the gate's channel is on during the step.
std::function<bool(const CheatStep&)> finds_it_shut(const Puzzle& puzzle, const Gate& gate) {
    return [&puzzle, channel = gate.channel](const CheatStep& step) {
        return std::ranges::none_of(puzzle.switches(), [&](ObjectIndex each) {
            return puzzle.level().objects[each].as<Switch>()->channel == channel &&
                   ((step.arrangement.switches_on & puzzle.bit_of(each)) != 0 ||
                    std::ranges::count(step.legs, each, &Leg::object) > 0);
        });
    };
}

}  // namespace

std::vector<Remedy> wall_extensions(const RepairContext& context) {
    constexpr std::size_t most_extensions = 2000;
    const double scale = scale_of(context.level);
    std::vector<Remedy> remedies;
    for (ObjectIndex i = 0; i < context.level.objects.size() && remedies.size() < most_extensions; ++i) {
        const Object& wall = context.level.objects[i];
        if (context.level.cell > 0 || !wall.is_fixed_wall() || !can_grow(wall, context.layers)) continue;
        for (const WallEnd& end : ends_of(wall)) {
            for (const double usual : extension_lengths) {
                const double more = neat(usual * scale, scale);
                const Outline strip = strip_beyond(end, more);
                if (!context.level.bounds().contains(bounds_of(strip)) || !context.space.is_free(strip, i))
                    break;
                remedies.push_back({Alteration{Alteration::Sort::extend_wall, wall.id,
                                               fmt::format("Extend {} by {}", wall.id, more), strip}
                                        .dearer_by(usual / extension_lengths.back()),
                                    stopped_by(strip, scale),
                                    changing(i, [end, more](Object& longer) { extend(longer, end, more); }),
                                    true});
            }
        }
    }
    return remedies;
}

std::vector<Remedy> gate_extensions(const RepairContext& context) {
    std::vector<Remedy> remedies;
    if (context.puzzle.switches().empty()) return remedies;
    const double scale = scale_of(context.level);
    for (ObjectIndex i = 0; i < context.level.objects.size(); ++i) {
        const Object& object = context.level.objects[i];
        const auto* gate = object.as<Gate>();
        if (gate == nullptr || gate->open || !object.is_fixed() || !may_be_altered(object, context.layers))
            continue;
        for (const WallEnd& end : ends_of(object)) {
            const double more = gap_beyond(context.level, end, extension_lengths.back() * scale);
            if (more <= touch_distance || std::isinf(more)) continue;
            const Outline strip = strip_beyond(end, more);
            remedies.push_back(
                {Alteration{Alteration::Sort::extend_gate, object.id,
                            fmt::format("Extend {} by {}", object.id, neat(more, scale)), strip}
                     .dearer_by(more / (extension_lengths.back() * scale)),
                 [meets = stopped_by(strip, 0), is_shut = finds_it_shut(context.puzzle, *gate)](
                     const CheatStep& step) { return meets(step) && is_shut(step); },
                 changing(i, [end, more](Object& longer) { extend(longer, end, more); }), true});
        }
    }
    return remedies;
}

std::optional<Remedy> solid_against(const RepairContext& context, const CheatStep& cheat, Dice& dice) {
    constexpr int most_points_tried = 12;
    constexpr double peak_chance = 0.5;
    for (int tries = 0; tries < most_points_tried && !cheat.legs.empty(); ++tries) {
        const Leg& leg = dice.pick(cheat.legs);
        const Vec2 point = lerp(leg.from, leg.to, dice.between(0, 1));
        if (!context.space.is_free(point)) continue;
        if (context.level.cell > 0) return cell_remedy(context, point);
        if (dice.chance(peak_chance)) {
            const std::optional<Peak> peak = peak_through(context.space, context.level, point, dice);
            return peak ? peak_remedy(context, *peak) : std::nullopt;
        }
        const std::optional<Outline> rock = free_rock(context.space, context.level, point, dice);
        if (!rock) return std::nullopt;
        return new_solid(context, {Alteration::Sort::add_rock, {}, "Add a rock", *rock}, "rock");
    }
    return std::nullopt;
}

}  // namespace moonbeam
