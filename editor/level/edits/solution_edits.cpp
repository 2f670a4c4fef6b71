#include "editor/level/edits/solution_edits.hpp"

#include <deque>

#include "core/game/freedom.hpp"
#include "core/game/game.hpp"
#include "core/level/pose.hpp"
#include "editor/level/edits/kept_solution.hpp"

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
            start.copy = end.copy;
            start.look = end.look;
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

void replace_solution(Level& level, std::vector<Move> moves) {
    std::unordered_map<std::string_view, std::deque<const Move*>> earlier;
    for (const Move& move : level.solution) earlier[move.object].push_back(&move);
    for (Move& move : moves) {
        const auto found = earlier.find(move.object);
        if (found == earlier.end() || found->second.empty()) continue;
        move.unknown_keys = found->second.front()->unknown_keys;
        move.comment = found->second.front()->comment;
        found->second.pop_front();
    }
    level.solution = std::move(moves);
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

}  // namespace moonbeam::editor
