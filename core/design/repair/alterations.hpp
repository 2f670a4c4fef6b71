#pragma once

#include "core/level/layers.hpp"
#include "core/solve/effort.hpp"
#include "core/solve/puzzle/dice.hpp"

// Changes to a level that need no knowledge of its shortcuts, and the list that is kept of them.
namespace moonbeam {

/// One thing that a repair does to one object.
struct Alteration {
    enum class Sort : std::uint8_t {
        lay_ground,
        raise_ground,
        add_footing,
        extend_wall,
        extend_gate,
        add_peak,
        add_rock,
        add_cell,
        add_zone,
        limit_range,
        restart,  ///< In another pose.
        shorten,
        move_house,
        put_on_grid,
        put_on_rail,
        put_on_pivot,
        give_steps,  ///< Or stops on a rail.
        resize,
        give_time,
        remove_wall,
    };

    struct Facts {
        double cost = 1;  ///< Before its size is counted.
        std::string_view noun;
        std::string_view after_noun;
    };
    static constexpr Facts facts_of(Sort sort) {
        using enum Sort;
        switch (sort) {
            case lay_ground: return {1, "new ground"};
            case raise_ground: return {0.55, "hill"};
            case add_footing: return {0.2, "footing"};
            case extend_wall: return {0.4, "longer wall"};
            case extend_gate: return {0.4, "longer gate"};
            case add_peak: return {0.7, "crag"};
            case add_rock: return {1, "rock"};
            case add_cell: return {0.7, "wall cell"};
            case add_zone: return {1.3, "zone"};
            case limit_range: return {2.4, "turning limit"};
            case restart: return {0.5, "new start"};
            case shorten: return {0.6, "shorter mirror"};
            case move_house: return {0.7, "moved house"};
            case put_on_grid: return {0.9, "piece", " on a grid"};
            case put_on_rail: return {0.9, "piece", " on a rail"};
            // It takes away the whole question of where the piece belongs.
            case put_on_pivot: return {2.5, "piece", " on a pivot"};
            case give_steps: return {0.9, "piece", " in steps"};
            case resize: return {0.6, "resized object"};
            case give_time: return {0.4, "slower gate"};
            case remove_wall: break;
        }
        return {0.2, "removed wall"};
    }

    Sort sort = Sort::add_rock;
    std::string object;
    std::string text;                   ///< "Shorten mirror1 to 50".
    Outline place;                      ///< Where to point at.
    double cost = facts_of(sort).cost;  ///< How much a designer would mind it; a small rock is 1.

    Alteration dearer_by(double more) && {
        cost += more;
        return std::move(*this);
    }
};

/// A level on its way to being repaired.
struct AlteredLevel {
    Level level;
    std::vector<Alteration> alterations;

    double cost() const {
        double sum = 0;
        for (const Alteration& alteration : alterations) sum += alteration.cost;
        return sum;
    }
};

/// A part of a prefab's copy is left alone too, so that it goes on following its prefab.
inline bool may_be_altered(const Object& object, const Layers& layers) {
    return !layers.is_locked(object) && !object.copy && !object.scenery;
}

/// Whether a repair may change the shape of a wall, and it would still look right.
inline bool can_grow(const Object& wall, const Layers& layers) {
    return may_be_altered(wall, layers) && !wall.as<Wall>()->cloud && !arc_of(wall) &&
           (!wall.has_picture() || wall.look.tile > 0);
}

/// Makes one shape of a closed wall and `more`. False, with no change, if they do not join.
bool grow_wall(Object& wall, const Outline& more, double scale);

/// One end of a line, a chain or a box: its edge, which for a line is a point, and the way out.
struct WallEnd {
    Segment edge;
    Vec2 way;
};

/// Other shapes have none.
std::vector<WallEnd> ends_of(const Object& wall);
/// A negative length cuts it back.
void extend(Object& wall, const WallEnd& end, double more);

// These leave the player fewer poses, and keep those of the stored solution among them. Each gives nothing if
// it finds nothing to alter or cannot be done.

/// Gives each piece that turns or slides freely steps of so many degrees, or stops on its rail. With
/// `only`, it does so for the pieces of those ids.
std::optional<AlteredLevel> with_steps(AlteredLevel altered, double degrees,
                                       std::span<const std::string> only = {});
/// Puts each free piece on the coarsest grid that the solution lies on, and gives all pieces steps.
std::optional<AlteredLevel> with_grid(AlteredLevel altered);
/// Puts each free piece on a rail through its place in the solution.
std::optional<AlteredLevel> with_rails(AlteredLevel altered);
/// Fixes each free piece that turns at its place in the solution, so that it only turns.
std::optional<AlteredLevel> with_pivots(AlteredLevel altered);

// These change the shapes.

/// Different ways of making a level that is too tight fair, each as slight as will do. They may open
/// shortcuts.
std::vector<AlteredLevel> widenings_of(const AlteredLevel& altered, Meter& meter);

struct GroundPlan {
    double relief = 0.3;               ///< How high hills may rise, as a share of the level's height.
    std::vector<Segment> sight_lines;  ///< They stay open.
};

/// Gives a level ground, unless it has some, and each house that floats something to stand on. Nothing unless
/// the stored solution wins with all of its leeway afterwards.
std::optional<AlteredLevel> with_ground(AlteredLevel altered, const GroundPlan& plan, Dice& dice,
                                        Meter& meter);

/// Builds the ground up to each house that is above it by no more than `most_gap` times its own height, where
/// the stored solution keeps its leeway. Nothing if no house gets a footing.
std::optional<AlteredLevel> with_footings(AlteredLevel altered, double most_gap, Meter& meter);

}  // namespace moonbeam
