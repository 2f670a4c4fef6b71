#include "core/report/packed_moves.hpp"

#include "core/game/replay.hpp"

namespace moonbeam {

PackedMoves::PackedMoves(std::span<const Move> moves) {
    std::unordered_map<std::string_view, std::uint32_t> numbers;
    steps_.reserve(moves.size());
    for (const Move& move : moves) {
        if (move.tick > max_replay_ticks) continue;
        const auto [number, is_new] =
            numbers.try_emplace(move.object, static_cast<std::uint32_t>(pieces_.size()));
        if (is_new) pieces_.push_back(move.object);
        steps_.push_back({move.position.value_or(Vec2{}), move.angle.value_or(0),
                          static_cast<std::int32_t>(move.tick), number->second, move.position.has_value(),
                          move.angle.has_value(), move.tray});
    }
    std::ranges::stable_sort(steps_, {}, &Step::tick);
}

Move PackedMoves::move_of(const Step& step) const {
    Move move{.object = pieces_[step.piece], .tray = step.tray, .tick = step.tick};
    if (step.has_position) move.position = step.position;
    if (step.has_angle) move.angle = step.angle;
    return move;
}

std::vector<Move> PackedMoves::unpacked() const {
    std::vector<Move> moves;
    moves.reserve(steps_.size());
    for (const Step& step : steps_) moves.push_back(move_of(step));
    return moves;
}

std::vector<Move> PackedMoves::last_places(Tick last_tick) const {
    std::vector<Move> places(pieces_.size());
    for (const Step& step : steps_) {
        if (step.tick > last_tick) break;
        Move& place = places[step.piece];
        if (place.object.empty()) place.object = pieces_[step.piece];
        if (step.has_position) place.position = step.position;
        if (step.has_angle) place.angle = step.angle;
        if (step.tray || step.has_position) place.tray = step.tray;
    }
    std::erase_if(places, [](const Move& place) { return place.object.empty(); });
    return places;
}

}  // namespace moonbeam
