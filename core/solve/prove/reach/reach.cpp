#include "core/solve/prove/reach/reach.hpp"

#include "core/areas/clipping.hpp"
#include "core/game/freedom.hpp"
#include "core/geometry/angle.hpp"
#include "core/level/border.hpp"
#include "core/level/pose.hpp"
#include "core/light/rules.hpp"
#include "core/solve/prove/coverage.hpp"
#include "core/solve/prove/methods.hpp"
#include "core/solve/puzzle/puzzle.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// A beam that passes this near a wall touches it, so walls that are this thick close no gap that is open.
constexpr double half_wall = 0.4 * touch_distance;
constexpr double half_goal = 0.05 * touch_distance;
// A light on a wall shines into the room on either side.
constexpr double half_light = 10 * touch_distance;
constexpr std::size_t most_barrier_edges = 3000;
constexpr std::size_t most_rooms_times_goals = 20'000;

void add_polygon(std::span<const Vec2> points, StepArea& area) {
    constexpr double steps_per_unit = 1e8;
    area.push_back(clockwise(to_steps(points, steps_per_unit)));
}

void add_strip(const Segment& edge, double half, StepArea& area) {
    const Vec2 along = (edge.a == edge.b ? Vec2{1, 0} : normalized(edge.b - edge.a)) * half;
    const Vec2 across = left_of(along);
    add_polygon(std::array{edge.a - along + across, edge.b + along + across, edge.b + along - across,
                           edge.a - along - across},
                area);
}

void add_disc(Vec2 centre, double radius, StepArea& area) {
    constexpr int corners = 48;
    const double corner_radius = radius / direction_of(180.0 / corners).x + half_light;
    std::array<Vec2, corners> points;
    for (int i = 0; Vec2 & point : points)
        point = centre + direction_of(360.0 * i++ / corners) * corner_radius;
    add_polygon(points, area);
}

bool stays_put(const Object& object) {
    return object.is_fixed() && object.body() == nullptr;
}

// Where surfaces lie on each other, one that lets light through can decide in the barrier's place.
bool can_be_overruled(const Level& level, ObjectIndex barrier) {
    const Outline outline = outline_of(level.objects[barrier]);
    const Material rank = *level.objects[barrier].facts().material;
    const auto has_point_on = [](const Outline& one, const Outline& other) {
        for (std::size_t i = 0; i < one.corner_count(); ++i) {
            if (distance(other, one.corner(i)) < half_light) return true;
        }
        return false;
    };
    for (ObjectIndex i = 0; i < level.objects.size() && rank > Material::receiver; ++i) {
        const Object& other = level.objects[i];
        const std::optional<Material> material = other.facts().material;
        if (i == barrier || !material || *material > rank ||
            effect_of(level.objects, i, *material, Color::white).passed == Color::none)
            continue;
        if (!stays_put(other)) return true;
        if (!bounds_of(other).grown(half_light).overlaps(bounds_of(outline))) continue;
        const Outline others = outline_of(other);
        if (outline.arc || others.arc || has_point_on(outline, others) || has_point_on(others, outline))
            return true;
    }
    return false;
}

// All places that a light or a goal can cover. Nothing if that is anywhere.
std::optional<StepArea> places_covered_by(const Object& object, double half_edge) {
    if (object.motion.any() || (object.player.can_move() && object.player.rail.empty())) return std::nullopt;
    const Outline outline = outline_of(object);
    StepArea area;
    if (outline.arc && stays_put(object)) {
        add_disc(outline.arc->centre, outline.arc->radius, area);
    } else if (has_shape(object.kind) && stays_put(object)) {
        for (std::size_t i = 0; i < outline.edge_count(); ++i) add_strip(outline.edge(i), half_edge, area);
    } else {
        const auto* light = object.as<Light>();
        const double radius = light != nullptr ? light->width / 2 : reach_of(object);
        add_disc(object.position, radius, area);
        const Outline rail = rail_of(object);
        for (std::size_t i = 0; i < rail.edge_count(); ++i)
            add_strip(rail.edge(i), radius + half_light, area);
    }
    return area;
}

bool share_ground(const StepArea& a, const StepArea& b) {
    return !intersection_of(a, b).empty();
}

// The rooms that one primary colour can get into.
class Flood {
public:
    /// `dyes` are the filters that recolour and that light can get to. Each is as good as a light.
    Flood(const Level& level, Color primary, const Channels& worked, std::span<const ObjectIndex> dyes,
          std::optional<ObjectIndex> avoided) {
        StepArea walls;
        std::vector<Arc> rings;
        StepArea lights;
        for (ObjectIndex i = 0; i < level.objects.size() && !is_everywhere_; ++i) {
            stop_if_asked();
            const Object& object = level.objects[i];
            const auto* light = object.as<Light>();
            const Color given = light != nullptr                  ? light->color
                                : std::ranges::count(dyes, i) > 0 ? object.as<Filter>()->color
                                                                  : Color::none;
            if ((given & primary) != Color::none) {
                const std::optional<StepArea> places = places_covered_by(object, half_light);
                is_everywhere_ = !places;
                if (places) lights.insert(lights.end(), places->begin(), places->end());
            } else if (stays_put(object) && (stops(level, i, primary, worked) || i == avoided) &&
                       !can_be_overruled(level, i)) {
                has_weak_walls_ = has_weak_walls_ || object.facts().material > Material::receiver;
                const auto add_ring = [&](const Arc& arc) {
                    if (arc.whole()) rings.push_back(arc);
                };
                Outline outline;
                visit_border(object, outline, add_ring, [&](const Segment& edge, std::size_t /*number*/) {
                    add_strip(edge, half_wall, walls);
                });
                is_everywhere_ = walls.size() + rings.size() > most_barrier_edges;
            }
        }
        if (is_everywhere_) return;
        find_lit_rooms(level.bounds(), walls, lights);
        for (const Arc& ring : rings) shade_by(ring, lights);
    }

