#include "core/capture/rules.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "core/collision/time_of_impact.hpp"

namespace moonbeam {
namespace {

/// Engines let shapes sink in a little, so the ways are tried with a shape that is this much smaller.
constexpr double sinking_share = 0.1;
/// How much longer than its earlier steps gravity or an uneven clock can make a shape's way.
constexpr double most_speed_gain = 1.1;
/// Times the straight way, for a shape whose speed is not known. It allows bounces of up to 60 degrees.
constexpr double longest_blind_detour = 2;
/// Friction and spin bend a bounce. This is the sine of about 15 degrees.
constexpr double most_bounce_bend = 0.25;
/// The cosine of 3 degrees. A shape that turns less has kept its heading.
constexpr double kept_heading = 0.9986;
/// Enough to go into a room's corner and out again. All but the last are taken to have equal angles.
constexpr int most_bounces_in_a_frame = 3;
constexpr int guessed_headings = 360;

Collider shrunk_for_sinking(const Collider& shape) {
    Geometry smaller = shape.geometry();
    const Vec2 middle = local_middle_of(shape);
    for (Vec2& point : smaller.points) point = lerp(point, middle, sinking_share);
    smaller.radius *= 1 - sinking_share;
    // Shrinking can round a thin polygon flat.
    return Collider::make(std::move(smaller)).value_or(shape);
}

double longest_step_of(std::span<const Vec2> steps) {
    double longest = 0;
    for (const Vec2 step : steps) longest = std::max(longest, length(step));
    return longest;
}

// A bounce shortens a step, so one that is as long as the longest before it has held none.
bool last_step_was_straight(std::span<const Vec2> steps) {
    constexpr double same_length = 0.005;
    const double before = longest_step_of(steps.subspan(1));
    return std::abs(length(steps.front()) - before) < same_length * before;
}

// Whether `out` lies between the mirror image of `in` and a slide along the surface. All have length 1.
bool is_natural_bounce(Vec2 in, Vec2 normal, Vec2 out) {
    const Vec2 onwards = normalized(in - normal * dot(in, normal));
    return dot(out, normal) <= most_bounce_bend - dot(in, normal) && dot(out, onwards) >= -most_bounce_bend;
}

/// Looks for a way from a shape's old pose to its new one that is made of straight legs between bounces.
class BounceSearch {
public:
    BounceSearch(const AuditWorld& world, const AuditedShape& mover, const AuditedShape& solid,
                 const std::function<PairListing(ShapeNumber)>& listing_with)
        : world_(world),
          mover_(mover),
          solid_(solid),
          listing_with_(listing_with),
          probe_(shrunk_for_sinking(mover.collider())),
          start_{mover.before->position, 0},
          end_{mover.collider().transform().position, 1},
          tolerance_(tolerance_for(world.header(), mover.collider(), solid.collider())) {
        const double speed = longest_step_of(mover.earlier_steps);
        // The probe is smaller, so it goes further before it bounces.
        longest_ = speed > 0
                       ? most_speed_gain * speed + sinking_share * length(mover.collider().bounds().size())
                       : longest_blind_detour * distance(start_.position, end_.position);
    }

    bool finds_a_way() const {
        const Vec2 straight = end_.position - start_.position;
        const Vec2 heading = normalized(mover_.earlier_steps.front());
        // To fly straight on is just what a shape does that tunnels, so only a graze can excuse it.
        if (dot(heading, normalized(straight)) > kept_heading) return arrives(start_, heading, longest_, 1);
        if (heading != Vec2{} && arrives(start_, heading, longest_, most_bounces_in_a_frame)) return true;

        // The last step may have held a bounce too, and then it does not show where the shape was heading.
        if (last_step_was_straight(mover_.earlier_steps) || length(straight) >= longest_ ||
            !has_something_to_bounce_off())
            return false;
        for (int i = 0; i < guessed_headings; ++i) {
            const Vec2 guess = direction_of(360.0 * i / guessed_headings);
            // The bounces from which the end can still be reached lie in an ellipse.
            const double furthest =
                (longest_ * longest_ - dot(straight, straight)) / (2 * (longest_ - dot(straight, guess)));
            if (arrives(start_, guess, furthest, 1)) return true;
        }
        return false;
    }

private:
    struct Waypoint {
        Vec2 position;
        double time = 0;  ///< As a fraction of the frame.
    };
    struct Hit {
        const AuditedShape* shape = nullptr;
        double fraction = 0;  ///< Of the leg.
        Vec2 normal;          ///< Out of `shape`.
    };

    static Transform pose_at(const AuditedShape& shape, double time) {
        const Transform& now = shape.collider().transform();
        return shape.changed && shape.before ? part_way(*shape.before, now, time) : now;
    }
    Transform pose_at(const Waypoint& point) const {
        return {point.position, pose_at(mover_, point.time).angle};
    }

