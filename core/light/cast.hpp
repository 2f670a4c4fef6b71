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

struct Cast {
    Leg leg;
    const Surface* surface = nullptr;  ///< The one that decided the event.
    std::size_t touching = 0;          ///< How many surfaces touch the leg's end.
};

/// Follows `ray` to the nearest surface or the level's edge and decides what happens there (light rules
/// 1 to 6). At a splitter, a filter or glass, `onward` is straight on until `scatter` has had its say.
Cast cast_leg(const Scene& scene, const Ray& ray, Color color);

/// A leg of no length that ends as `limit`.
Leg stopped_leg(const Ray& ray, Color color);

/// Casts `leg` again with the same code, recording each surface that is tested.
std::vector<Candidate> candidates_of(const Scene& scene, const Leg& leg);

}  // namespace moonbeam
