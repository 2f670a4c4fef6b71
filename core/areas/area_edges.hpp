#pragma once

#include "core/areas/areas.hpp"

// The edges of two areas that are being combined. Coordinates are whole steps, so every test is exact.
namespace moonbeam {

/// A corner this many steps from another area's edge was meant to be on it, and was only rounded off it.
inline constexpr double welding_steps = 1.5;

struct AreaEdge {
    Segment ends;  ///< `a` comes first, by x and then by y.
    // How many more of each area's edges run from `a` to `b` here than back.
    int base = 0;
    int tool = 0;
    bool is_unchecked = false;  ///< It may cross or touch any other edge.

    AreaEdge along(Vec2 from, Vec2 to) const {
        return from < to ? AreaEdge{{from, to}, base, tool, is_unchecked}
                         : AreaEdge{{to, from}, -base, -tool, is_unchecked};
    }
};

// `edges` are all that reach into `slab`, which is a range of x.

/// Cuts edges where they meet, until they share nothing but ends. Each cut is rounded to a step and so bends
/// its edges. It fails if that would happen to one that leaves the slab.
bool untangle(std::vector<AreaEdge>& edges, Interval slab);

struct AreaBorder {
    std::vector<Segment> edges;  ///< With the inside on their right.
    bool differs = false;        ///< From the base's own edges.
};

/// The untangled edges that bound the result. Nothing if two that were not checked turn out to meet.
std::optional<AreaBorder> border_among(std::vector<AreaEdge> edges, Interval slab, Overlay how);

}  // namespace moonbeam
