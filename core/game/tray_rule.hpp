#pragma once

#include "core/level/level.hpp"
#include "core/light/trace.hpp"

namespace moonbeam {

/// In a level where every tray piece must be used, the first that is not: it is still in the tray, or light
/// could meet it and does not. `is_on_board(index)` tells where the pieces are now.
template <class IsOnBoard>
std::optional<ObjectIndex> unused_tray_piece(const Level& authored, const Trace& trace,
                                             const IsOnBoard& is_on_board) {
    for (ObjectIndex i = 0; authored.use_whole_tray && i < authored.objects.size(); ++i) {
        const Object& piece = authored.objects[i];
        if (piece.on_board()) continue;
        const bool can_be_met = piece.facts().material && piece.is_solid();
        const auto meets_it = [i](const Leg& leg) { return leg.object == i; };
        if (!is_on_board(i) || (can_be_met && std::ranges::none_of(trace.legs, meets_it))) return i;
    }
    return std::nullopt;
}

}  // namespace moonbeam
