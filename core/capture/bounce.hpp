#pragma once

#include <cstdint>
#include <functional>

#include "core/capture/audit_world.hpp"

namespace moonbeam {

/// What the game says of a pair of shapes on one frame.
enum class PairListing : std::uint8_t { none, contact, ignored };

/// Whether `mover`, whose straight way through this frame leads through `solid`, can have gone round it by
/// bouncing. Both have a pose `before`. `listing_with` tells what the game says of `mover` and another shape.
bool can_have_bounced_round(const AuditWorld& world, const AuditedShape& mover, const AuditedShape& solid,
                            const std::function<PairListing(ShapeNumber)>& listing_with);

}  // namespace moonbeam
