#include "core/bodies/bodies.hpp"

#include "core/system/supervision.hpp"

namespace moonbeam {

Bodies::Bodies(const Level& level)
    : gravity_(level.gravity),
      lowest_corner_{gravity_.x > 0 ? level.size.x : 0, gravity_.y > 0 ? level.size.y : 0} {
    std::vector<std::size_t> members;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        if (level.objects[i].body() != nullptr && level.objects[i].on_board()) members.push_back(i);
    }
    sort_by_id(level.objects, members);
    for (const std::size_t member : members) {
        stop_if_asked();
        bodies_.push_back(make_body(level.objects[member], static_cast<ObjectIndex>(member)));
    }
    set_scenery(level, level);
}

double Bodies::energy() const {
    double total = 0;
    for (const Body& body : bodies_)
        total += body.mass *
                 (dot(body.velocity, body.velocity) / 2 - dot(gravity_, body.position - lowest_corner_));
    return total;
}

Vec2 Bodies::momentum() const {
    Vec2 total;
    for (const Body& body : bodies_) total = total + body.velocity * body.mass;
    return total;
}

void Bodies::set_scenery(const Level& now, const Level& next) {
    const bool any_polygon =
        std::ranges::any_of(bodies_, [](const Body& body) { return body.corners != nullptr; });
    if (!bodies_.empty() && obstacles_.update(now, next, any_polygon)) wake();
}

void Bodies::reset(const Level& level, ObjectIndex object) {
    std::erase_if(bodies_, [&](const Body& body) { return body.object == object; });
    const auto place = std::ranges::find_if(
        bodies_, [&](const Body& body) { return level.objects[body.object].id > level.objects[object].id; });
    if (level.objects[object].on_board()) bodies_.insert(place, make_body(level.objects[object], object));
    pile_ = {};
    wake();
}

void Bodies::set_velocity(ObjectIndex object, Vec2 velocity) {
    for (Body& body : bodies_) {
        if (body.object != object) continue;
        body.velocity = velocity;
        body.packed = body.supported = body.jammed = false;
    }
    wake();
}

bool Bodies::may_rest() const {
    const bool falls = gravity_ != Vec2{};
    const bool strict = mode_ == ContactMode::strict;
    return std::ranges::any_of(bodies_, [&](const Body& body) {
        return body.packed || (falls && body.restitution < 1) || (strict && (falls || body.jammed));
    });
}

// Half of gravity comes before the flight and half after, which follows a parabola exactly. What is held up
// takes both halves before, where its support can answer them.
void Bodies::move() {
    const bool falls = gravity_ != Vec2{};
    const Vec2 half_pull = gravity_ * (tick_seconds / 2);
    for (std::size_t i = 0; falls && i < bodies_.size(); ++i)
        bodies_[i].velocity = bodies_[i].velocity + half_pull * (bodies_[i].supported ? 2 : 1);
    if (may_rest()) pile_.support(bodies_, obstacles_, gravity_, mode_, record_);
    overlapping_ = flight_.run(bodies_, obstacles_, gravity_, mode_, record_);
    for (std::size_t i = 0; falls && i < bodies_.size(); ++i) {
        if (!bodies_[i].supported) bodies_[i].velocity = bodies_[i].velocity + half_pull;
    }
}

// The first tick that the quick way gets wrong is done again strictly, and so are all later ones.
void Bodies::move_under_audit() {
    audit_.open(bodies_);
    move();
    if (mode_ == ContactMode::quick &&
        (record_.needs_strict_mode || (!record_.driven && audit_.finds_gain(bodies_, gravity_)))) {
        mode_ = ContactMode::strict;
        audit_.undo(bodies_);
        record_ = {};
        pile_ = {};
        pile_.find_neighbours(bodies_, record_);
        move();
    }
    if (record_.driven) return audit_.forgive();
    audit_.close(bodies_, gravity_);
    if (mode_ == ContactMode::strict) audit_.take_back(bodies_, gravity_);
}

void Bodies::step() {
    record_.touches.clear();
    record_.pair_tests = 0;
    record_.met = {};
    record_.driven = record_.needs_strict_mode = false;
    if (at_rest()) return;
    const bool piled = may_rest();
    const bool squeezed = (overlapping_ || piled) && pile_.separate(bodies_, obstacles_, record_);
    if (piled || gravity_ != Vec2{}) {
        move_under_audit();
    } else {
        // Bounces alone cannot gain energy.
        overlapping_ = flight_.run(bodies_, obstacles_, gravity_, mode_, record_);
    }
    jammed_ticks_ = record_.met[StepLimit::bounces] && !record_.driven ? jammed_ticks_ + 1 : 0;
    if (record_.needs_strict_mode || jammed_ticks_ >= ticks_of_a_lasting_jam) mode_ = ContactMode::strict;
    for (const StepLimit limit : step_limits) ticks_at_[limit] += record_.met[limit] ? 1 : 0;
    fall_asleep_if_still(squeezed);
}

void Bodies::fall_asleep_if_still(bool squeezed) {
    const double creeping = creeping_speed(gravity_);
    const bool still = (creeping > 0 || !overlapping_) && std::ranges::all_of(bodies_, [&](const Body& body) {
                           return length(body.velocity) <= creeping;
                       });
    // A squeezed pile gets longer to loosen, but a deep one never quite does.
    constexpr int sooner_if_loose = 4;
    stillness_ = still && !obstacles_.any_can_move() ? stillness_ + (squeezed ? 1 : sooner_if_loose) : 0;
    for (std::size_t i = 0; at_rest() && i < bodies_.size(); ++i) bodies_[i].velocity = {};
}

void Bodies::place_in(Level& level) const {
    for (const Body& body : bodies_) {
        stop_if_asked();
        level.objects.edit(body.object, [&](Object& object) {
            object.position = body.position;
            object.set_velocity(body.velocity);
        });
    }
}

}  // namespace moonbeam
