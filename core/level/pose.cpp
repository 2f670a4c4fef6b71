#include "core/level/pose.hpp"

namespace moonbeam {

void apply_move(Object& piece, const Move& move) {
    piece.position = move.position.value_or(piece.position);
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

}  // namespace moonbeam
