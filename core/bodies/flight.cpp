#include "core/bodies/flight.hpp"

namespace moonbeam {
namespace {

// A body that has bounced this often waits for the next tick, which bounds the cost of a jam.
constexpr std::uint32_t most_impacts = 100;
// Bodies that lose energy and meet this often in a tick are collapsing into a pile.
constexpr std::uint32_t impacts_of_a_pile = 8;
// Only a speck that is caught between far heavier bodies gets this fast.
constexpr double top_speed = 1e7;

inline Bounds swept_bounds(const Body& body, Vec2 travel) {
    const Bounds path = bounds_of(body.position, body.position + travel);
    return {path.min + body.extent.min, path.max + body.extent.max};
}

}  // namespace

void Flight::foresee_pair(std::uint32_t own, std::uint32_t other) {
    const Stretch& mine = stretches_[own];
    const Stretch& theirs = stretches_[other];
    const Body& a = bodies_[mine.body];
    const Body& b = bodies_[theirs.body];
    const Vec2 place = theirs.at(mine.start);
    const Vec2 travel = (mine.per_tick - theirs.per_tick) * (1 - mine.start);
    const bool round = !a.corners && !b.corners;
    const double skin = a.packed && b.packed ? 5 * pile_give * std::min(a.size, b.size)
                        : round              ? 1e-9
                                             : touch_distance;
    ++record_->pair_tests;
    std::optional<Impact> hit;
    if (round) {
        const double reach = a.radius + b.radius - touch_distance;
        overlapping_ = overlapping_ || dot(place - mine.from, place - mine.from) < reach * reach;
        hit = impact(Circle{mine.from, a.radius}, travel, Circle{place, b.radius}, skin);
    } else {
        overlapping_ =
            overlapping_ || separation(a.shape_at(mine.from), b.shape_at(place)).depth > touch_distance;
        hit = impact(a.shape_at(mine.from), travel, b.shape_at(place), skin);
    }
    if (hit) events_.push({mine.start + hit->fraction * (1 - mine.start), own, other, *hit});
}

void Flight::set_off(std::uint32_t body, double time, std::uint32_t impacts) {
    Body& mover = bodies_[body];
    const bool waits = impacts >= most_impacts;
    if (waits || (impacts >= impacts_of_a_pile && mover.restitution < 1))
        mover.packed = mover.restitution < 1 || gravity_ != Vec2{};
    if (dot(mover.velocity, mover.velocity) > top_speed * top_speed)
        mover.velocity = normalized(mover.velocity) * top_speed;
    const auto own = static_cast<std::uint32_t>(stretches_.size());
    stretches_.push_back(
        {body, impacts, time, mover.position, waits ? Vec2{} : mover.velocity * tick_seconds});
    current_[body] = own;
    for (const std::uint32_t other :
         grid_.add(swept_bounds(mover, stretches_.back().per_tick * (1 - time)))) {
        if (is_current(other)) foresee_pair(own, other);
    }
    if (!waits) foresee_wall(own);
}

void Flight::foresee_wall(std::uint32_t own) {
    const Stretch& mine = stretches_[own];
    if (const std::optional<WallImpact> hit = obstacles_->first_impact(
            bodies_[mine.body], mine.per_tick * (1 - mine.start), mine.start, overlapping_))
        events_.push({mine.start + hit->fraction * (1 - mine.start), own, a_wall, *hit, hit->wall_velocity});
}

void Flight::bounce_off_wall(Body& body, const Event& event) const {
    const Vec2 normal = event.impact.normal;
    Vec2 relative = body.velocity - event.wall_velocity;
    // The flight uses the velocity of mid-tick. Turning round that of the moment itself keeps energy under
    // gravity.
    const double approach =
        -dot(relative + (body.supported ? Vec2{} : gravity_ * ((event.time - 0.5) * tick_seconds)), normal);
    const double bounce = (1 + restitution_at(body.restitution, approach)) * approach;
    const double halt = -dot(relative, normal);
    if (bounce < halt && approach < settling_speed(gravity_)) body.packed = body.supported = true;
    relative = relative + normal * std::max({bounce, halt, 0.0});
    // Sliding round a hollow would take endless bounces, so it goes by short chords.
    constexpr double least_slant = 0.005;
    if (const double speed = length(relative);
        event.impact.hollow && dot(relative, normal) < least_slant * speed)
        relative = normalized(relative + normal * (least_slant * speed)) * speed;
    // A closing gap would speed an elastic body up without end.
    constexpr double most_gain = 10;
    const double fastest = std::max(length(body.velocity), most_gain * length(event.wall_velocity));
    body.velocity = relative + event.wall_velocity;
    if (event.wall_velocity != Vec2{} && length(body.velocity) > fastest)
        body.velocity = normalized(body.velocity) * fastest;
}

void Flight::bounce_apart(Body& first, Body& second, Vec2 normal) const {
    const double approach = dot(second.velocity - first.velocity, normal);
    if (approach <= 0) return;
    const double change = (1 + restitution_at(std::min(first.restitution, second.restitution), approach)) *
                          approach / (first.mass + second.mass);
    first.velocity = first.velocity + normal * (change * second.mass);
    second.velocity = second.velocity - normal * (change * first.mass);
}

void Flight::resolve(const Event& event) {
    const Stretch mine = stretches_[event.first];
    Body& body = bodies_[mine.body];
    const Vec2 normal = event.impact.normal;
    body.position = mine.at(event.time);
    record_->touches.push_back(
        {body.position + normal * shadow_on(body.shape_at({}), normal, {}).from, normal});
    if (event.second == a_wall) {
        bounce_off_wall(body, event);
        // One that gets nowhere between two walls is wedged, and need not use up all its bounces to show it.
        return set_off(mine.body, event.time,
                       mine.impacts_before + (event.time > mine.start + 1e-9 ? 1 : most_impacts / 10));
    }
    const Stretch theirs = stretches_[event.second];
    Body& other = bodies_[theirs.body];
    other.position = theirs.at(event.time);
    bounce_apart(body, other, normal);
    // What runs into a waiting body must wait too.
    const bool jammed = std::max(mine.impacts_before, theirs.impacts_before) >= most_impacts;
    current_[theirs.body] = a_wall;
    set_off(mine.body, event.time, jammed ? most_impacts : mine.impacts_before + 1);
    set_off(theirs.body, event.time, jammed ? most_impacts : theirs.impacts_before + 1);
}

bool Flight::run(std::span<Body> bodies, const Obstacles& obstacles, Vec2 gravity, StepRecord& record) {
    bodies_ = bodies;
    obstacles_ = &obstacles;
    record_ = &record;
    gravity_ = gravity;
    overlapping_ = false;
    record.swept.resize(bodies.size());
    stretches_.resize(bodies.size());
    current_.resize(bodies.size());
    for (std::uint32_t i = 0; i < bodies.size(); ++i) {
        stretches_[i] = {i, 0, 0, bodies[i].position, bodies[i].velocity * tick_seconds};
        record.swept[i] = swept_bounds(bodies[i], stretches_[i].per_tick);
        current_[i] = i;
        if (!obstacles.is_surely_clear(record.swept[i])) foresee_wall(i);
    }
    grid_.looks_left = most_pair_looks(bodies.size());
    for (const auto& [earlier, later] : grid_.reset(record.swept)) foresee_pair(later, earlier);
    record.cell_size = grid_.cell_size();
    while (!events_.empty()) {
        const Event event = events_.top();
        events_.pop();
        if (is_current(event.first) && is_current(event.second)) resolve(event);
    }
    for (std::size_t body = 0; body < bodies.size(); ++body)
        bodies[body].position = stretches_[current_[body]].at(1);
    return overlapping_;
}

}  // namespace moonbeam
