#pragma once

#include "core/light/scene.hpp"
#include "core/light/trace.hpp"

namespace moonbeam {

/// The answer to "why is this house dark?".
struct DarkReason {
    std::string text;
    std::optional<ObjectIndex> culprit;
    /// The stretch that the light fails to cover: from where it stops, or passes closest, to where it was
    /// going.
    std::optional<Segment> shortfall;
};

/// Also for a checkpoint or a switch. Nothing if it is lit.
std::optional<DarkReason> why_dark(const Scene& scene, const Trace& trace, ObjectIndex house);

}  // namespace moonbeam
