#pragma once

#include "core/game/game.hpp"

namespace moonbeam::editor {

/// A game that can be looked at at any tick. It keeps a copy every few seconds, so going back is quick.
class Timeline {
public:
    /// The moves must be legal.
    Timeline(Level level, std::vector<Move> moves)
        : moves_(std::move(moves)), present_(std::move(level)), saved_{present_} {}

    /// The game after `ticks` ticks have run.
    const Game& at(Tick ticks);

private:
    std::vector<Move> moves_;
    Game present_;
    std::vector<Game> saved_;
};

}  // namespace moonbeam::editor
