#pragma once

#include <array>

#include "core/capture/scene.hpp"
#include "core/collision/index/box_tree.hpp"

namespace moonbeam {

/// Numbered boxes that can be searched, of which a few change at a time. Those that have stopped changing
/// settle into a tree of their own, so a frame costs what moved in it, however large the level is.
class MovingBoxes {
public:
    void put(std::uint32_t number, const Bounds& box);
    void remove(std::uint32_t number);
    /// Call it after the changes and before searching.
    void refresh();

    /// As `BoxTree::for_each`.
    template <class Meets, class Visit>
    void for_each(const Meets& meets, const Visit& visit) const {
        for (const Tier* tier : {&settled_, &recent_}) {
            tier->tree.for_each(meets, [&](std::size_t place) {
                const std::uint32_t number = tier->numbers[place];
                if (entries_[number].present && entries_[number].recent == (tier == &recent_)) visit(number);
            });
        }
    }

    template <class Visit>
    void for_each_overlapping(const Bounds& box, const Visit& visit) const {
        for_each([&](const Bounds& other) { return other.overlaps(box); }, visit);
    }

private:
    struct Entry {
        Bounds box;
        bool present = false;
        bool recent = false;
        bool just_put = false;
    };
    struct Tier {
        std::vector<std::uint32_t> numbers;
        BoxTree tree;
    };

    void settle();
    void rebuild(Tier& tier);

    std::vector<Entry> entries_;
    Tier settled_;
    Tier recent_;
    std::size_t puts_ = 0;
    /// Boxes that were sorted again without having changed, since the last settling.
    std::size_t wasted_ = 0;
    std::vector<Bounds> boxes_;
};

/// A frame in which more pairs than this come near each other is not audited.
inline constexpr std::size_t max_near_pairs = 2'000'000;

/// A recorded shape as the audit follows it from frame to frame.
struct AuditedShape : ReadyShape {
    ShapeNumber number = 0;
    std::shared_ptr<const ShapeTraits> traits;
    /// Where it came from in a straight line. Nothing if it is new or has jumped.
    std::optional<Transform> before;
    /// Its last moves before this frame, the latest first. Zero for any before it appeared or jumped.
    std::array<Vec2, 6> earlier_steps{};
    /// For a convex shape, between a half and the whole of the widest circle that fits inside.
    double thickness = 0;
    bool changed = false;  ///< In this frame.

    Collider collider_before() const { return collider().placed(*before); }
};

/// The shapes of the present frame, and which of them are near each other. A frame costs what changed in it.
class AuditWorld {
public:
    struct NearPair {
        ShapePair shapes;
        std::optional<bool> overlaps;  ///< Kept for as long as neither changes.
    };

    explicit AuditWorld(const CaptureHeader& header) : header_(header) {}

    /// False if the frame has more than `max_near_pairs`.
    bool advance(const CaptureFrame& frame);

    const CaptureHeader& header() const { return header_; }
    /// Null for a shape that is not there.
    const AuditedShape* find(ShapeNumber number) const {
        return number < shapes_.size() ? shapes_[number].get() : nullptr;
    }
    std::span<const ShapeNumber> changed() const { return changed_; }
    /// Sound shapes that must collide, and whose ways through this frame come near each other.
    std::span<NearPair> near_pairs() { return near_pairs_; }

    template <class Visit>
    void for_each_static_near(const Bounds& box, const Visit& visit) const {
        statics_.for_each_overlapping(box, [&](ShapeNumber number) { visit(*shapes_[number]); });
    }
    template <class Visit>
    void for_each_near(const Bounds& box, const Visit& visit) const {
        for_each_static_near(box, visit);
        movers_.for_each_overlapping(box, [&](ShapeNumber number) { visit(*shapes_[number]); });
    }
    template <class Visit>
    void for_each_along(const Segment& line, const Visit& visit) const {
        const auto meets = [&](const Bounds& box) {
            return !clip_line(line.a, line.b - line.a, {0, 1}, box).empty();
        };
        for (const MovingBoxes* boxes : {&statics_, &movers_})
            boxes->for_each(meets, [&](ShapeNumber number) { visit(*shapes_[number]); });
    }

private:
    void take_move(const ShapeMove& move);
    Bounds reach_of(const AuditedShape& shape) const;
    void index(const AuditedShape& shape);
    bool find_pairs();

    CaptureHeader header_;
    CaptureScene scene_;
    std::vector<std::unique_ptr<AuditedShape>> shapes_;  ///< By number.
    std::vector<ShapeNumber> changed_;
    MovingBoxes statics_;
    MovingBoxes movers_;
    std::vector<NearPair> near_pairs_;
};

/// The capture's tolerance, or the rounding of these shapes' coordinates where that is more.
double tolerance_for(const CaptureHeader& header, const Collider& a, const Collider& b);

/// The way that part `part` of a one-way shape faces. Nothing for a shape that stops everything.
std::optional<Vec2> front_of(const AuditedShape& shape, std::size_t part);

/// Whether that part surely stops what comes from `side`, a unit vector that points away from the shape.
bool stops_from(const AuditedShape& shape, std::size_t part, Vec2 side);

/// Whether two shapes that lie as `meeting` says are on the sides of each other that stop things.
bool meet_face_on(const AuditedShape& a, const AuditedShape& b, const Collision& meeting);

/// The average of a shape's points, before it is moved or turned.
Vec2 local_middle_of(const Collider& shape);

}  // namespace moonbeam
