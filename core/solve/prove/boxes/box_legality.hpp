#pragma once

#include "core/solve/puzzle/puzzle.hpp"

namespace moonbeam {

/// An outline, each point of which may be up to `play` from where it is drawn.
struct LooseOutline {
    const Object* object = nullptr;  ///< Only its kind is read.
    Outline outline;
    Bounds bounds;
    double play = 0;
};

/// Tells where a piece cannot be left, in whichever of a set of poses it is.
class BoxLegality {
public:
    explicit BoxLegality(const Puzzle& puzzle);

    /// By the level's edge, or by something that is always there.
    bool is_surely_barred(const LooseOutline& piece) const;
    static bool surely_cross(const LooseOutline& piece, const LooseOutline& other);

private:
    Bounds level_;
    std::vector<LooseOutline> fixed_;
};

}  // namespace moonbeam
