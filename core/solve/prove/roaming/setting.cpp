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

// For a piece that stays where it is, or on its rail.
Region region_of_all_poses(Vec2 position, const Puzzle::Piece& piece) {
    std::vector<Vec2> positions = piece.rail.points;
    positions.push_back(position);
    const double reach = piece.reach + cone_slack;
    std::array<Vec2, 4> corners = bounds_of(positions).grown(reach).corners();
    Region region = Region::round(corners, 0);
    for (const double heading : {45.0, 135.0, 225.0, 315.0}) {
        const Vec2 inwards = direction_of(heading);
        const auto depth = [&](Vec2 place) { return dot(inwards, place); };
        region = region.where(inwards, depth(std::ranges::min(positions, {}, depth)) - reach);
    }
    return region;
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

std::vector<Region> RoamingSetting::places_that_lead_to(const Puzzle& puzzle, ObjectIndex house) const {
    // With more in use, nearly every place leads there.
    constexpr std::size_t most_relays = 16;
    const ObjectList& objects = puzzle.level().objects;
    std::vector<FloorPlan::Patch> next;
    std::vector<std::vector<FloorPlan::Patch>> relays;
    for (const LightTarget& target : targets) {
        if (objects[target.object].facts().steers_light()) relays.push_back(target.patches);
        for (std::size_t i = 0; i < target.patches.size() && target.object == house; ++i)
            add_to_patches(next, target.patches[i].cell, target.patches[i].region);
    }
    for (const std::size_t piece : pieces) {
        const Object& object = puzzle.authored(piece);
        if (puzzle.pieces()[piece].object == house) return {};
        if (!object.facts().steers_light() || is_roamer(object)) continue;
        if (object.player.can_move() && object.player.rail.empty()) return {};
        floor.cut_up(region_of_all_poses(object.position, puzzle.pieces()[piece]), relays.emplace_back());
    }
    std::vector<Region> places(floor.cells().size());
    const auto is_in_sight = [&](const FloorPlan::Patch& patch) {
        return may_overlap(patch.region, places[patch.cell]);
    };
    for (std::size_t used = 0; used <= most_relays; ++used) {
        const std::vector<Region> more = floor.places_that_see(next);
        if (more.empty()) break;
        for (std::size_t cell = 0; cell < places.size(); ++cell)
            places[cell] = joined(places[cell], more[cell]);
        const auto relay = std::ranges::find_if(
            relays, [&](const auto& patches) { return std::ranges::any_of(patches, is_in_sight); });
        if (relay == relays.end()) return places;
        next = std::move(*relay);
        relays.erase(relay);
    }
    return {};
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
