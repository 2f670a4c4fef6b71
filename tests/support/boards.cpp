#include "tests/support/boards.hpp"

#include <deque>
#include <set>

#include "core/light/aiming.hpp"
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
