#pragma once

#include "core/capture/frame.hpp"

namespace moonbeam {

struct RecordedShape {
    ShapeNumber number = 0;
    std::shared_ptr<const ShapeTraits> traits;
    Transform transform;
};

/// The shapes that there are after some frame of a capture.
class CaptureScene {
public:
    void apply(const CaptureFrame& frame);
    void restore(std::span<const RecordedShape> shapes);

    /// These three are the steps of `apply`. Only `edit` brings a shape in.
    void remove(ShapeNumber number);
    void edit(const ShapeEdit& edit);
    void move(const ShapeMove& move);

    /// In no order.
    std::span<const RecordedShape> shapes() const { return shapes_; }
    /// Null for a shape that is not there.
    const RecordedShape* find(ShapeNumber number) const {
        return has(number) ? &shapes_[places_[number]] : nullptr;
    }

private:
    bool has(ShapeNumber number) const {
        return number < places_.size() && places_[number] < shapes_.size() &&
               shapes_[places_[number]].number == number;
    }

    std::vector<RecordedShape> shapes_;
    std::vector<std::uint32_t> places_;  ///< By number. Those of shapes that are gone are left to go stale.
};

/// A recorded shape made ready for queries. It is cut up again only when its points change.
class ReadyShape {
public:
    void update(const RecordedShape& shape);

    /// Why it has no collider.
    const std::optional<PolygonFault>& fault() const { return fault_; }
    const Collider& collider() const { return collider_; }

private:
    std::shared_ptr<const Geometry> geometry_;
    std::optional<PolygonFault> geometry_fault_;
    std::optional<PolygonFault> fault_;
    Collider collider_;
};

/// The pose from which a shape came to `now` in a straight line, given what it was on the frame before and
/// the centre of its bounds then. Nothing if it has become another shape.
std::optional<Transform> way_start(const RecordedShape& old, Vec2 old_centre, const RecordedShape& now,
                                   Vec2 centre);

/// Whether the game is meant to keep these two apart.
bool must_collide(const ShapeTraits& a, const ShapeTraits& b);

}  // namespace moonbeam
