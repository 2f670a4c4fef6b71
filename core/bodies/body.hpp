#pragma once

#include <array>

#include "core/collision/separating_axes.hpp"
#include "core/level/level.hpp"

namespace moonbeam {

inline constexpr double tick_seconds = 1.0 / ticks_per_second;

/// A ball or a crate as the simulation sees it. Anything round is a whole circle, and anything else its
/// convex hull.
struct Body {
    Vec2 position;
    Vec2 velocity;
    double radius = 0;  ///< 0 for a polygon.
    double mass = 1;
    double restitution = 1;
    double size = 1;                                   ///< Half of its least width.
    Bounds extent;                                     ///< About its position.
    std::shared_ptr<const std::vector<Vec2>> corners;  ///< About its position; null for a circle.
    ObjectIndex object = 0;
    /// It is in a pile, whose lasting contacts are solved together instead of bounce by bounce.
    bool packed = false;
    bool supported = false;     ///< Something holds it up against gravity.
    bool jammed = false;        ///< It ran out of bounces in its last flight.
    std::optional<Vec2> floor;  ///< The normal of what it glides on, either way round.

    Convex shape_at(Vec2 place) const {
        return corners ? Convex{*corners, place} : as_convex({place, radius});
    }
    Bounds bounds_at(Vec2 place) const { return {place + extent.min, place + extent.max}; }
};

Body make_body(const Object& object, ObjectIndex index);

/// Right for an overlap and between circles. It may understate any other gap.
Separation separation_of(const Body& a, const Body& b);

/// Puts indices of `objects` in the order of their ids.
void sort_by_id(const ObjectList& objects, std::vector<std::size_t>& indices);

/// A place where something bounced or pressed during a tick.
struct Touch {
    enum class Sort : std::uint8_t { hit, overlap, rest };

    Vec2 point;
    Vec2 normal;  ///< Towards `body`.
    double depth = 0;
    Sort sort = Sort::hit;
    ObjectIndex body = 0;
    std::optional<ObjectIndex> other;  ///< Nothing for the level's edge.
    double speed = 0;                  ///< At which they closed in along the normal.
};

/// A bound on the work or the speeds of one tick. Where one is met, the result is only approximate.
enum class StepLimit : std::uint8_t { bounces, pair_tests, contacts, speed };

inline constexpr std::array step_limits{StepLimit::bounces, StepLimit::pair_tests, StepLimit::contacts,
                                        StepLimit::speed};

constexpr std::string_view name_of(StepLimit limit) {
    constexpr std::array names{"bounces", "pair-tests", "contacts", "speed"};
    return names[static_cast<std::size_t>(limit)];
}

/// Such as "in 3 ticks, a squeezed body's speed was capped".
std::string limit_message(StepLimit limit, std::int64_t ticks);

/// A value for each limit.
template <class Value>
class ByStepLimit {
public:
    Value& operator[](StepLimit limit) { return values_[static_cast<std::size_t>(limit)]; }
    const Value& operator[](StepLimit limit) const { return values_[static_cast<std::size_t>(limit)]; }

private:
    std::array<Value, step_limits.size()> values_{};
};

/// What the last tick did, for overlays and plots.
struct StepRecord {
    std::vector<Touch> touches;
    std::vector<Bounds> swept;  ///< What each body was about to pass through.
    double cell_size = 0;
    std::size_t pair_tests = 0;
    ByStepLimit<bool> met;
    bool driven = false;             ///< A moving wall touched a body, and so may have given it energy.
    bool needs_strict_mode = false;  ///< It held a jam or a load that only `ContactMode::strict` gets right.
};

/// How contacts that last are dealt with. The quick way serves bodies of like masses.
enum class ContactMode : std::uint8_t { quick, strict };

/// Between masses further apart than this, a push takes too many passes or bounces to get through.
inline constexpr double lopsided_ratio = 20;

/// Bounds a tick's search for pairs, which for a heap of bodies on one spot would be quadratic.
constexpr std::size_t most_pair_looks(std::size_t bodies) {
    return 1'000'000 + 400 * bodies;
}
/// Under gravity, anything that approaches more slowly than this settles instead of bouncing.
inline double settling_speed(Vec2 gravity) {
    constexpr double ticks_of_falling = 2;
    return ticks_of_falling * length(gravity) * tick_seconds;
}
/// Under gravity, anything slower than this counts as still.
inline double creeping_speed(Vec2 gravity) {
    constexpr double times_slower = 20;
    return settling_speed(gravity) / times_slower;
}
/// A length or a share of a tick that is no more than rounding.
inline constexpr double body_rounding = 1e-9;
/// How far bodies in a pile are left in each other, as a share of their size.
inline constexpr double pile_give = 0.02;

}  // namespace moonbeam
