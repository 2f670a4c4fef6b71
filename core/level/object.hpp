#pragma once

#include <cstdint>
#include <string>

#include "core/geometry/outline.hpp"
#include "core/level/data.hpp"
#include "core/level/kind.hpp"
#include "core/level/motion.hpp"
#include "core/level/rights.hpp"
#include "core/level/shape.hpp"

namespace moonbeam {

/// An object's position in its level's list.
using ObjectIndex = std::uint32_t;

struct Object {
    std::string id;
    Kind kind;
    Shape shape;
    Vec2 position;
    double angle = 0;
    PlayerRights player;
    Motion motion;
    bool locked = false;
    bool hidden = false;
    Data properties;
    Data::Map unknown_keys;
    bool must_be_moved = false;
    bool must_be_passed = false;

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

    static constexpr auto intent_fields() {
        return std::tuple{field(&Object::must_be_moved, "must_be_moved", "Move it",
                                "Every win must move or turn it. Once a level states such things, only a win "
                                "that breaks one is a shortcut"),
                          field(&Object::must_be_passed, "must_be_passed", "Route via it",
                                "Every win must have it in its route. Once a level states such things, only "
                                "a win that breaks one is a shortcut")};
    }

    template <class K>
    bool is() const {
        return std::holds_alternative<K>(kind);
    }
    const KindFacts& facts() const { return facts_of(kind); }
    /// Null unless it is a ball or a crate.
    const BodyTraits* body() const {
        if (const auto* ball = std::get_if<Ball>(&kind)) return ball;
        return std::get_if<Crate>(&kind);
    }
    void set_velocity(Vec2 velocity) {
        if (auto* ball = std::get_if<Ball>(&kind)) ball->velocity = velocity;
        if (auto* crate = std::get_if<Crate>(&kind)) crate->velocity = velocity;
    }
    /// Whether it is in the way of a player's pieces.
    bool is_solid() const { return facts().solid; }
    /// A tray piece is off the board until a move places it, which clears `player.tray` in the posed copy.
    bool on_board() const { return !player.tray; }
    bool operator==(const Object&) const = default;
};

/// The object's points in level coordinates, in the shape's own order. A box runs clockwise from its top
/// left.
Outline outline_of(const Object& object);

/// The same, reusing the memory of `outline`.
void trace_outline(const Object& object, Outline& outline);

/// The exact shape of a round object.
std::optional<Arc> arc_of(const Object& object);
Bounds bounds_of(const Object& object);

Vec2 to_level(const Object& object, Vec2 local);
Vec2 to_local(const Object& object, Vec2 point);

}  // namespace moonbeam
