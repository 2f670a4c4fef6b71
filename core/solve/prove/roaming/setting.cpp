#include "core/solve/prove/roaming/setting.hpp"

#include "core/geometry/angle.hpp"

namespace moonbeam {
namespace {

// Beyond this, cutting the level into cells takes longer than a step of a proof may.
constexpr std::size_t most_planned_edges = 2000;

Interval angles_of(const Segment& edge, double swing) {
    // The tracer takes an edge's direction from its object's angle, and not from its rounded ends.
    const double doubt = 1e-9 + 1e-7 / length(edge);
    const double angle = heading_of(edge.b - edge.a);
    return {angle - swing - doubt, angle + swing + doubt};
}

bool matters_to_a_way(const Object& object) {
    return object.is<Light>() || object.is<House>() || object.facts().steers_light();
}

bool is_beyond_floor_plans(const Object& object) {
    const bool bends_light =
        object.facts().material == Material::glass ||
        (object.facts().steers_light() && std::holds_alternative<CircleShape>(object.shape));
    return bends_light || (matters_to_a_way(object) && object.motion.any());
}

}  // namespace

bool is_roamer(const Object& object) {
    return object.player.can_move() && object.player.rail.empty() && object.facts().steers_light() &&
           std::holds_alternative<SegmentShape>(object.shape);
}

LightTarget RoamingSetting::target_of(const LooseEdge& edge) const {
    LightTarget target{edge.owner.index, edge.front, edge.back,
                       angles_of(edge.middle, edge.owner.pose.swing)};
    floor.cut_up(region_round(edge), target.patches);
    return target;
}

std::vector<Region> RoamingSetting::places_that_see(ObjectIndex house) const {
    std::vector<FloorPlan::Patch> patches;
    for (const LightTarget& target : targets) {
        for (std::size_t i = 0; i < target.patches.size() && target.object == house; ++i)
            add_to_patches(patches, target.patches[i].cell, target.patches[i].region);
    }
    return floor.places_that_see(patches);
}

std::optional<RoamingSetting> RoamingSetting::of(const Puzzle& puzzle) {
    const Level& level = puzzle.level();
    if (std::ranges::any_of(level.objects, is_beyond_floor_plans)) return std::nullopt;
    std::vector<Surface> surfaces;
    std::vector<Segment> borders;
    std::vector<LooseEdge> chords;
    std::vector<Outline> zones;
    std::vector<std::size_t> pieces;
    Outline room;
    Channels with_switches;
    for (const Object& object : level.objects) {
        if (const auto* control = object.as<Switch>()) with_switches.insert(control->channel);
    }
    const auto can_be_worked = [&](const Object& object) {
        return object.is<Gate>() && with_switches.contains(object.as<Gate>()->channel);
    };
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        if (object.motion.any() || object.body() != nullptr || can_be_worked(object)) continue;
        if (object.is<Zone>() && object.is_fixed()) {
            const Outline& zone = zones.emplace_back(outline_of(object));
            for (std::size_t edge = 0; edge < zone.edge_count() && !zone.arc; ++edge) {
                if (length(zone.edge(edge)) > touch_distance) borders.push_back(zone.edge(edge));
            }
        }
        if (object.facts().material.value_or(Material::sensor) == Material::sensor) continue;
        if (const std::optional<std::size_t> piece = puzzle.piece_of(i)) {
            pieces.push_back(*piece);
        } else if (std::holds_alternative<CircleShape>(object.shape)) {
            add_loose_edges(object, {i, {object.position, object.angle}}, chords);
        } else {
            add_surfaces(object, i, surfaces, room);
        }
        if (surfaces.size() + borders.size() + chords.size() > most_planned_edges) return std::nullopt;
    }
    std::optional<FloorPlan> floor = FloorPlan::of(level.bounds(), surfaces, borders);
    if (!floor) return std::nullopt;

    RoamingSetting setting{std::move(*floor), {}, std::move(chords), std::move(zones), {}, std::move(pieces)};
    for (const Surface& surface : surfaces)
        setting.targets.push_back(
            {surface.object, surface.front, surface.back, angles_of(surface.segment, 0), {}, true});
    for (std::size_t cell = 0; cell < setting.floor.cells().size(); ++cell) {
        for (const FloorPlan::Face& face : setting.floor.cells()[cell].faces) {
            for (const FloorPlan::Contact& contact : face.contacts)
                setting.targets[contact.surface].patches.push_back(
                    {cell, region_round(contact.stretch, cone_slack)});
        }
    }
    for (const LooseEdge& chord : setting.chords) {
        if (level.objects[chord.owner.index].is<House>()) setting.targets.push_back(setting.target_of(chord));
    }
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        if (level.objects[i].is<Light>()) setting.lights.push_back(i);
    }
    return setting;
}

}  // namespace moonbeam
