#pragma once

#include "core/bodies/bodies.hpp"
#include "core/check/dark_house.hpp"
#include "core/draw/sketch.hpp"
#include "core/light/cast.hpp"

namespace moonbeam {

struct Overlays {
    bool normals = false;
    bool angles = false;
    bool surfaces = false;
    bool cells = false;
};

void draw_overlays(Sketch& sketch, const Scene& scene, const Trace& trace, const Overlays& overlays);

/// The coordinates of each point where light meets something, and its headings before and after. A label that
/// would cover another is left out.
void draw_hit_labels(Sketch& sketch, const Trace& trace);
/// Picks out one leg and the surfaces that the tracer tested for it.
void draw_leg_focus(Sketch& sketch, const Leg& leg, std::span<const Candidate> candidates);

void draw_dark_reason(Sketch& sketch, const Scene& scene, const DarkReason& reason);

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
