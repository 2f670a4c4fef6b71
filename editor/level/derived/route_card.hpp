#pragma once

#include "core/game/replay.hpp"
#include "core/solve/puzzle/shortcuts.hpp"

namespace moonbeam::editor {

/// One win, ready to be shown, read about and played.
struct RouteCard {
    Shortcut win;
    std::string remarks;
    Level posed;  ///< With the pieces where the win has them.
    Trace trace;
    Replay replay;
};

/// Where it makes no difference, the replay moves one piece after the other.
RouteCard make_route_card(const Puzzle& puzzle, const Shortcut& win);

}  // namespace moonbeam::editor