    bool reaches(const Object& goal) const {
        // A wall that lies on a house hides it. A filter does not, and nothing hides a checkpoint.
        const bool is_receiver = goal.facts().material == Material::receiver;
        const std::optional<StepArea> places =
            places_covered_by(goal, has_weak_walls_ || !is_receiver ? half_light : half_goal);
        return is_everywhere_ || (places ? share_ground(lit_, *places) : !lit_.empty());
    }

private:
    // A goal stops light too, but it is left out, since its own outline has to be in a room.
    static bool stops(const Level& level, ObjectIndex index, Color primary, const Channels& worked) {
        const Object& object = level.objects[index];
        const std::optional<Sides> sides = sides_of(object);
        const auto* gate = object.as<Gate>();
        if (!sides || sides->front == Material::receiver ||
            (gate != nullptr && worked.contains(gate->channel)))
            return false;
        return std::ranges::all_of(std::array{sides->front, sides->back}, [&](Material side) {
            return (effect_of(level.objects, index, side, primary).passed & primary) == Color::none;
        });
    }

    void find_lit_rooms(const Bounds& level, const StepArea& walls, const StepArea& lights) {
        const Bounds inside = level.grown(half_goal * 2);
        StepArea floor;
        add_polygon(inside.corners(), floor);
        for (const StepArea& room : pieces_of_difference(floor, walls)) {
            if (share_ground(room, lights)) lit_.insert(lit_.end(), room.begin(), room.end());
        }
    }

    // A polygon would close gaps that the circle leaves open, so a ring only parts its inside from its
    // outside.
    void shade_by(const Arc& ring, const StepArea& lights) {
        constexpr double just_inside = 0.99;
        StepArea outer;
        StepArea inner;
        add_disc(ring.centre, ring.radius, outer);
        add_disc(ring.centre, ring.radius * just_inside - 2 * half_light, inner);
        if (ring.radius < 1) return;
        if (!share_ground(outer, lights)) {
            lit_ = difference_of(lit_, inner);
        } else if (difference_of(lights, inner).empty()) {
            lit_ = intersection_of(lit_, outer);
        }
    }

    bool is_everywhere_ = false;
    bool has_weak_walls_ = false;
    StepArea lit_;
};

// The lit rooms of each primary colour.
class Floods {
public:
    Floods(const Level& level, const Channels& worked, std::optional<ObjectIndex> avoided) {
        // A row of such filters takes a round for each, so in the end all are taken to be lit.
        constexpr std::size_t most_rounds = 8;
        std::vector<ObjectIndex> dyes;
        std::size_t rounds = 0;
        for (bool more = true; std::exchange(more, false); ++rounds) {
            floods_.clear();
            for (const Color primary : primary_colours)
                floods_.emplace_back(primary, Flood(level, primary, worked, dyes, avoided));
            for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
                stop_if_asked();
                const auto* filter = level.objects[i].as<Filter>();
                if (filter == nullptr || !filter->recolor || i == avoided ||
                    std::ranges::count(dyes, i) > 0 ||
                    (rounds < most_rounds && colors_on(level.objects[i]) == Color::none))
                    continue;
                dyes.push_back(i);
                more = true;
            }
        }
    }

    bool can_light(const Object& goal) const {
        const Color colors = colors_on(goal);
        const std::optional<Color> wanted = wanted_color(goal.kind);
        return is_lit_by(wanted, colors & wanted.value_or(colors));
    }

private:
    Color colors_on(const Object& object) const {
        Color colors = Color::none;
        for (const auto& [primary, flood] : floods_)
            colors = flood.reaches(object) ? colors | primary : colors;
        return colors;
    }

    std::vector<std::pair<Color, Flood>> floods_;
};

}  // namespace

std::optional<ObjectIndex> goal_out_of_reach(const Level& level, std::optional<ObjectIndex> avoided) {
    const auto goals = std::ranges::count_if(
        level.objects, [](const Object& object) { return object.facts().wants_light(); });
    if (static_cast<std::size_t>(goals) * level.objects.size() > most_rooms_times_goals) return std::nullopt;
    if (gap_in_proofs(level)) return std::nullopt;
    Channels worked;
    for (bool more = has_gates(level); std::exchange(more, false);) {
        const Floods floods(level, worked, {});
        for (const Object& object : level.objects) {
            const auto* control = object.as<Switch>();
            if (control != nullptr && floods.can_light(object))
                more = worked.insert(control->channel).second || more;
        }
    }
    const Floods floods(level, worked, avoided);
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        // Light that serves a checkpoint is in no route, so it may pass what a route must avoid.
        const GoalRole role = level.objects[i].facts().goal;
        const bool counts = role == GoalRole::fill || (role == GoalRole::light_up && !avoided);
        if (counts && !floods.can_light(level.objects[i])) return i;
    }
    return std::nullopt;
}

void drop_what_is_out_of_reach(const Puzzle& puzzle, WantedWins& wanted) {
    if (goal_out_of_reach(puzzle.level())) wanted.patterns.clear();
    std::erase_if(wanted.patterns, [&](const WinPattern& pattern) {
        return pattern.stops.size() == 1 &&
               puzzle.level().objects[pattern.stops.front()].facts().steers_light() &&
               goal_out_of_reach(puzzle.level(), pattern.stops.front());
    });
}

}  // namespace moonbeam
