#include "core/bodies/flight.hpp"

#include "core/bodies/rest.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// A body that has bounced this often waits for the next tick, which bounds the cost of a jam.
constexpr int most_impacts = 100;
// One that gets nowhere between two walls is wedged, and need not use up all its bounces to show it.
constexpr int impacts_of_a_wedged_bounce = most_impacts / 10;
// Lively bounces do come to an end, as those of a light body between a heavy one and a wall do after π times
// the root of the masses' ratio. So all bodies share this many more of them in a tick.
constexpr int most_spare_impacts = 20'000;
constexpr double lively_restitution = 0.95;
// Bodies that lose energy and meet this often in a tick are collapsing into a pile.
constexpr int impacts_of_a_pile = 8;
// Only a speck that is caught between far heavier bodies gets this fast.
constexpr double top_speed = 1e7;
constexpr std::size_t pair_tests_between_stops = 1024;

inline Bounds swept_bounds(const Body& body, Vec2 travel) {
    const Bounds path = bounds_of(body.position, body.position + travel);
    return {path.min + body.extent.min, path.max + body.extent.max};
}

inline std::optional<Impact> body_impact(const Body& a, const Body& b, Vec2 from, Vec2 travel, Vec2 place,
                                         double skin) {
    if (a.corners || b.corners) return impact_on_outline(a.shape_at(from), travel, b.shape_at(place), skin);
    return impact(Circle{from, a.radius}, travel, Circle{place, b.radius}, skin);
}

inline double thin_skin(const Body& a, const Body& b) {
    return a.corners || b.corners ? touch_distance : body_rounding;
}

bool is_rattled_by(const Body& body, int impacts, const Body& other) {
    return impacts >= impacts_of_a_pile && other.mass > lopsided_ratio * body.mass;
}

}  // namespace

// Bodies in a pile may sink into each other a little, and the pile answers that in the next tick.
std::optional<Impact> Flight::pile_impact(const Body& a, const Body& b, Vec2 from, Vec2 travel,
                                          Vec2 place) const {
    if (a.floor && b.floor) {
        const std::optional<Impact> hit = body_impact(a, b, from, travel, place, thin_skin(a, b));
        if (hit && glide_together(a, b, hit->normal, dot(b.velocity - a.velocity, hit->normal), gravity_))
            return hit;
    }
    constexpr double quick_give = 5 * pile_give;
    const double give = mode_ == ContactMode::strict ? pile_give : quick_give;
    return body_impact(a, b, from, travel, place, give * std::min(a.size, b.size));
}

void Flight::foresee_pair(std::uint32_t own, std::uint32_t other) {
    const Stretch& mine = stretches_[own];
    const Stretch& theirs = stretches_[other];
    const Body& a = bodies_[mine.body];
    const Body& b = bodies_[theirs.body];
    const Vec2 place = theirs.at(mine.start);
    const Vec2 travel = (mine.per_tick - theirs.per_tick) * (1 - mine.start);
    if (++record_->pair_tests % pair_tests_between_stops == 0) stop_if_asked();
    if (!a.corners && !b.corners) {
        const double reach = a.radius + b.radius - touch_distance;
        overlapping_ = overlapping_ || dot(place - mine.from, place - mine.from) < reach * reach;
    } else {
        overlapping_ =
            overlapping_ || shallowest_axis(a.shape_at(mine.from), b.shape_at(place)).depth > touch_distance;
    }
    const std::optional<Impact> hit = a.packed && b.packed
                                          ? pile_impact(a, b, mine.from, travel, place)
                                          : body_impact(a, b, mine.from, travel, place, thin_skin(a, b));
    if (hit) events_.push({mine.start + hit->fraction * (1 - mine.start), own, other, *hit});
}

void Flight::set_off(std::uint32_t body, double time, Tally tally) {
    Body& mover = bodies_[body];
    const bool waits = tally.impacts >= most_impacts;
    if (waits) mover.jammed = record_->met[StepLimit::bounces] = true;
    if (waits || (tally.impacts >= impacts_of_a_pile && mover.restitution < 1))
        mover.packed = mover.restitution < 1 || gravity_ != Vec2{};
    if (dot(mover.velocity, mover.velocity) > top_speed * top_speed) {
        mover.velocity = normalized(mover.velocity) * top_speed;
        record_->met[StepLimit::speed] = true;
    }
    const auto own = static_cast<std::uint32_t>(stretches_.size());
    stretches_.push_back({body, tally, time, mover.position, waits ? Vec2{} : mover.velocity * tick_seconds});
    current_[body] = own;
    for (const std::uint32_t other :
         grid_.add(swept_bounds(mover, stretches_.back().per_tick * (1 - time)))) {
        if (is_current(other)) foresee_pair(own, other);
    }
    if (!waits) foresee_wall(own);
}

void Flight::retire(std::uint32_t stretch) {
    current_[stretches_[stretch].body] = a_wall;
    // Each new stretch would have to look through all the old ones of a body that rattles.
    if (stretches_[stretch].before.impacts >= impacts_of_a_pile) grid_.remove(stretch);
}

