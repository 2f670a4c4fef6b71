#pragma once

#include "core/light/scene.hpp"
#include "core/light/trace.hpp"

namespace moonbeam {

/// What one light may still spend.
struct Allowance {
    std::size_t bounces = 0;
    std::size_t tests = 0;
    std::size_t beams = 0;   ///< Beyond its first.
    bool ran_short = false;  ///< Of tests or beams.
};

/// The rays that a light sends out: one, or a fan or a band of them.
std::vector<Ray> rays_of(const Object& light);

/// Appends the beams of one light to `trace`, with all of their branches.
void trace_beam_tree(const Scene& scene, ObjectIndex light, Allowance& allowance, Trace& trace);

}  // namespace moonbeam
