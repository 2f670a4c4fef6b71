#include "tests/support/puzzles/optical_puzzles.hpp"

#include "core/game/freedom.hpp"
#include "core/game/game.hpp"
#include "core/game/legal_moves.hpp"
#include "core/geometry/angle.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "tests/support/holes.hpp"
#include "tests/support/puzzles/planted_puzzles.hpp"

namespace moonbeam::test {
namespace {

constexpr std::size_t turning_mirrors = 3;
// In a planted puzzle, the light comes first, then the mirrors in the order of the route, and then the house.
constexpr ObjectIndex planted_light = 0;

// Whatever it is, it reflects at `place` as a flat mirror with that angle would at first.
Object optic_at(Optic optic, Vec2 place, double angle, Dice& dice) {
    if (optic == Optic::prism) {
        const Glass glass{dice.pick(std::array{1.4, 1.5, 1.6}), dice.pick(std::array{0.0, 0.02, 0.05})};
        return {"prism", glass, PathShape{{{0, -46}, {40, 23}, {-40, 23}}, true}, place, angle};
    }
    if (optic == Optic::arc) {
        const double radius = std::round(dice.between(50, 160));
        return {"arc", Mirror{}, CircleShape{radius, std::round(dice.between(3500, 5000) / radius)},
                place - direction_of(angle + 90) * radius, angle + 90};
    }
    Object spinner{"spinner", Mirror{dice.chance(0.5)}, SegmentShape{60}, place, angle};
    spinner.motion.spin = dice.pick(std::array{-60.0, -30.0, -15.0, 10.0, 23.0, 45.0, 90.0});
    return spinner;
}

bool has_room_for(const Level& level, const Object& optic) {
    constexpr double room = 4;
    const auto outline_round = [](const Object& object) {
        const bool turns = object.player.can_turn() || object.motion.any();
        return outline_of(turns ? Object{"", Wall{}, CircleShape{30}, object.position} : object);
    };
    const Outline own = outline_round(optic);
    return level.bounds().grown(-room).contains(bounds_of(own)) &&
           std::ranges::none_of(level.objects, [&](const Object& other) {
               const Outline others = outline_round(other);
               bool is_near = encloses(own, others.points.front()) || encloses(others, own.points.front());
               for (std::size_t i = 0; i < own.edge_count(); ++i) {
                   for (double along = 0; along <= length(own.edge(i)); along += room)
                       is_near =
                           is_near || distance(others, point_along(std::array{own.edge(i).a, own.edge(i).b},
                                                                   along)) < room;
               }
               return is_near;
           });
}

bool is_met(const Trace& light, const Level& level) {
    return std::ranges::any_of(
        light.legs, [&](const Leg& leg) { return leg.object == level.objects.size() - 1 && leg.onward; });
}

// Somewhere that one of the mirrors can send the light, and have it go on.
bool add_beside_the_route(Level& level, Optic optic, Dice& dice) {
    const Object added = optic_at(optic, dice.within(level.bounds()), std::round(dice.between(0, 360)), dice);
    if (!has_room_for(level, added)) return false;
    level.objects.add(added);
    const Level solved = solved_state(level);
    if (is_met(trace_light(solved), solved)) return false;
    for (std::size_t mirror = 1; mirror <= turning_mirrors; ++mirror) {
        for (int degrees = 0; degrees < 360; degrees += 2) {
            Level turned = solved;
            turned.objects.edit(mirror, [&](Object& piece) { piece.angle = degrees; });
            if (is_met(trace_light(turned), turned)) return true;
        }
    }
    return false;
}

// The light's first leg is traced backwards through the prism, and the light is put on that.
bool add_prism_to_the_route(Level& level, Dice& dice) {
    const Vec2 first = level.objects[1].position;
    const Vec2 moon = level.objects[planted_light].position;
    const Object prism =
        optic_at(Optic::prism, lerp(first, moon, dice.between(0.3, 0.7)), dice.between(0, 360), dice);
    if (!has_room_for(level, prism)) return false;
    level.objects.add(prism);
    Level backwards = level;
    backwards.objects.set(planted_light,
                          {"moon", Light{Color::green}, PointShape{}, first, heading_of(moon - first)});
    const Trace light = trace_light(backwards);
    const auto out = std::ranges::find_if(
        light.legs, [&](const Leg& leg) { return leg.object != level.objects.size() - 1; });
    if (out == light.legs.begin() || out == light.legs.end()) return false;
    level.objects.edit(planted_light, [&](Object& moved) {
        moved.position = lerp(out->from, out->to, 0.5);
        moved.angle = heading_of(-out->direction);
    });
    return true;
}

// It takes the place of a fourth mirror. A spinner lights the house only briefly, so the hold is short.
bool put_in_place_of_a_mirror(Level& level, Optic optic, Dice& dice) {
    const std::size_t number = optic == Optic::spinner ? turning_mirrors : dice.below(turning_mirrors + 1);
    Object added = optic_at(optic, level.objects[number + 1].position, *level.solution[number].angle, dice);
    if (optic == Optic::spinner) {
        added.motion.spin = dice.pick(std::array{-10.0, 7.0, 15.0});
        added.angle -= added.motion.spin * dice.between(1, 5);
        level.objects.edit(turning_mirrors + 2, [](Object& home) { home.kind = House{0.25}; });
    }
    level.solution.erase(level.solution.begin() + static_cast<std::ptrdiff_t>(number));
    level.objects.set(number + 1, std::move(added));
    return true;
}

Shape glass_shape(Dice& dice) {
    const double size = dice.between(30, 110);
    switch (dice.below(6)) {
        case 0: return BoxShape{{size, dice.between(20, 200)}};
        case 1: return PathShape{{{-size, -size}, {size, size}, {-size, size}}, true};
        case 2: return PathShape{{{0, -size}, {size, size}, {0, size / 3}, {-size, size}}, true};
        case 3:
            return PathShape{
                {{0, size}, {size, -size}, {-size, -size}}, true, {rectangle({-9, -20}, {9, 5})}};
        default: return CircleShape{size};
    }
}

Object any_optic(Dice& dice) {
    if (dice.chance(0.5))
        return {"", Glass{dice.pick(std::array{0.7, 1.0, 1.2, 1.5, 1.5, 2.4}), dice.chance(0.4) ? 0.05 : 0},
                glass_shape(dice)};
    const Filter filter{dice.pick(std::array{Color::yellow, Color::cyan}), dice.chance(0.3),
                        dice.chance(0.3)};
    const Kind kind = dice.pick(
        std::array<Kind, 7>{Mirror{}, Mirror{}, Mirror{true}, Mirror{true}, Splitter{}, filter, Wall{}});
    if (dice.chance(0.15)) return {"", kind, SegmentShape{120}};
    CircleShape circle{dice.between(20, 160)};
    if (dice.chance(0.8)) circle.arc = dice.between(20, 350);
    return {"", kind, circle};
}

}  // namespace

Level optical_bench(std::uint64_t seed) {
    Dice dice(seed);
    Level level;
    level.size = {1000, 1000};
    const Bounds table{{380, 380}, {620, 620}};
    const Vec2 moon = dice.within(table.grown(dice.chance(0.3) ? 0 : 200));
    const double heading = std::round(heading_of(table.centre() - moon));
    level.objects.add({"moon", Light{}, PointShape{}, moon, heading, {.rotate = true}});
    for (std::size_t count = 1 + dice.below(4); count > 0; --count) {
        Object optic = any_optic(dice);
        optic.id = "optic" + std::to_string(count);
        optic.position = dice.within(table);
        optic.angle = std::round(dice.between(10, 350));
        optic.player = {.rotate = dice.chance(0.3), .move = dice.chance(0.2)};
        const std::optional<Arc> arc = arc_of(optic);
        // The light can then enter the hollow along the tangent at one end.
        if (arc && !arc->whole() && dice.chance(0.3)) {
            const Vec2 along = left_of(normalized(arc->end() - arc->centre));
            const Vec2 end = moon + along * dice.between(20, 100);
            optic.position = optic.position + end - arc->end() + left_of(along) * dice.between(-1, 1);
        }
        level.objects.add(optic);
    }
    level.objects.add({"home", House{.color = Color::white}, BoxShape{{980, 980}}, {500, 500}});
    return level;
}

Level plant_with_optic(std::uint64_t seed, Optic optic) {
    Dice dice(seed);
    const bool is_on_route = seed % 2 == 1;
    const bool replaces_a_mirror = is_on_route && optic != Optic::prism;
    for (std::uint64_t attempt = 0;; ++attempt) {
        Level level = plant_puzzle(mixed(seed, attempt), turning_mirrors + (replaces_a_mirror ? 1 : 0),
                                   MirrorRights::turn);
        const bool has_it = replaces_a_mirror ? put_in_place_of_a_mirror(level, optic, dice)
                            : is_on_route     ? add_prism_to_the_route(level, dice)
                                              : add_beside_the_route(level, optic, dice);
        if (has_it && !trace_light(level).meets_goals() &&
            play_out(level, level.solution).value_or(Outcome{}).won_at)
            return level;
    }
}

}  // namespace moonbeam::test
