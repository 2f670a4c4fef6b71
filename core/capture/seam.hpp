#pragma once

#include "core/capture/contact_audit.hpp"

namespace moonbeam {

/// A seam, if `answer` pushes on the pair's moving shape from an edge of its static one that a neighbour
/// covers.
std::optional<AuditFinding> find_seam(const AuditWorld& world, const JudgedPair& pair,
                                      const CollisionAnswer& answer);

/// Whether `normal`, of length 1, comes only from where the parts of a concave shape lie against each other.
bool is_inner_edge(const JudgedPair& pair, Vec2 normal);

}  // namespace moonbeam
