#include "core/geometry/angle.hpp"
#include "core/solve/puzzle/shortcuts.hpp"

namespace moonbeam {
namespace {

struct Barrier {
    Segment segment;
    std::size_t variants_stopped = 0;
    double clearance = 0;
};

bool crosses_any(const Segment& wall, std::span<const Leg> legs) {
    return std::ranges::any_of(legs, [&](const Leg& leg) {
        return intersect(wall, {leg.from, leg.to}).point.has_value();
    });
}

// From the intended light, and from the room that pieces and goals need.
double clearance_of(const Segment& wall, const Level& start, const Level& solved,
                    std::span<const Leg> intended) {
    if (crosses_any(wall, intended)) return 0;
    double least = infinity;
    for (const Leg& leg : intended) {
        const Segment path{leg.from, leg.to};
        least = std::min({least, distance(path, wall.a), distance(path, wall.b), distance(wall, path.a),
                          distance(wall, path.b)});
    }
    for (const Level* level : {&start, &solved}) {
        for (const Object& object : level->objects) {
            if (!object.on_board() || object.is<Zone>() || (object.is<Wall>() && !object.player.any()))
                continue;
            const Bounds bounds = bounds_of(object);
            least = std::min(least, distance(wall, bounds.centre()) - length(bounds.size()) / 2);
        }
    }
    return least;
}

}  // namespace

std::optional<Object> blocking_wall(const Level& level, const Win& intended, const Shortcut& shortcut) {
    constexpr int places_per_leg = 16;
    constexpr std::size_t most_legs = 12;
    constexpr std::size_t most_played = 6;
    const double unit = length(level.size) / 110;
    const Level solved = solved_state(level);
    std::vector<Barrier> barriers;
    for (const Leg& leg : std::span(shortcut.legs).first(std::min(shortcut.legs.size(), most_legs))) {
        for (int place = 1; place < places_per_leg; ++place) {
            for (const double half : {1.5, 3.0, 5.0, 8.0}) {
                for (const double shift : {0.0, -0.7, 0.7}) {
                    const Vec2 across = left_of(leg.direction) * (half * unit);
                    const Vec2 middle =
                        lerp(leg.from, leg.to, static_cast<double>(place) / places_per_leg) + across * shift;
                    Barrier barrier{{middle - across, middle + across}};
                    barrier.clearance = clearance_of(barrier.segment, level, solved, intended.legs);
                    barrier.variants_stopped = static_cast<std::size_t>(std::ranges::count_if(
                        shortcut.variants,
                        [&](const std::vector<Leg>& legs) { return crosses_any(barrier.segment, legs); }));
                    if (barrier.clearance > unit / 2) barriers.push_back(barrier);
                }
            }
        }
    }
    std::ranges::stable_sort(barriers, std::greater{}, [&](const Barrier& barrier) {
        return std::tuple(barrier.variants_stopped, std::min(barrier.clearance, 3 * unit),
                          length(barrier.segment) > 5 * unit, barrier.clearance);
    });
    barriers.resize(std::min(barriers.size(), most_played));
    for (const Barrier& barrier : barriers) {
        const auto rounded = [&](double value) { return unit >= 2 ? std::round(value) : tidy(value); };
        const Vec2 middle = lerp(barrier.segment.a, barrier.segment.b, 0.5);
        const Object wall{IdMaker(level.objects).make("wall"),
                          Wall{},
                          SegmentShape{rounded(length(barrier.segment))},
                          {rounded(middle.x), rounded(middle.y)},
                          std::round(heading_of(barrier.segment.b - barrier.segment.a))};
        Level walled = level;
        walled.objects.add(wall);
        const auto wins = [&](std::span<const Move> moves) {
            return play_out(walled, moves).value_or(Outcome{}).won_at.has_value();
        };
        if (wins(level.solution.empty() ? intended.moves : level.solution) && !wins(shortcut.moves))
            return wall;
    }
    return std::nullopt;
}

}  // namespace moonbeam
