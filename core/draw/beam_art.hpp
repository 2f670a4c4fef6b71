#pragma once

#include "core/draw/sketch.hpp"
#include "core/light/trace.hpp"

namespace moonbeam {

/// Past this many legs, glow and hit markers would merge into a blur and cost more than all the rest.
inline constexpr std::size_t most_glowing_legs = 1500;

/// A part of a line that has one colour all along.
struct LitStretch {
    Segment line;
    Color color = Color::none;
};

/// The legs, but where beams of different colours share a line, one stretch that has their sum.
std::vector<LitStretch> lit_stretches(std::span<const Leg> legs);

/// Of more legs than `most_legs`, an even sample is drawn.
void draw_beams(Sketch& sketch, const Trace& trace, std::size_t most_legs);
/// The points where the light meets something, and the symbols of its colours.
void draw_hits(Sketch& sketch, const Trace& trace);

}  // namespace moonbeam