    bool is_obstacle(const AuditedShape& other) const {
        return &other != &mover_ && must_collide(*mover_.traits, *other.traits) &&
               listing_with_(other.number) != PairListing::ignored;
    }

    // No bounce off a convex shape leads to its far side.
    bool has_something_to_bounce_off() const {
        bool found = solid_.collider().part_count() > 1;
        world_.for_each_near(mover_.collider().bounds().grown(longest_), [&](const AuditedShape& other) {
            found = found || (&other != &solid_ && is_obstacle(other));
        });
        return found;
    }

    /// Calls `visit(hit)` for each obstacle that the probe runs into on one leg.
    template <class Visit>
    void for_each_hit(const Waypoint& from, const Waypoint& to, const Visit& visit) const {
        const Collider probe = probe_.placed(pose_at(from));
        world_.for_each_near(swept_bounds(probe, pose_at(to)), [&](const AuditedShape& other) {
            if (!is_obstacle(other)) return;
            const Collider obstacle =
                other.changed ? other.collider().placed(pose_at(other, from.time)) : other.collider();
            const std::optional<FirstTouch> touch =
                time_of_impact(probe, pose_at(to), obstacle, pose_at(other, to.time));
            if (!touch) return;
            if (&other != &solid_) {
                if (touch->starts_inside) return;
                const Collider there = Collider::circle(touch->point, 0);
                const std::size_t part =
                    other.traits->one_sided ? collide_parts(there, obstacle).second_part : 0;
                if (!stops_from(other, part, -touch->normal)) return;
            }
            visit(Hit{&other, touch->fraction, -touch->normal});
        });
    }

    // Other moving shapes do not count, since their own ways are no better known. Nor does one in which the
    // shape ends, since the game may deal with that on the next frame.
    bool is_clear_to_the_end(const Waypoint& from) const {
        bool clear = true;
        for_each_hit(from, end_, [&](const Hit& hit) {
            if ((1 - hit.fraction) * distance(from.position, end_.position) <= tolerance_) return;
            const bool is_wall =
                hit.shape->traits->is_static &&
                collide_parts(probe_.placed(pose_at(end_)), hit.shape->collider()).depth <= 0;
            if (hit.shape == &solid_ || is_wall) clear = false;
        });
        return clear;
    }

    // Whether the shape bounces within `range` along `heading`, and gets from there to its end.
    bool arrives(const Waypoint& from, Vec2 heading, double range, int bounces) const {
        const Waypoint aim{from.position + heading * range, std::min(1.0, from.time + range / longest_)};
        std::optional<Hit> first;
        for_each_hit(from, aim, [&](const Hit& hit) {
            if (!first || hit.fraction < first->fraction) first = hit;
        });
        if (!first) return false;
        const Vec2 normal = first->normal;
        const Vec2 place = lerp(from.position, aim.position, first->fraction);
        // The next leg starts clear of the surface, about where the whole shape would touch it.
        const Waypoint bounce{place + normal * (sinking_share * mover_.thickness / 2 + tolerance_),
                              std::lerp(from.time, aim.time, first->fraction)};
        const double left = (1 - bounce.time) * longest_;
        if (can_leave(*first, heading, end_.position - place, bounce.time) && is_clear_to_the_end(bounce))
            return true;
        if (bounces == 1 || distance(place, end_.position) > left) return false;
        return arrives(bounce, heading - normal * (2 * dot(heading, normal)), left, bounces - 1);
    }

    // Whether a bounce at `time` can send the shape along all of `out` in the rest of the frame.
    bool can_leave(const Hit& hit, Vec2 heading, Vec2 out, double time) const {
        const Vec2 travel = pose_at(*hit.shape, 1).position - pose_at(*hit.shape, 0).position;
        const double push = dot(travel, hit.normal);
        if (dot(out, hit.normal) < (1 - time) * std::min(0.0, push) - tolerance_ ||
            length(out) > (1 - time) * (longest_ + 2 * std::max(0.0, push)))
            return false;
        // A bat, or a bumper that the game says was hit, may send a shape anywhere.
        return pose_at(*hit.shape, 0) != pose_at(*hit.shape, 1) ||
               listing_with_(hit.shape->number) == PairListing::contact ||
               is_natural_bounce(heading, hit.normal, normalized(out));
    }

    const AuditWorld& world_;
    const AuditedShape& mover_;
    const AuditedShape& solid_;
    const std::function<PairListing(ShapeNumber)>& listing_with_;
    Collider probe_;
    Waypoint start_;
    Waypoint end_;
    double tolerance_;
    double longest_ = 0;  ///< The longest way that fits into the frame.
};

}  // namespace

bool can_have_bounced_round(const AuditWorld& world, const AuditedShape& mover, const AuditedShape& solid,
                            const std::function<PairListing(ShapeNumber)>& listing_with) {
    return !mover.traits->is_static && BounceSearch(world, mover, solid, listing_with).finds_a_way();
}

}  // namespace moonbeam
