#pragma once

#include "core/design/judging.hpp"
#include "core/design/repair/alterations.hpp"
#include "core/design/room.hpp"
#include "core/solve/puzzle/dice.hpp"

namespace moonbeam {

/// One winning arrangement that is not meant. A shortcut has many, which take its route in different places.
struct Cheat {
    Arrangement arrangement;
    std::vector<Leg> legs;
    std::vector<Segment> moved_edges;  ///< Of the pieces that it moves away from their places.
    Route route;
};

/// Samples from all over each of the analysis's shortcuts.
std::vector<Cheat> cheats_in(const Analysis& analysis, Dice& dice, Meter& meter);

/// An alteration that could be made, and which cheats it would stop.
struct Mend {
    Alteration alteration;
    std::function<bool(const Cheat&)> stops;
    /// It keeps every object at its index. A new one is added at the end.
    std::function<void(Level&)> apply;
    bool takes_room = false;  ///< Then no other such mend may come near its place.
    /// Whether a cheat that is found once it is applied is its own fault. It may be empty.
    std::function<bool(const Cheat&)> invites;
};

/// What mends are thought up for. It must outlive them.
struct Site {
    const Level& level;
    const Puzzle& puzzle;
    const Win& intended;
    const Room& room;
    Layers layers{level};
};

/// Longer walls, whatever the cheats are.
std::vector<Mend> wall_extensions(const Site& site);
/// A random rock, hill or wall cell in the way of the cheat, if that fits.
std::optional<Mend> solid_against(const Site& site, const Cheat& cheat, Dice& dice);

/// Ranges, shorter mirrors and moved houses, whatever the cheats are.
std::vector<Mend> piece_mends(const Site& site);
/// A random zone over a piece of the cheat, if that fits.
std::optional<Mend> zone_against(const Site& site, const Cheat& cheat, Dice& dice);

}  // namespace moonbeam
