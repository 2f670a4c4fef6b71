#pragma once

#include <memory>
#include <string>

#include "core/geometry/vec2.hpp"
#include "core/level/comments.hpp"
#include "core/level/data.hpp"
#include "core/level/field.hpp"

namespace moonbeam {

/// Takes things from a prefab's coordinates into a level's: flipped, scaled, turned and moved, in that order.
struct Placement {
    Vec2 position;
    double angle = 0;
    double scale = 1;
    bool flipped = false;

    static constexpr Range scales{0.001, 1000};
    static constexpr auto fields() {
        return std::tuple{
            field(&Placement::position, "position", "Position", "Where the prefab's origin goes"),
            field(&Placement::angle, "angle", "Angle", "Degrees, clockwise"),
            field(&Placement::scale, "scale", "Scale", "1 is the prefab's own size", scales),
            field(&Placement::flipped, "flipped", "Flipped", "Left and right are swapped")};
    }
    bool operator==(const Placement&) const = default;
};

/// One use of a prefab. Its parts are ordinary objects, which stand together in the level's list and have
/// ids such as "lamp1/post".
struct Copy {
    std::string id;
    std::string prefab;
    Placement placement;
    Data::Map unknown_keys;
    Data::Map unknown_overrides;  ///< The keys of its "overrides" that name no part.
    Comment comment;

    bool operator==(const Copy&) const = default;
};

/// The copy that an object is a part of, if any. The parts share it, and it compares as a value.
class CopyLink {
public:
    CopyLink() = default;
    explicit CopyLink(Copy copy) : copy_(std::make_shared<const Copy>(std::move(copy))) {}

    explicit operator bool() const { return copy_ != nullptr; }
    const Copy& operator*() const { return *copy_; }
    const Copy* operator->() const { return copy_.get(); }
    bool operator==(const CopyLink& other) const {
        return copy_ == other.copy_ || (copy_ && other.copy_ && *copy_ == *other.copy_);
    }

private:
    std::shared_ptr<const Copy> copy_;
};

}  // namespace moonbeam
