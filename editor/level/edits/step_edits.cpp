#include "editor/level/edits/step_edits.hpp"

#include "core/level/pose.hpp"

namespace moonbeam::editor {
namespace {

bool sets_nothing(const Move& move) {
    return !move.position && !move.angle && !move.tray;
}

void put_in_tick_order(Level& level) {
    std::ranges::stable_sort(level.solution, {}, &Move::tick);
}

// Leaves the step with its real moves, or if it has none and is to stay, with one that sets nothing.
void tidy_step(Level& level, Tick tick, bool stays) {
    const auto is_idle = [&](const Move& move) { return move.tick == tick && sets_nothing(move); };
    std::erase_if(level.solution, is_idle);
    if (stays && !has_step_at(level, tick)) add_step(level, tick);
}

}  // namespace

std::vector<Tick> step_ticks(const Level& level) {
    std::vector<Tick> ticks;
    ticks.reserve(level.solution.size());
    for (const Move& move : level.solution) ticks.push_back(move.tick);
    std::ranges::sort(ticks);
    ticks.erase(std::unique(ticks.begin(), ticks.end()), ticks.end());
    return ticks;
}

bool has_step_at(const Level& level, Tick tick) {
    return std::ranges::count(level.solution, tick, &Move::tick) > 0;
}

Indices pieces_of_step(const Level& level, Tick tick) {
    std::unordered_set<std::string_view> ids;
    for (const Move& move : level.solution) {
        if (move.tick == tick && !sets_nothing(move)) ids.insert(move.object);
    }
    return indices_where(level.objects, [&](const Object& object) { return ids.contains(object.id); });
}

void add_step(Level& level, Tick tick) {
    const auto piece = std::ranges::find_if(level.objects, &Object::is_piece);
    if (piece == level.objects.end()) return;
    level.solution.push_back({.object = piece->id, .tick = tick});
    put_in_tick_order(level);
}

void delete_step(Level& level, Tick tick) {
    std::erase_if(level.solution, [&](const Move& move) { return move.tick == tick; });
}

Tick move_step(Level& level, Tick from, Tick to, bool with_later) {
    const std::vector<Tick> ticks = step_ticks(level);
    const auto own = std::ranges::lower_bound(ticks, from);
    to = std::max<Tick>(to, with_later && own != ticks.begin() ? *(own - 1) + 1 : 0);
    while (!with_later && to != from && std::ranges::binary_search(ticks, to)) to += to < from ? 1 : -1;
    for (Move& move : level.solution) {
        if (move.tick == from || (with_later && move.tick > from)) move.tick += to - from;
    }
    put_in_tick_order(level);
    return to;
}

void pose_in_solution(Level& level, std::size_t index, const Object& pose, SolvedMoment moment) {
    Object before = level.objects[index];
    std::vector<Move*> so_far;
    for (Move& move : level.solution) {
        if (move.object == before.id && move.tick <= moment.tick && !sets_nothing(move))
            so_far.push_back(&move);
    }
    std::ranges::stable_sort(so_far, {}, [](const Move* move) { return move->tick; });
    const bool has_own = !so_far.empty() && (!moment.is_step || so_far.back()->tick == moment.tick);
    Move* own = has_own ? so_far.back() : nullptr;
    for (const Move* move : so_far) {
        if (move != own) apply_move(before, *move);
    }
    Move wanted = move_between(before, pose).value_or(Move{before.id});
    if (before.on_board() && !pose.on_board()) wanted.tray = true;
    if (own != nullptr) {
        own->position = wanted.position;
        own->angle = wanted.angle;
        own->tray = wanted.tray;
        return tidy_step(level, own->tick, moment.is_step);
    }
    if (sets_nothing(wanted)) return;
    // A piece that no step has moved yet is put right in the first.
    const std::vector<Tick> ticks = step_ticks(level);
    if (moment.is_step) {
        wanted.tick = moment.tick;
    } else if (!ticks.empty() && ticks.front() <= moment.tick) {
        wanted.tick = ticks.front();
    }
    level.solution.push_back(wanted);
    put_in_tick_order(level);
    tidy_step(level, wanted.tick, true);
}

void leave_out_of_step(Level& level, Tick tick, const Indices& pieces) {
    for (const std::size_t index : pieces) {
        std::erase_if(level.solution, [&](const Move& move) {
            return move.tick == tick && move.object == level.objects[index].id;
        });
    }
    tidy_step(level, tick, true);
}

}  // namespace moonbeam::editor
