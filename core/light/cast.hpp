#pragma once

#include "core/light/approach.hpp"
#include "core/light/scene.hpp"
#include "core/light/trace.hpp"

namespace moonbeam {

std::string_view describe(Verdict verdict);

struct Candidate {
    Surface surface;
    Verdict verdict = Verdict::hit;
    std::optional<Vec2> point;  ///< Where the beam's line meets it.
};

/// Follows `ray` to the nearest surface or the level's edge and decides what happens there (light rules
/// 1 to 6). Each surface tested takes one from `tests_left`; without enough, the leg ends as `limit`.
/// At a splitter, a filter or glass, `onward` is straight on until `scatter` has had its say.
Leg cast_leg(const Scene& scene, const Ray& ray, Color color, std::size_t& tests_left);

/// A leg of no length that ends as `limit`.
Leg stopped_leg(const Ray& ray, Color color);

/// Casts `leg` again with the same code, recording each surface that is tested.
std::vector<Candidate> candidates_of(const Scene& scene, const Leg& leg);

}  // namespace moonbeam
