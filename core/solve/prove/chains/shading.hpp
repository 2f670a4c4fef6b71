#pragma once

#include "core/solve/prove/chains/survey.hpp"
#include "core/solve/prove/cones/cone_tracer.hpp"

namespace moonbeam::chains {

/// Some of the lines of a sight.
struct Passage {
    Bundle lines;
    Interval clear;       ///< Depths that are past the start of every leg, and before its end.
    PieceSet pieces = 0;  ///< Those that may be in the way.
};

/// What is known of how a line meets the station at one end of a sight.
struct Ending {
    /// `cross(direction, position - point)`, for the station's position and any point of the line.
    std::optional<Interval> moment;
    /// The side that the line comes to, when it is drawn on through the station.
    std::optional<Face> face;
};

Interval slopes_of(const Bundle& lines);
/// From the axis of their cone, and with slack.
Interval headings_of(const Bundle& lines);

/// Takes out of passages the lines that no leg of light can lie on. One thread at a time may use it.
class Shading {
public:
    /// Keeps the lines that meet both stations, with nothing surely in between. False if there are none.
    bool shade(const Sight& sight, const Posing& posing, const std::array<Ending, 2>& endings,
               Passage& passage);
    /// Of the sight that was shaded last.
    std::vector<const LooseEdge*> walls_in_view() const;
    std::size_t take_work();

private:
    void look_along(const Sight& sight, const Posing& posing, const Cone& cone, double depth,
                    Passage& passage);

    std::vector<EdgeView> views_;
    std::vector<Bundle> parts_;
    std::vector<Vec2> corners_;
    std::size_t edge_tests_ = 0;
};

}  // namespace moonbeam::chains
