#pragma once

#include <string>

#include "core/geometry/outline.hpp"
#include "core/level/data.hpp"
#include "core/level/kind.hpp"
#include "core/level/shape.hpp"

namespace moonbeam {

/// What a player may do to an object.
struct PlayerRights {
    bool rotate = false;
    double step = 0;
    bool move = false;
    bool tray = false;
    Data::Map unknown_keys;

    static constexpr auto fields() {
        return std::tuple{
            field(&PlayerRights::rotate, "rotate", "Turn", "The player may turn it"),
            field(&PlayerRights::step, "step", "Steps of (°)", "Degrees per step; 0 turns freely", {0, 360}),
            field(&PlayerRights::move, "move", "Move", "The player may move it"),
            field(&PlayerRights::tray, "tray", "From tray",
                  "It starts off the board, and the player may move it")};
    }
    bool can_turn() const { return rotate || step > 0; }
    bool can_move() const { return move || tray; }
    bool any() const { return can_turn() || can_move(); }
    bool operator==(const PlayerRights&) const = default;
};

struct Object {
    std::string id;
    Kind kind;
    Shape shape;
    Vec2 position;
    double angle = 0;
    PlayerRights player;
    bool locked = false;
    bool hidden = false;
    Data properties;
    Data::Map unknown_keys;

    static constexpr auto pose_fields() {
        return std::tuple{
            field(&Object::position, "position", "Position", "x runs right, y runs down"),
            field(&Object::angle, "angle", "Angle", "Degrees, clockwise from the right", any_finite)};
    }
    static constexpr auto editor_fields() {
        return std::tuple{
            field(&Object::locked, "locked", "Locked", "It cannot be picked or moved on the canvas"),
            field(&Object::hidden, "hidden", "Hidden", "Not drawn while editing; it still acts on light")};
    }

    template <class K>
    bool is() const {
        return std::holds_alternative<K>(kind);
    }
    /// A tray piece is off the board until a move places it, which clears `player.tray` in the posed copy.
    bool on_board() const { return !player.tray; }
    bool operator==(const Object&) const = default;
};

/// The object's points in level coordinates, in the shape's own order. A box runs clockwise from its top
/// left.
Outline outline_of(const Object& object);

/// The same, reusing the memory of `outline`.
void trace_outline(const Object& object, Outline& outline);

Bounds bounds_of(const Object& object);

Vec2 to_level(const Object& object, Vec2 local);
Vec2 to_local(const Object& object, Vec2 point);

}  // namespace moonbeam
