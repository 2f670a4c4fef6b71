#pragma once

#include <cstdint>
#include <string>

#include "core/geometry/outline.hpp"
#include "core/level/copy.hpp"
#include "core/level/data.hpp"
#include "core/level/kind.hpp"
#include "core/level/look.hpp"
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
    bool scenery = false;
    Look look;
    std::string layer;  ///< Empty for the base layer.
    std::string group;  ///< Groups within groups are joined by "/".
    CopyLink copy;
    Comment comment;  ///< Empty for a part of a copy or of a prefab, which has no line of its own.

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
        return std::tuple{
            later_field(&Object::must_be_moved, "must_be_moved", "Move it",
                        "Every win must move or turn it. Once a level states such things, only a win "
                        "that breaks one is a shortcut"),
            later_field(&Object::must_be_passed, "must_be_passed", "Route via it",
                        "Every win must have it in its route. Once a level states such things, only "
                        "a win that breaks one is a shortcut")};
    }

    static constexpr auto scenery_fields() {
        return std::tuple{later_field(&Object::scenery, "scenery", "Scenery",
                                      "It is only a picture: light, bodies, goals and the player ignore it")};
    }
    static constexpr auto filing_fields() {
        return std::tuple{later_field(&Object::layer, "layer", "Layer", "The name of its layer"),
                          later_field(&Object::group, "group", "Group",
                                      "Objects of one group select and move as one; \"/\" nests groups")};
    }
    /// Those of its own that are each a `later_field`.
    static constexpr auto later_fields() {
        return std::tuple_cat(intent_fields(), scenery_fields(), filing_fields());
    }

    /// Its options if it plays the part of that kind, which scenery never does.
    template <class K>
    const K* as() const {
        return scenery ? nullptr : std::get_if<K>(&kind);
    }
    template <class K>
    bool is() const {
        return as<K>() != nullptr;
    }
    /// Whether it is of that kind, as scenery or not.
    template <class K>
    bool looks_like() const {
        return std::holds_alternative<K>(kind);
    }
    const KindFacts& facts() const { return (scenery ? scenery_table : kind_table)[kind.index()]; }
    /// Whether the player may move or turn it.
    bool is_piece() const { return !scenery && player.any(); }
    /// Whether neither the player nor a motion moves it. A body may still fly, and a gate open.
    bool is_fixed() const { return !player.any() && !motion.any(); }
    bool is_fixed_wall() const { return is<Wall>() && is_fixed(); }
    /// Whether only the editor shows it.
    bool is_reference() const { return scenery && look.shown == Shown::editor; }
    bool has_picture() const { return !look.picture.empty() || !look.lit_picture.empty(); }
    /// Null unless it is a ball or a crate.
    const BodyTraits* body() const {
        if (const auto* ball = as<Ball>()) return ball;
        return as<Crate>();
    }
    void set_velocity(Vec2 velocity) {
        if (auto* ball = std::get_if<Ball>(&kind)) ball->velocity = velocity;
        if (auto* crate = std::get_if<Crate>(&kind)) crate->velocity = velocity;
    }
    /// Whether it is in the way of a player's pieces.
    bool is_solid() const { return facts().solid; }
    /// A tray piece is off the board until a move places it, which clears `player.tray` in the posed copy.
    bool on_board() const { return !player.tray || scenery; }
    bool operator==(const Object&) const = default;
};

/// The object's points in level coordinates, in the shape's own order. A box runs clockwise from its top
/// left, and a hole runs against the points around it.
Outline outline_of(const Object& object);

/// The same, reusing the memory of `outline`.
void trace_outline(const Object& object, Outline& outline);

/// A path's outline about its own position, numbered as in `outline_of`.
Outline local_outline(const PathShape& path);
/// The point of a path that is this corner of its outline.
Vec2& path_corner(PathShape& path, std::size_t corner);
/// The path that has this as its local outline.
PathShape path_along(const Outline& outline);

/// The exact shape of a round object.
std::optional<Arc> arc_of(const Object& object);
Bounds bounds_of(const Object& object);

/// Whether a file could hold it.
bool is_within_limits(Vec2 point);
bool is_within_limits(const Object& object);

Vec2 to_level(const Object& object, Vec2 local);
Vec2 to_local(const Object& object, Vec2 point);

}  // namespace moonbeam
