#pragma once

#include "core/solve/puzzle/dice.hpp"
#include "core/solve/puzzle/puzzle.hpp"

namespace moonbeam {

/// The places that are worth sending a beam to.
class Landmarks {
public:
    explicit Landmarks(const Puzzle& puzzle);

    /// A point on a goal, on a piece other than `aimer`, on other optics or just past a wall's corner, or the
    /// image of such a point in one or more straight mirrors.
    Vec2 pick(const Arrangement& arrangement, std::size_t aimer, Dice& dice) const;
    /// False if a fixed wall is known to be in the way.
    bool is_in_sight(const Segment& view) const;

private:
    Vec2 place_of(ObjectIndex object, const Arrangement& arrangement) const;
    Vec2 point_on(ObjectIndex object, const Arrangement& arrangement, Dice& dice) const;
    Vec2 real_point(const Arrangement& arrangement, std::size_t aimer, Dice& dice) const;

    const Puzzle& puzzle_;
    std::vector<ObjectIndex> goals_;
    std::vector<ObjectIndex> optics_;
    std::vector<ObjectIndex> mirrors_;
    std::vector<Segment> walls_;
    std::vector<Vec2> corners_;
    std::vector<Segment> fixed_faces_;
    std::vector<Outline> outlines_;  ///< By object, as authored.
};

/// One leg of an arrangement's light, as far as choosing the next move needs it.
struct BeamStretch {
    Ray ray;
    double length = 0;
    std::optional<std::size_t> piece;  ///< The player's piece that it ends on.
    bool open = false;  ///< No piece of the player's takes the light further than this one's end.
};

/// Replaces what is in `stretches`.
void list_stretches(const Puzzle& puzzle, const Trace& trace, std::vector<BeamStretch>& stretches);

/// Changes one piece, mostly by putting it on one of `stretches` and aiming it at a landmark. Gives which.
std::size_t change_a_piece(const Puzzle& puzzle, const Landmarks& landmarks,
                           std::span<const BeamStretch> stretches, Arrangement& arrangement, Dice& dice);

}  // namespace moonbeam
