#pragma once

#include "core/bodies/bodies.hpp"
#include "core/draw/sketch.hpp"

namespace moonbeam {

struct BodyOverlays {
    bool contacts = false;
    bool velocities = false;
    bool bounds = false;
    bool cells = false;
};

/// A velocity is drawn as the way that it covers in this many seconds.
inline constexpr double velocity_arrow_seconds = 0.25;

void draw_body_overlays(Sketch& sketch, const Bodies& bodies, const BodyOverlays& overlays);
/// The cells of a broad phase, darker for each of `boxes` that is listed in them.
void draw_broad_phase(Sketch& sketch, double cell_size, std::span<const Bounds> boxes);

}  // namespace moonbeam
