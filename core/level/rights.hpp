#pragma once

#include <optional>
#include <vector>

#include "core/geometry/vec2.hpp"
#include "core/level/data.hpp"
#include "core/level/field.hpp"

namespace moonbeam {

/// What a player may do to an object. Each limit also grants the freedom that it limits.
struct PlayerRights {
    bool rotate = false;
    double step = 0;
    std::optional<Vec2> range;  ///< Clockwise from the angle x to the angle y.
    bool move = false;
    double grid = 0;
    std::vector<Vec2> rail;
    bool tray = false;
    Data::Map unknown_keys;

    static constexpr auto fields() {
        return std::tuple{
            field(&PlayerRights::rotate, "rotate", "Turn", "The player may turn it"),
            field(&PlayerRights::step, "step", "Steps of (°)", "Degrees per step; 0 turns freely", {0, 360}),
            field(&PlayerRights::range, "range", "Only from, to",
                  "It turns only clockwise from the first angle to the second"),
            field(&PlayerRights::move, "move", "Move", "The player may move it"),
            field(&PlayerRights::grid, "grid", "On a grid of",
                  "Units between the places it may take; 0 moves freely", any_size),
            field(&PlayerRights::rail, "rail", "Rail",
                  "It moves only along these points, which are offsets from its position"),
            field(&PlayerRights::tray, "tray", "From tray",
                  "It starts off the board, and the player may move it")};
    }
    bool can_turn() const { return rotate || step > 0 || range; }
    bool can_move() const { return move || tray || grid > 0 || !rail.empty(); }
    bool any() const { return can_turn() || can_move(); }
    void revoke() { *this = {.unknown_keys = unknown_keys}; }
    bool operator==(const PlayerRights&) const = default;
};

}  // namespace moonbeam
