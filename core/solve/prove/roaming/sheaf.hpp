#pragma once

#include "core/solve/prove/cones/cone.hpp"

// Sets of rays that are known only by where they start and by which way they head.
namespace moonbeam {

/// A convex set of places. It is the same small polygon as a set of lines, and errs the same way.
using Region = Bundle;

Region region_round(const Segment& edge, double margin);
/// Wherever the edge may be.
Region region_round(const LooseEdge& edge);
/// One convex set that holds both, either of which may be empty.
Bundle joined(const Bundle& first, const Bundle& second);
/// The part of `region` that is within the slack of `edge`.
Region near_to(Region region, const Segment& edge);
/// False only if they are apart.
bool may_overlap(const Region& first, const Region& second);
Vec2 middle_of(const Region& region);
/// Between its two corners that are furthest apart.
Segment longest_span_of(const Region& region);

/// In degrees. A cone holds no wider a range of headings.
inline constexpr double sector_degrees = 45;

/// Calls `visit(sector, part)` for each part of `headings` that lies in one eighth of the compass.
template <class Visit>
void visit_sectors(Interval headings, const Visit& visit) {
    constexpr long long sectors = 8;
    // Sectors are centred on the axes, since that is where designers' light often goes.
    const auto sector_of = [](double heading) {
        return std::llround(std::floor(heading / sector_degrees + 0.5));
    };
    headings.to = std::min(headings.to, headings.from + 360);
    for (long long sector = sector_of(headings.from); sector <= sector_of(headings.to); ++sector) {
        const long long wrapped = (sector % sectors + sectors) % sectors;
        const double middle = static_cast<double>(sector) * sector_degrees;
        const double turns = static_cast<double>(sector - wrapped) * sector_degrees;
        visit(static_cast<std::size_t>(wrapped),
              Interval{std::max(headings.from, middle - sector_degrees / 2) - turns,
                       std::min(headings.to, middle + sector_degrees / 2) - turns});
    }
}

/// The rays that set off from a region in one cell of a floor plan.
struct Sheaf {
    /// `headings` span at most `sector_degrees`.
    Sheaf(std::size_t first_cell, const Region& from, Interval headings);

    /// Those of `lines` that cross `edge`, with its second end on their right.
    Bundle crossing(const Bundle& lines, const Segment& edge) const;
    /// Those of `lines` that come within `margin` of `point`.
    Bundle passing(const Bundle& lines, Vec2 point, double margin) const;
    Bundle meeting(const Bundle& lines, const Region& region) const;
    /// The part of `region` that `lines` pass over, no deeper than `depth`.
    Region footprint(const Bundle& lines, const Region& region, double depth = infinity) const;
    Interval depths_of(const Region& region) const;
    Interval headings_of(const Bundle& lines) const;

    std::size_t cell;
    double heading;  ///< Of the cone's axis.
    Cone cone;
};

}  // namespace moonbeam
