#include "editor/model/edits/solution_edits.hpp"

#include <random>

#include "core/game/freedom.hpp"
#include "core/game/game.hpp"
#include "core/level/pose.hpp"

namespace moonbeam::editor {
namespace {

// Timed moves before the last stay as they are.
void end_solution_at(Level& level, const Object& start, const Object& end) {
    Move* last = nullptr;
    std::size_t count = 0;
    for (Move& move : level.solution) {
        if (move.object != start.id) continue;
        ++count;
        if (last == nullptr || move.tick >= last->tick) last = &move;
    }
    const std::optional<Move> wanted = move_between(start, end);
    if (last == nullptr) {
        if (wanted) level.solution.push_back(*wanted);
    } else if (count > 1) {
        if (start.player.can_move()) last->position = end.position;
        if (start.player.can_turn()) last->angle = end.angle;
    } else if (wanted) {
        last->position = wanted->position;
        last->angle = wanted->angle;
    } else {
        std::erase_if(level.solution, [&](const Move& move) { return move.object == start.id; });
    }
}

bool wins_untouched(const Level& level) {
    return play_out(level, {}).value().won_at.has_value();
}

void scramble(Object& piece, const Level& level, std::mt19937& random) {
    const auto pick = [&](double count) {
        return std::floor(static_cast<double>(random() % 10'000) / 10'000 * count);
    };
    if (piece.player.can_turn()) {
        const double step = piece.player.step > 0 ? piece.player.step : 5;
        const double steps = std::max(1.0, std::round((20 + pick(60)) / step));
        piece.angle = nearest_legal_angle(
            piece, tidy(wrap_degrees(piece.angle + (pick(2) == 0 ? -steps : steps) * step)));
    }
    if (piece.player.can_move() && !piece.player.tray) {
        constexpr double spots = 24;
        const Vec2 spot =
            tidy(Vec2{level.size.x * (1 + pick(spots - 1)), level.size.y * (1 + pick(spots - 1))} / spots);
        move_along_rail(piece, nearest_legal_position(piece, spot));
    }
}

Level scrambled(const Level& level, const Level& solved, std::mt19937& random) {
    constexpr int tries_per_piece = 30;
    Level puzzle = level;
    puzzle.solution.clear();
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        Object start = solved.objects[i];
        start.player.tray = level.objects[i].player.tray;
        start.player.move = level.objects[i].player.move;
        for (int attempt = 0; start.player.any() && attempt <= tries_per_piece; ++attempt) {
            Object piece = start;
            if (attempt < tries_per_piece) scramble(piece, level, random);
            puzzle.objects.set(i, std::move(piece));
            if (!placement_fault(puzzle, i)) break;
        }
        if (auto move = move_between(puzzle.objects[i], solved.objects[i]))
            puzzle.solution.push_back(std::move(*move));
    }
    return puzzle;
}

}  // namespace

void edit_solved_state(Level& level, const std::function<void(Level&)>& change) {
    const Level solved = solved_state(level);
    Level edited = solved;
    change(edited);
    for (std::size_t i = 0; i < solved.objects.size(); ++i) {
        if (&edited.objects[i] == &solved.objects[i]) continue;
        Object end = edited.objects[i];
        const bool moved = end.position != solved.objects[i].position;
        level.objects.edit(i, [&](Object& start) {
            start.shape = end.shape;
            if (!start.player.can_move()) start.position = end.position;
            if (!start.player.can_turn()) start.angle = end.angle;
        });
        if (moved) end.player.tray = false;
        end.position = nearest_legal_position(level.objects[i], end.position);
        end.angle = nearest_legal_angle(level.objects[i], end.angle);
        end_solution_at(level, level.objects[i], end);
    }
    for (std::size_t i = solved.objects.size(); i < edited.objects.size(); ++i)
        level.objects.add(edited.objects[i]);
}

void edit_both_states(Level& level, const std::function<void(Level&)>& change) {
    const Level before = level;
    change(level);
    std::vector<Tick> ticks;
    for (const Move& move : before.solution) {
        if (std::ranges::count(ticks, move.tick) == 0) ticks.push_back(move.tick);
    }
    for (const Tick tick : ticks) {
        Level posed = solved_state(before, tick);
        change(posed);
        for (Move& move : level.solution) {
            const Object* piece = move.tick == tick ? posed.objects.find(move.object) : nullptr;
            if (piece != nullptr && move.position) move.position = piece->position;
            if (piece != nullptr && move.angle) move.angle = piece->angle;
        }
    }
}

tl::expected<Level, std::string> make_puzzle(const Level& level, std::uint32_t seed) {
    Level base = level;
    const bool wins_as_it_is = wins_untouched(level);
    Level solved = wins_as_it_is ? level : solved_state(level);
    const Trace trace = trace_light(solved);
    if (!wins_as_it_is && (level.solution.empty() || !wins_untouched(solved)))
        return tl::make_unexpected("First steer the light onto every house; that becomes the solution.");
    if (std::ranges::none_of(level.objects, [](const Object& object) { return object.player.any(); })) {
        for (const Leg& leg : trace.legs) {
            if (leg.event == Event::reflect && leg.object)
                base.objects.edit(*leg.object, [](Object& mirror) { mirror.player.rotate = true; });
        }
        solved = base;
    }
    std::mt19937 random(seed);
    std::string reason = "No piece that the player may move or turn changes where the light ends up.";
    for (int attempt = 0; attempt < 20; ++attempt) {
        Level puzzle = scrambled(base, solved, random);
        // A level that changes by itself takes long to watch, and one that wins by itself is seldom mended by
        // luck.
        if (attempt == 3 && (has_motion(level) || has_bodies(level))) break;
        if (wins_untouched(puzzle)) continue;
        const auto outcome = play_out(puzzle, puzzle.solution);
        if (outcome && *outcome) return puzzle;
        if (!outcome) reason = "A player could not make this solution: " + outcome.error().message() + ".";
    }
    return tl::make_unexpected(reason);
}

}  // namespace moonbeam::editor
