#include "editor/level/edits/solution_edits.hpp"

#include <fmt/core.h>

#include <deque>

#include "core/check/dark_house.hpp"
#include "core/check/interruptions.hpp"
#include "core/game/freedom.hpp"
#include "core/game/solved.hpp"
#include "core/level/pose.hpp"

namespace moonbeam::editor {
namespace {

// The pointers are const if `moves` is.
template <class Moves>
auto moves_by_id(Moves& moves) {
    std::unordered_map<std::string_view, std::vector<decltype(moves.data())>> found;
    for (auto& move : moves) found[move.object].push_back(&move);
    return found;
}

bool solution_wins(const Level& level) {
    const auto outcome = play_out(level, level.solution);
    return outcome && *outcome;
}

// Gives a move to add, unless one of `moves` could take the piece's place.
std::optional<Move> put_down(const Object& piece, const std::vector<Move*>& moves) {
    Move* at_start = nullptr;
    for (Move* move : moves) {
        if (move->tick > 0) continue;
        if (move->position) return std::nullopt;
        at_start = move;
    }
    if (at_start == nullptr) return Move{piece.id, piece.position};
    at_start->position = piece.position;
    return std::nullopt;
}

// The reverse. True if that leaves a move with nothing to do.
bool forget_putting_down(const Object& piece, Move& move) {
    if (move.tick > 0 || move.position != piece.position) return false;
    move.position.reset();
    return !move.angle && !move.tray;
}

Level with_nearest_legal_moves(Level level, const Indices& changed) {
    auto moves = moves_by_id(level.solution);
    for (const std::size_t index : changed) {
        const Object& piece = level.objects[index];
        for (Move* move : moves[piece.id]) snap_to_rights(piece, *move);
    }
    return level;
}

Level without_moves_of(Level level, const Indices& changed) {
    std::unordered_set<std::string_view> ids;
    for (const std::size_t index : changed) ids.insert(level.objects[index].id);
    std::erase_if(level.solution, [&](const Move& move) { return ids.contains(move.object); });
    return level;
}

std::string why_not_lit(const Still& still) {
    const auto dark = std::ranges::find(still.trace.houses, false, &Reception::lit);
    const std::optional<ObjectIndex> culprit =
        dark != still.trace.houses.end() ? dark->object : still.trace.failed_goal;
    if (!culprit) return {};
    const std::string& id = still.level.objects[*culprit].id;
    const std::optional<DarkReason> reason = why_dark(Scene(still.level), still.trace, *culprit);
    return reason ? fmt::format("\"{}\" is dark. {}", id, reason->text)
                  : fmt::format("\"{}\" is woken by the light.", id);
}

}  // namespace

std::optional<std::string> rights_fault_in_solution(const Level& level) {
    if (level.solution.empty()) return std::nullopt;
    const auto moves = moves_by_id(level.solution);
    for (const Object& piece : level.objects) {
        const auto found = moves.find(piece.id);
        if (found == moves.end()) continue;
        for (const Move* move : found->second) {
            auto fault = move->position ? position_fault(piece, *move->position) : std::nullopt;
            if (!fault && move->angle) fault = angle_fault(piece, *move->angle);
            if (fault) return Refusal{piece.id, *fault}.message() + ".";
        }
    }
    return std::nullopt;
}

std::optional<std::string> fault_in_solution(const Level& level) {
    if (level.solution.empty()) return std::nullopt;
    return fault_in_solution(level, play_out(level, level.solution));
}

std::optional<std::string> fault_in_solution(const Level& level,
                                             const tl::expected<Outcome, Refusal>& outcome) {
    if (!outcome) return outcome.error().message() + ".";
    if (*outcome || outcome->cut_short) return std::nullopt;
    // The final places alone know nothing of the switches that the earlier steps have set off.
    const std::string why = last_step_tick(level) > 0
                                ? why_not_lit(still_of_solution(level, tick_after_solution(level)))
                                : why_not_won(solved_state(level));
    return why.empty() ? "the houses do not fill in time." : why;
}

std::string why_not_won(const Level& level) {
    if (const std::vector<Interruption> found = find_interruptions(level); !found.empty())
        return fmt::format("\"{}\" does not fill. {}", level.objects[found.front().house].id,
                           found.front().text);
    return why_not_lit(still_of(level));
}

Indices with_other_rights(const Level& before, const Level& after) {
    Indices changed;
    after.objects.for_each_difference(before.objects, [&](std::size_t i) {
        if (after.objects[i].player != before.objects[i].player) changed.push_back(i);
    });
    return changed;
}

Level with_trays_followed(const Level& before, Level level) {
    if (level.solution.empty()) return level;
    auto moves = moves_by_id(level.solution);
    std::vector<Move> solution;
    std::unordered_set<const Move*> idle;
    for (const std::size_t index : with_other_rights(before, level)) {
        const Object& piece = level.objects[index];
        if (piece.player.tray == before.objects[index].player.tray) continue;
        if (piece.player.tray) {
            if (std::optional<Move> added = put_down(piece, moves[piece.id]))
                solution.push_back(std::move(*added));
            continue;
        }
        for (Move* move : moves[piece.id]) {
            if (forget_putting_down(piece, *move)) idle.insert(move);
        }
    }
    std::ranges::copy_if(level.solution, std::back_inserter(solution),
                         [&](const Move& move) { return !idle.contains(&move); });
    level.solution = std::move(solution);
    return level;
}

std::optional<std::vector<Move>> solution_for_new_rights(const Level& before, const Level& after) {
    const Indices changed = with_other_rights(before, after);
    for (const Level& other : {with_nearest_legal_moves(after, changed), without_moves_of(after, changed)}) {
        if (!other.solution.empty() && other.solution != after.solution && solution_wins(other))
            return other.solution;
    }
    return std::nullopt;
}

void edit_solved_state(Level& level, SolvedMoment moment, const std::function<void(Level&)>& change) {
    const Level solved = solved_state(level, moment.tick);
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
        pose_in_solution(level, i, end, moment);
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
    for (const Tick tick : step_ticks(before)) {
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
