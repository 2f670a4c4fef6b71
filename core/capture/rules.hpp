#pragma once

#include <cstdint>
#include <functional>

#include "core/capture/audit_world.hpp"
#include "core/capture/finding.hpp"

// The rules of the audit. Each has a file of its own, and `Auditor::take` asks them in turn.
namespace moonbeam {

// rule_contact.cpp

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

// rule_seam.cpp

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

// rule_tunnel.cpp

/// A tunnel, if one of the two has passed right through the other on the straight way from the frame before.
/// Clipping a corner or skimming a surface is none. Shapes that overlapped before count only if the game
/// `listed_before` a contact for them, since otherwise that was a missed one.
std::optional<AuditFinding> find_tunnel(const JudgedPair& pair, bool listed_before);

// rule_bounce.cpp

/// What the game says of a pair of shapes on one frame.
enum class PairListing : std::uint8_t { none, contact, ignored };

/// Whether `mover`, whose straight way through this frame leads through `solid`, can have gone round it by
/// bouncing. Both have a pose `before`. `listing_with` tells what the game says of `mover` and another shape.
bool can_have_bounced_round(const AuditWorld& world, const AuditedShape& mover, const AuditedShape& solid,
                            const std::function<PairListing(ShapeNumber)>& listing_with);

// rule_ray.cpp

/// What is wrong with the game's answer for a ray. Where engines differ, either answer is right: for a graze,
/// a sensor, the back of a one-way shape and a shape that the ray starts in.
std::optional<AuditFinding> judge_ray(const AuditWorld& world, const GameRay& ray);

}  // namespace moonbeam
