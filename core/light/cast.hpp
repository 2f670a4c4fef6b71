#pragma once

#include "core/light/scene.hpp"
#include "core/light/trace.hpp"

namespace moonbeam {

/// How a surface fared when the tracer tested it against one leg.
enum class Verdict : std::uint8_t {
    hit,
    to_one_side,
    behind,
    runs_along,
    touches_start,
    further,
    outranked,  ///< It touches the hit point, but another surface comes first there.
};

std::string_view describe(Verdict verdict);

struct Candidate {
    Surface surface;
    Verdict verdict = Verdict::hit;
    std::optional<Vec2> point;  ///< Where the beam's line meets it.
};

/// Follows `ray` to the nearest surface or the level's edge and decides what happens there (light rules
/// 1 to 6). Each surface tested takes one from `tests_left`; without enough, the leg ends as `limit`.
Leg cast_leg(const Scene& scene, const Ray& ray, std::size_t& tests_left);

/// Casts `leg` again with the same code, recording each surface that is tested.
std::vector<Candidate> candidates_of(const Scene& scene, const Leg& leg);

}  // namespace moonbeam
