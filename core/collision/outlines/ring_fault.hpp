#pragma once

#include "core/geometry/outline.hpp"

namespace moonbeam {

/// Why a closed outline with its holes has no clear inside. Rings are numbered as in `Outline`.
struct RingFault {
    enum class Cause : std::uint8_t {
        crosses,  ///< `ring` crosses or runs along `other`, which may be itself.
        no_area,
        outside,  ///< The hole is not within ring 0.
        nested,   ///< One of the holes `ring` and `other` lies in the other.
    };
    Cause cause = Cause::crosses;
    Vec2 where;
    std::size_t ring = 0;
    std::size_t other = 0;
};

/// Each test takes one from `tests_left`; if that reaches 0, the search was cut short.
std::optional<RingFault> find_ring_fault(const Outline& outline, std::size_t& tests_left);
/// The same without a limit.
std::optional<RingFault> find_ring_fault(const Outline& outline);

// Rings that do not cross are either apart or one within the other, so one point of each decides how they
// nest.

/// A point that is not near a ring's edges. Nothing if the ring has no area.
std::optional<Vec2> point_well_inside(std::span<const Vec2> ring);

/// Finds which of many points lie within a ring. Each edge looks only at the points that are level with it.
class RingProbes {
public:
    struct Probe {
        Vec2 at;
        std::size_t ring = 0;    ///< The one that it stands for.
        bool is_within = false;  ///< Of the ring that was tested.
    };

    explicit RingProbes(std::vector<Probe> probes);

    /// The probes that are level with `ring`. Each look takes one from `tests_left`; if that reaches 0, there
    /// are none.
    std::span<const Probe> test(std::span<const Vec2> ring, std::size_t& tests_left);

private:
    std::span<Probe> between(double top, double bottom);

    std::vector<Probe> probes_;  ///< From the top down.
};

}  // namespace moonbeam
