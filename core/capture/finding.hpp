#pragma once

#include "core/capture/frame.hpp"

namespace moonbeam {

enum class FindingKind : std::uint8_t {
    missed_contact,
    false_contact,
    wrong_normal,
    wrong_depth,
    wrong_ray,
    tunnel,
    seam,
    not_a_number,
    bad_shape,
};

/// "missed-contact"
std::string_view name_of(FindingKind kind);

/// One side's answer about a pair or a ray. What it did not say is left empty.
struct CollisionAnswer {
    std::optional<Vec2> normal;  ///< From the finding's first shape to its second.
    std::optional<double> depth;
    std::optional<ShapeNumber> hit;
    std::optional<Vec2> point;
};

/// With its normal turned to point away from `first`.
CollisionAnswer answer_from(const GameContact& contact, ShapeNumber first);

/// Where the game and the audit disagree. The answers are those of its first frame.
struct AuditFinding {
    FindingKind kind = FindingKind::missed_contact;
    std::vector<ShapeNumber> shapes;
    std::optional<CollisionAnswer> game;  ///< Nothing if it listed no contact.
    CollisionAnswer ours;

    double way_out = 0;                  ///< How far the game's normal must be followed to part the shapes.
    double fraction = 0;                 ///< Of the frame's move, at which a tunnel begins.
    std::optional<ShapeNumber> cover;    ///< The neighbour that covers a seam.
    std::optional<ShapeNumber> snagged;  ///< The one of `shapes` that is caught on a seam.
    std::optional<Segment> line;         ///< The ray, or the covered stretch of a seam.
    std::optional<PolygonFault::Cause> fault;

    // The same finding on frames in a row is folded into one.
    std::int64_t frame = 0;
    std::int64_t last_frame = 0;
    std::size_t frames = 1;
};

/// Equal for findings that are repeats of each other.
using FindingKey = std::pair<FindingKind, ShapePair>;
FindingKey key_of(const AuditFinding& finding);

/// All repeats of one finding, however far apart. The seams on which one shape is caught are one group.
struct FindingGroup {
    std::vector<std::size_t> members;  ///< Places in the list of findings.
    std::size_t frames = 0;
    bool has_other_shapes = false;  ///< Than those of its first member.
};
/// In the order of their first members.
std::vector<FindingGroup> grouped(std::span<const AuditFinding> findings);

/// The words for a finding. Names are those of `ids`, as the game wrote them.
struct FindingText {
    std::string shapes;  ///< "hero and floor"
    std::string game;
    std::string ours;
    std::string why;
};
FindingText explain(const AuditFinding& finding, std::span<const ShapeId> ids);

/// "normal (0, 1), depth 0.05", "0.2 apart"
std::string contact_text(const std::optional<Vec2>& normal, const std::optional<double>& depth);

}  // namespace moonbeam
