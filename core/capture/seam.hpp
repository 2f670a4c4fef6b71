#pragma once

#include "core/capture/contact_audit.hpp"

namespace moonbeam {

/// A seam, if `answer` pushes on the pair's moving shape from an edge of its static one that a neighbour
/// covers.
std::optional<AuditFinding> find_seam(const AuditWorld& world, const JudgedPair& pair,
                                      const CollisionAnswer& answer);

// A game that has mended its seams treats neighbouring static shapes as one surface. These two recognise
// that.

/// The neighbour that covers the edge by which the pair alone would be parted.
std::optional<ShapeNumber> cover_of_way_out(const AuditWorld& world, const JudgedPair& pair);
/// Whether `answer` pushes the moving shape out through a side of the static one that it is at.
bool answers_for_the_surface(const AuditWorld& world, const JudgedPair& pair, const CollisionAnswer& answer);

/// Whether `normal`, of length 1, comes only from where the parts of a concave shape lie against each other.
bool is_inner_edge(const JudgedPair& pair, Vec2 normal);

}  // namespace moonbeam
