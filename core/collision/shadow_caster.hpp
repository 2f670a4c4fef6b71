#pragma once

#include "core/collision/separating_axes.hpp"

namespace moonbeam {

/// Gives the same bits as `shadow_on`, for one axis after another. On a shape of many corners it walks on
/// from the corners that ended the last shadow, so axes that turn steadily cost one walk round the shape in
/// all.
class ShadowCaster {
public:
    ShadowCaster(const Convex& shape, Vec2 origin) : shape_(shape), origin_(origin) {
        if (walks()) prepare_to_walk();
    }

    Interval on(Vec2 axis) { return walks() ? walk_to(axis) : shadow_on(shape_, axis, origin_); }

private:
    static constexpr std::size_t most_corners_scanned = 24;

    bool walks() const { return shape_.points.size() > most_corners_scanned; }
    void prepare_to_walk();
    Interval walk_to(Vec2 axis);
    /// Moves `corner` to where `sign` times the distance along `axis` is greatest, and gives that distance.
    double climb(std::size_t& corner, Vec2 axis, double sign) const;

    Convex shape_;
    Vec2 origin_;
    double rounding_ = 0;  ///< More than the error of any distance along an axis.
    std::size_t lowest_ = 0;
    std::size_t highest_ = 0;
};

}  // namespace moonbeam
