#pragma once

#include "core/solve/prove/roaming/setting.hpp"

namespace moonbeam {

/// A piece that goes anywhere is not known by its position, but by where its way first meets it.
struct Anchor {
    FloorPlan::Patch place;
    Interval ahead;  ///< How far it goes on from there to its last point.
};

/// The stretch that a straight piece of this `size` surely covers, if there is one. `turned` has its angles.
std::optional<LooseEdge> sure_part_of(const Anchor& anchor, LooseObject turned, double size);

/// Finds where the rest of a piece may be. One thread at a time may use it.
class BodyFinder {
public:
    explicit BodyFinder(const RoamingSetting& setting)
        : setting_(setting), is_on_path_(setting.floor.cells().size()) {}

    /// Nothing if it has no room. It leaves in `ahead` only what the walls allow.
    std::optional<std::vector<FloorPlan::Patch>> body_about(Anchor& anchor, Interval angles, double size);
    std::size_t take_steps() { return std::exchange(steps_, 0); }

private:
    /// Gives the greatest depth that it gets to.
    double reach_out(const Sheaf& sheaf, std::size_t cell, const Bundle& lines, double most);

    const RoamingSetting& setting_;
    std::vector<bool> is_on_path_;
    std::vector<FloorPlan::Patch> body_;
    double size_ = 0;
    std::size_t visits_ = 0;  ///< To cells, for this body.
    std::size_t steps_ = 0;
};

}  // namespace moonbeam
