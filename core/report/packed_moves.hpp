#pragma once

#include <span>

#include "core/level/level.hpp"

namespace moonbeam {

/// The moves of a play in a third of the memory. A thousand plays can have a million of them.
class PackedMoves {
public:
    struct Step {
        Vec2 position;
        double angle = 0;
        std::int32_t tick = 0;
        std::uint32_t piece = 0;  ///< Into `pieces()`.
        bool has_position = false;
        bool has_angle = false;
        std::optional<bool> tray;
    };

    PackedMoves() = default;
    /// A move after the last tick that a replay can have is left out.
    explicit PackedMoves(std::span<const Move> moves);

    const std::vector<std::string>& pieces() const { return pieces_; }
    /// In the order of their ticks.
    const std::vector<Step>& steps() const { return steps_; }
    std::vector<Move> unpacked() const;
    /// One move at tick 0 for each piece, to where it is after `last_tick`.
    std::vector<Move> last_places(Tick last_tick) const;

private:
    Move move_of(const Step& step) const;

    std::vector<std::string> pieces_;
    std::vector<Step> steps_;
};

}  // namespace moonbeam
