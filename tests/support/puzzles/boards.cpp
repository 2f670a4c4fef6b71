#include "tests/support/puzzles/boards.hpp"

#include <deque>
#include <set>

#include "core/geometry/angle.hpp"
#include "core/light/aiming.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

Object wall_cell(const Level& level, Vec2 centre) {
    return box("cell" + std::to_string(level.objects.size()), Wall{}, centre, {board_cell, board_cell});
}

class BoardPlanter {
public:
    BoardPlanter(const BoardPlan& plan, Dice& dice) : plan_(plan), dice_(dice) {
        level_.size = Vec2{1, 1} * (board_cell * (plan.side + 1));
    }

    std::optional<Level> plant() {
        const Vec2 moon = any_cell();
        const double heading = 90.0 * static_cast<double>(dice_.below(4));
        level_.objects.add(light("moon", moon, heading));
        taken_.insert(moon);
        std::deque<Ray> beams{{moon, direction_of(heading)}};
        for (std::size_t left = plan_.pieces, splitters = plan_.splitters; left > 0; --left) {
            std::swap(beams.front(), beams[dice_.below(beams.size())]);
            const Ray beam = beams.front();
            beams.pop_front();
            const std::optional<Vec2> place = run_along(beam);
            if (!place) return std::nullopt;
            const bool splits = dice_.below(left) < splitters;
            splitters -= splits ? 1 : 0;
            const Vec2 onward = left_of(beam.direction) * (dice_.chance(0.5) ? 1 : -1);
            add_piece(splits, *place, mirror_angle_between(beam.direction, onward));
            beams.push_back({*place, onward});
            if (splits) beams.push_back({*place, beam.direction});
        }
        for (const Ray& beam : beams) {
            const std::optional<Vec2> place = run_along(beam);
            if (!place) return std::nullopt;
            level_.objects.add(
                box("house" + std::to_string(level_.objects.size()), House{}, *place, {24, 24}));
        }
        for (int walls = 0, tries = 0; walls < plan_.side * plan_.side / 8 && tries < 1000; ++tries) {
            const Vec2 cell = any_cell();
            if (lit_.contains(cell) || !taken_.insert(cell).second) continue;
            level_.objects.add(wall_cell(level_, cell));
            ++walls;
        }
        return level_;
    }

private:
    Vec2 any_cell() {
        const auto any = [&] {
            return board_cell * static_cast<double>(1 + dice_.below(static_cast<std::size_t>(plan_.side)));
        };
        return {any(), any()};
    }

    // To a free cell some way off, which is then taken.
    std::optional<Vec2> run_along(const Ray& beam) {
        const std::size_t cells = 1 + dice_.below(static_cast<std::size_t>(plan_.side) / 2);
        Vec2 cell = beam.origin;
        for (std::size_t i = 0; i < cells; ++i) {
            if (i > 0) lit_.insert(cell);
            cell = tidy(cell + beam.direction * board_cell);
            if (taken_.contains(cell) || !level_.bounds().grown(-1).contains(cell)) return std::nullopt;
        }
        if (lit_.contains(cell)) return std::nullopt;
        taken_.insert(cell);
        return cell;
    }

    void add_piece(bool splits, Vec2 place, double angle) {
        Object piece = mirror("piece" + std::to_string(level_.objects.size()), {}, 45, 30, true);
        if (splits) piece.kind = Splitter{};
        piece.player = {.step = plan_.step, .grid = board_cell, .tray = true};
        level_.solution.push_back({piece.id, place, std::round(angle)});
        level_.objects.add(std::move(piece));
    }

    const BoardPlan& plan_;
    Dice& dice_;
    Level level_;
    std::set<Vec2> taken_;
    std::set<Vec2> lit_;
};

struct Barrier {
    Segment segment;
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

// A wall across the shortcut's light that leaves the stored solution a win.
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
                    if (barrier.clearance > unit / 2) barriers.push_back(barrier);
                }
            }
        }
    }
    std::ranges::stable_sort(barriers, std::greater{}, [&](const Barrier& barrier) {
        return std::tuple(std::min(barrier.clearance, 3 * unit), length(barrier.segment) > 5 * unit,
                          barrier.clearance);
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

}  // namespace

Level plant_board(std::uint64_t seed, const BoardPlan& plan) {
    for (Dice dice(seed);;) {
        if (std::optional<Level> level = BoardPlanter(plan, dice).plant()) return *level;
    }
}

bool wall_off_shortcut(Level& level, const Analysis& analysis) {
    const Shortcut& shortcut = analysis.shortcuts.front();
    if (analysis.puzzle->authored(0).player.grid != board_cell) {
        const std::optional<Object> wall = blocking_wall(level, *analysis.intended, shortcut);
        if (wall) level.objects.add(*wall);
        return wall.has_value();
    }
    for (const Leg& leg : shortcut.legs) {
        for (int cells = 1; cells * board_cell < distance(leg.from, leg.to) + 1; ++cells) {
            Level walled = level;
            walled.objects.add(wall_cell(level, tidy(leg.from + leg.direction * (cells * board_cell))));
            if (!play_out(walled, walled.solution).value_or(Outcome{}).won_at) continue;
            level = walled;
            return true;
        }
    }
    return false;
}

}  // namespace moonbeam::test
