#include "core/level/pose.hpp"
#include "core/geometry/angle.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {

void apply_move(Object& piece, const Move& move) {
    if (move.position) move_along_rail(piece, *move.position);
    piece.angle = move.angle.value_or(piece.angle);
    const bool in_tray = move.tray.value_or(piece.player.tray && !move.position);
    // A piece taken from the tray stays movable, though its `tray` flag now means "on the board".
    if (piece.player.tray && !in_tray) piece.player.move = true;
    piece.player.tray = in_tray;
}

std::vector<Move> in_tick_order(std::span<const Move> moves) {
    std::vector<Move> ordered(moves.begin(), moves.end());
    std::ranges::stable_sort(ordered, {}, &Move::tick);
    return ordered;
}

Level solved_state(const Level& level, Tick last_tick) {
    Level solved = level;
    if (level.solution.empty()) return solved;
    const std::vector<Move> moves = in_tick_order(level.solution);
    std::unordered_map<std::string_view, std::vector<const Move*>> moves_of;
    for (const Move& move : moves) {
        if (move.tick <= last_tick) moves_of[move.object].push_back(&move);
    }
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        const auto found = moves_of.find(level.objects[i].id);
        if (found == moves_of.end()) continue;
        solved.objects.edit(i, [&](Object& piece) {
            for (const Move* move : found->second) apply_move(piece, *move);
        });
    }
    return solved;
}

std::optional<Move> move_between(const Object& start, const Object& end) {
    if (!end.on_board()) return std::nullopt;
    Move move;
    move.object = end.id;
    if (end.position != start.position || !start.on_board()) move.position = end.position;
    if (end.angle != start.angle) move.angle = end.angle;
    return move.position || move.angle ? std::optional(move) : std::nullopt;
}

std::vector<Move> moves_between(const Level& start, const Level& end) {
    std::vector<Move> moves;
    start.objects.for_each_difference(end.objects, [&](std::size_t i) {
        if (auto move = move_between(start.objects[i], end.objects[i])) moves.push_back(std::move(*move));
    });
    return moves;
}

void move_along_rail(Object& object, Vec2 position) {
    std::vector<Vec2>& rail = object.player.rail;
    if (rail.size() == 1) rail.insert(rail.begin(), Vec2{});
    for (Vec2& point : rail) point = tidy(point + object.position - position);
    object.position = position;
}

bool has_motion(const Level& level) {
    return level.objects.census().moving > 0;
}

bool has_gates(const Level& level) {
    return level.objects.census().gates > 0;
}

bool has_bodies(const Level& level) {
    return level.objects.census().bodies > 0;
}

void apply_motion(const Motion& motion, Tick tick, Vec2& position, double& angle) {
    const double seconds = static_cast<double>(tick) / ticks_per_second;
    position = position + offset_after(motion, seconds);
    if (motion.spin != 0) angle = wrap_degrees(wrap_degrees(angle) + motion.spin * seconds);
}

Level posed_at(const Level& level, Tick tick, const Signals& signals) {
    Level posed = level;
    if (!has_motion(level) && signals.any_on.empty()) return posed;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        const auto* gate = object.as<Gate>();
        const bool flipped = gate != nullptr && signals.work(*gate);
        if (!flipped && (tick == 0 || !object.motion.any() || object.body() != nullptr)) continue;
        stop_if_asked();
        posed.objects.edit(i, [&](Object& moved) {
            if (flipped) std::get<Gate>(moved.kind).open = !gate->open;
            apply_motion(object.motion, tick, moved.position, moved.angle);
        });
    }
    return posed;
}

bool is_sandbox(const Level& level) {
    return std::ranges::none_of(level.objects, &Object::is<House>) ||
           std::ranges::none_of(level.objects, &Object::is<Light>);
}

}  // namespace moonbeam
