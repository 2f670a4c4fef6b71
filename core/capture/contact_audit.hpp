#pragma once

#include <functional>

#include "core/capture/audit_world.hpp"
#include "core/capture/finding.hpp"

namespace moonbeam {

/// Two sound shapes, and how closely the game has to agree about them.
struct JudgedPair {
    const AuditedShape& a;
    const AuditedShape& b;
    const CaptureHeader& header;

    double tolerance() const { return tolerance_for(header, a.collider(), b.collider()); }
    double skins() const { return a.traits->skin + b.traits->skin; }
    /// The widest gap for which the game may list a contact.
    double reach() const { return tolerance() + skins() + header.margin; }

    /// Calls `visit(part of a, part of b)` for the parts that are within reach of each other.
    void for_each_near_parts(const std::function<void(std::size_t, std::size_t)>& visit) const;
    /// With our own answer filled in.
    AuditFinding finding(FindingKind kind) const;
};

/// Whether the shapes overlap by more than the tolerance, without their skins.
bool truly_overlap(const JudgedPair& pair);

/// What is wrong with the contacts that the game lists for one pair. They have finite numbers, and their
/// normals point from `pair.a` to `pair.b`.
std::optional<AuditFinding> judge_contacts(const JudgedPair& pair, std::span<const CollisionAnswer> contacts);

}  // namespace moonbeam
