#include "tests/support/puzzles/planted_puzzles.hpp"

#include "core/game/freedom.hpp"
#include "core/game/game.hpp"
#include "core/light/aiming.hpp"
#include "core/solve/puzzle/dice.hpp"

namespace moonbeam::test {
namespace {

constexpr double planted_length = 60;
constexpr double planted_step = 7.5;
// What a mirror needs to turn in, and a beam to pass by.
constexpr double elbow_room = 48;
constexpr double beam_room = 14;

Vec2 whole(Vec2 point) {
    return {std::round(point.x), std::round(point.y)};
}

bool keeps_clear(const std::vector<Vec2>& route, Vec2 next) {
    for (std::size_t i = 0; i + 1 < route.size(); ++i) {
        if (distance(Segment{route[i], route[i + 1]}, next) < 1.3 * elbow_room ||
            distance(Segment{route.back(), next}, route[i]) < 1.3 * elbow_room ||
            distance(next, route[i]) < 2 * elbow_room)
            return false;
    }
    return true;
}

std::vector<Vec2> random_route(std::size_t mirrors, bool stepped, const Bounds& area, Dice& dice) {
    constexpr int failures_before_restart = 50;
    std::vector<Vec2> route;
    double heading = 0;
    for (int failures = 0; route.size() < mirrors + 2;) {
        if (route.empty() || failures > failures_before_restart) {
            route = {whole(dice.within(area))};
            failures = 0;
        }
        const double turn = route.size() == 1 ? dice.between(0, 360) : dice.between(50, 150);
        double onward = heading + (dice.chance(0.5) ? turn : -turn);
        if (stepped) onward = 2 * planted_step * std::round(onward / (2 * planted_step));
        const Vec2 exact = route.back() + direction_of(onward) * dice.between(140, 480);
        const Vec2 next = stepped ? tidy(exact) : whole(exact);
        if (!area.contains(next) || !keeps_clear(route, next)) {
            ++failures;
            continue;
        }
        route.push_back(next);
        heading = onward;
    }
    return route;
}

void add_random_walls(Level& level, const std::vector<Vec2>& route, std::size_t count, Dice& dice) {
    constexpr std::size_t most_tries = 5000;
    for (std::size_t added = 0, tries = 0; added < count && tries < most_tries; ++tries) {
        const Object wall{"wall" + std::to_string(added + 1), Wall{},
                          SegmentShape{std::round(dice.between(60, 220))}, whole(dice.within(level.bounds())),
                          std::round(dice.between(0, 180))};
        const Segment line = outline_of(wall).edge(0);
        bool clear = level.bounds().contains(bounds_of(line));
        for (std::size_t i = 0; i < route.size() && clear; ++i) {
            const Segment leg{route[i], route[std::min(i + 1, route.size() - 1)]};
            clear = distance(line, route[i]) > elbow_room && !intersect(line, leg).point &&
                    std::min(distance(leg, line.a), distance(leg, line.b)) > beam_room;
        }
        // An end that just misses another wall would be a hairline gap.
        const auto just_misses = [&](const Object& other) {
            const Outline edge = outline_of(other);
            return std::min({distance(edge, line.a), distance(edge, line.b),
                             distance(line, edge.points.front()), distance(line, edge.points.back())}) < 2;
        };
        if (!clear || std::ranges::any_of(level.objects, just_misses)) continue;
        level.objects.add(wall);
        ++added;
    }
}

void hand_to_player(Object& mirror, MirrorRights rights, const Bounds& area, Dice& dice) {
    mirror.player = {};
    if (rights == MirrorRights::slide) {
        const Vec2 along = direction_of(mirror.angle + dice.between(40, 140));
        const Interval inside =
            clip_line(mirror.position, along, {-dice.between(30, 170), dice.between(30, 170)}, area);
        mirror.player.rail = {tidy(along * inside.from), tidy(along * inside.to)};
        return move_along_rail(mirror,
                               tidy(mirror.position + along * (dice.chance(0.5) ? inside.from : inside.to)));
    }
    mirror.player = {.rotate = rights != MirrorRights::shift,
                     .step = rights == MirrorRights::steps ? planted_step : 0,
                     .move = rights == MirrorRights::shift,
                     .tray = rights == MirrorRights::tray};
    if (mirror.player.can_move()) mirror.position = whole(dice.within(area));
    if (rights == MirrorRights::steps)
        mirror.angle = tidy(wrap_degrees(mirror.angle + planted_step * std::round(dice.between(3, 45))));
    if (rights == MirrorRights::turn || rights == MirrorRights::tray)
        mirror.angle = wrap_degrees(std::round(mirror.angle + dice.between(25, 335)));
}

bool is_sound(const Level& level) {
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        if (level.objects[i].player.any() && placement_fault(level, i)) return false;
    }
    return !trace_light(level).meets_goals() && play_out(level, level.solution).value_or(Outcome{}).won_at;
}

}  // namespace

Level plant_puzzle(std::uint64_t seed, std::size_t mirrors, MirrorRights rights, std::size_t walls) {
    Dice dice(seed);
    while (true) {
        Level level;
        const Bounds area = level.bounds().grown(-elbow_room);
        const std::vector<Vec2> route = random_route(mirrors, rights == MirrorRights::steps, area, dice);
        level.objects.add({"moon", Light{}, PointShape{}, route[0], tidy(heading_of(route[1] - route[0]))});
        for (std::size_t i = 1; i + 1 < route.size(); ++i) {
            const Object solved{"mirror" + std::to_string(i), Mirror{}, SegmentShape{planted_length},
                                route[i],
                                mirror_angle_between(route[i] - route[i - 1], route[i + 1] - route[i])};
            Object start = solved;
            hand_to_player(start, rights, area, dice);
            if (const std::optional<Move> move = move_between(start, solved)) level.solution.push_back(*move);
            level.objects.add(std::move(start));
        }
        level.objects.add({"home", House{}, BoxShape{{50, 50}}, route.back()});
        add_random_walls(level, route, walls, dice);
        if (is_sound(level)) return level;
    }
}

Level plant_puzzle_with_a_tray_mirror(std::uint64_t seed, std::size_t mirrors) {
    Level level = plant_puzzle(seed, mirrors, MirrorRights::turn);
    const std::size_t mirror = seed % mirrors;
    level.objects.edit(1 + mirror, [](Object& object) { object.player.tray = true; });
    level.solution[mirror].position = level.objects[1 + mirror].position;
    return level;
}

}  // namespace moonbeam::test