void Flight::foresee_wall(std::uint32_t own) {
    const Stretch& mine = stretches_[own];
    if (const std::optional<WallImpact> hit = obstacles_->first_impact(
            bodies_[mine.body], mine.per_tick * (1 - mine.start), mine.start, overlapping_))
        events_.push({mine.start + hit->fraction * (1 - mine.start), own, a_wall, *hit, hit->wall_velocity,
                      hit->wall});
}

void Flight::bounce_off_wall(Body& body, const Event& event) const {
    const Vec2 normal = event.impact.normal;
    Vec2 relative = body.velocity - event.wall_velocity;
    // The flight uses the velocity of mid-tick. Turning round that of the moment itself keeps energy under
    // gravity.
    const double approach =
        -dot(relative + (body.supported ? Vec2{} : gravity_ * ((event.time - 0.5) * tick_seconds)), normal);
    const double restitution = glides_into_wall(body, normal, approach, gravity_)
                                   ? body.restitution
                                   : restitution_at(body.restitution, approach);
    const double bounce = (1 + restitution) * approach;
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
    if (event.wall_velocity != Vec2{} && length(body.velocity) > fastest) {
        body.velocity = normalized(body.velocity) * fastest;
        record_->met[StepLimit::speed] = true;
    }
}

void Flight::bounce_apart(Body& first, Body& second, Vec2 normal) const {
    const double approach = dot(second.velocity - first.velocity, normal);
    if (approach <= 0) return;
    const double lower = std::min(first.restitution, second.restitution);
    const double restitution =
        glide_together(first, second, normal, approach, gravity_) ? lower : restitution_at(lower, approach);
    const double change = (1 + restitution) * approach / (first.mass + second.mass);
    first.velocity = first.velocity + normal * (change * second.mass);
    second.velocity = second.velocity - normal * (change * first.mass);
}

// A moving wall can close a gap altogether, so what it drives gets no spare impacts.
Flight::Tally Flight::count_impact(Tally tally, int weight, double restitution) {
    int impacts = tally.impacts + weight;
    if (impacts >= most_impacts && restitution >= lively_restitution && !tally.driven && spare_impacts_ > 0 &&
        grid_.looks_left > most_pair_looks(bodies_.size()) / 2) {
        --spare_impacts_;
        impacts = most_impacts - 1;
    }
    return {static_cast<std::uint16_t>(impacts), tally.driven};
}

void Flight::resolve(const Event& event) {
    const Stretch mine = stretches_[event.first];
    Body& body = bodies_[mine.body];
    const Vec2 normal = event.impact.normal;
    body.position = mine.at(event.time);
    const auto record_hit = [&](std::optional<ObjectIndex> other, Vec2 other_velocity) {
        record_->touches.push_back({body.position + normal * shadow_on(body.shape_at({}), normal, {}).from,
                                    normal, 0, Touch::Sort::hit, body.object, other,
                                    dot(other_velocity - body.velocity, normal)});
    };
    if (event.second == a_wall) {
        record_hit(event.wall, event.wall_velocity);
        bounce_off_wall(body, event);
        const int weight = event.time > mine.start + body_rounding ? 1 : impacts_of_a_wedged_bounce;
        const bool driven = mine.before.driven || event.wall_velocity != Vec2{};
        record_->driven = record_->driven || driven;
        retire(event.first);
        return set_off(mine.body, event.time,
                       count_impact({mine.before.impacts, driven}, weight, body.restitution));
    }
    const Stretch theirs = stretches_[event.second];
    Body& other = bodies_[theirs.body];
    other.position = theirs.at(event.time);
    record_hit(other.object, other.velocity);
    bounce_apart(body, other, normal);
    if (is_rattled_by(body, mine.before.impacts, other) || is_rattled_by(other, theirs.before.impacts, body))
        record_->needs_strict_mode = true;
    // What runs into a waiting body must wait too.
    const bool jammed = std::max(mine.before.impacts, theirs.before.impacts) >= most_impacts;
    const bool driven = mine.before.driven || theirs.before.driven;
    const double restitution = std::min(body.restitution, other.restitution);
    retire(event.first);
    retire(event.second);
    for (const Stretch* ended : {&mine, &theirs})
        set_off(ended->body, event.time,
                jammed ? Tally{most_impacts, driven}
                       : count_impact({ended->before.impacts, driven}, 1, restitution));
}

bool Flight::run(std::span<Body> bodies, const Obstacles& obstacles, Vec2 gravity, ContactMode mode,
                 StepRecord& record) {
    bodies_ = bodies;
    obstacles_ = &obstacles;
    record_ = &record;
    gravity_ = gravity;
    mode_ = mode;
    spare_impacts_ = most_spare_impacts;
    overlapping_ = false;
    record.swept.resize(bodies.size());
    stretches_.resize(bodies.size());
    current_.resize(bodies.size());
    for (std::uint32_t i = 0; i < bodies.size(); ++i) {
        stretches_[i] = {i, {}, 0, bodies[i].position, bodies[i].velocity * tick_seconds};
        record.swept[i] = swept_bounds(bodies[i], stretches_[i].per_tick);
        current_[i] = i;
        bodies[i].jammed = false;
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
    if (grid_.looks_left == 0) record.met[StepLimit::pair_tests] = true;
    return overlapping_;
}

}  // namespace moonbeam
