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

}  // namespace moonbeam
