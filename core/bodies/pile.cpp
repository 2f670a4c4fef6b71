#include "core/bodies/pile.hpp"

#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// The passes are counted, so that the cost of a tick is bounded.
constexpr int separating_passes = 4;
constexpr int impulse_passes = 24;
// Of a body's size, in one pass. More could carry its middle through a thin wall.
constexpr double longest_push = 0.4;
// Pushing a pile all the way apart would lift it in every tick, and keep it trembling.
constexpr double share_pushed_in_a_pile = 0.25;
// In pile gives: how deep in each other bodies are squeezed, and how far apart they still count as resting.
constexpr double squeezed_gives = 1.5;
constexpr double resting_gives = 10;
// In settling speeds. A new contact that closes faster is left to bounce.
constexpr double fastest_landing = 1.5;

void push_out_of_walls(Body& body, const Obstacles& obstacles, std::vector<WallContact>& contacts) {
    for (int pass = 0; pass < separating_passes; ++pass) {
        stop_if_asked();
        obstacles.find_contacts(body, 0, contacts);
        if (contacts.empty()) return;
        const Separation deepest = std::ranges::max(contacts, {}, [](const WallContact& contact) {
                                       return contact.separation.depth;
                                   }).separation;
        if (deepest.depth < body_rounding) return;
        body.position = body.position + deepest.normal * deepest.depth;
    }
}

// Elastic bodies too must come to lie on each other, or a heavy one would keep a light one rattling.
bool lands(const Body& a, const Body& b, const Rest& rest, double approach, Vec2 gravity) {
    if (gravity == Vec2{} || std::abs(approach) > settling_speed(gravity)) return false;
    const double fall = dot(gravity, rest.normal);
    if (rest.on_wall()) return fall < 0;
    return std::abs(approach) <= creeping_speed(gravity) || (fall < 0 && a.supported) ||
           (fall > 0 && b.supported);
}

// Sets each body's `floor`, from this tick's rests with the last tick's impulses.
void find_floors(std::span<Body> bodies, std::span<const Rest> rests, Vec2 gravity) {
    for (Body& body : bodies) body.floor.reset();
    if (gravity == Vec2{}) return;
    const auto bears = [&](const Rest& rest) {
        return rest.on_wall() ? presses_on(gravity, rest.normal) : rest.impulse > 0;
    };
    for (const Rest& rest : rests) {
        if (bears(rest)) bodies[rest.first].floor = bodies[rest.second].floor = rest.normal;
    }
    for (const Rest& rest : rests) {
        if (!bears(rest)) continue;
        for (Body* body : {&bodies[rest.first], &bodies[rest.second]}) {
            if (body->floor && !are_parallel(*body->floor, rest.normal)) body->floor.reset();
        }
    }
}

void apply_sequential_impulses(std::span<Body> bodies, std::span<Rest> rests) {
    const auto apply = [&](const Rest& rest, double impulse) {
        Body& a = bodies[rest.first];
        Body& b = bodies[rest.second];
        if (!rest.on_wall()) a.velocity = a.velocity - rest.normal * (impulse / a.mass);
        b.velocity = b.velocity + rest.normal * (impulse / b.mass);
    };
    for (const Rest& rest : rests) apply(rest, rest.impulse);
    for (int pass = 0; pass < impulse_passes; ++pass) {
        stop_if_asked();
        for (Rest& rest : rests) {
            const Body& a = bodies[rest.first];
            const Body& b = bodies[rest.second];
            const double mass = rest.on_wall() ? b.mass : a.mass * b.mass / (a.mass + b.mass);
            const double change = std::max(-rest.impulse, (rest.least_speed - rest.speed(bodies)) * mass);
            rest.impulse += change;
            apply(rest, change);
        }
    }
}

}  // namespace

void Pile::find_neighbours(std::span<const Body> bodies, StepRecord& record) {
    constexpr double margins_in_a_size = 10;
    std::vector<Bounds> boxes;
    boxes.reserve(bodies.size());
    for (const Body& body : bodies)
        boxes.push_back(body.bounds_at(body.position).grown(body.size / margins_in_a_size));

    grid_.looks_left = most_pair_looks(bodies.size()) / 4;
    const std::span<const BroadPhase::Pair> near = grid_.reset(boxes);
    pairs_.assign(near.begin(), near.end());
    record.pair_tests += pairs_.size();
    if (grid_.looks_left == 0) record.met[StepLimit::pair_tests] = true;
}

bool Pile::separate(std::span<Body> bodies, const Obstacles& obstacles, StepRecord& record) {
    find_neighbours(bodies, record);
    bool squeezed = false;
    std::vector<Vec2> starts(bodies.size());
    std::vector<WallContact> contacts;
    for (int pass = 0; pass < separating_passes; ++pass) {
        stop_if_asked();
        std::ranges::transform(bodies, starts.begin(), &Body::position);
        for (const auto& [first, second] : pairs_) {
            Body& a = bodies[first];
            Body& b = bodies[second];
            Separation apart = separation_of(a, b);
            squeezed = squeezed || apart.depth > squeezed_gives * pile_give * std::min(a.size, b.size);
            if (a.packed && b.packed)
                apart.depth = (apart.depth - pile_give * std::min(a.size, b.size)) * share_pushed_in_a_pile;
            if (!apart.overlaps()) continue;
            if (pass == 0 && !(a.packed && b.packed))
                record.touches.push_back(
                    {contact_point(a.shape_at(a.position), b.shape_at(b.position), apart.normal),
                     apart.normal, apart.depth, Touch::Sort::overlap, b.object, a.object});
            // By mass, so that their common centre stays, unless that would leave one that is pinned to do it
            // all.
            const double share = pass + 1 < separating_passes ? b.mass / (a.mass + b.mass) : 0.5;
            a.position = a.position - apart.normal * (apart.depth * share);
            b.position = b.position + apart.normal * (apart.depth * (1 - share));
        }
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            Body& body = bodies[i];
            const Vec2 push = body.position - starts[i];
            if (length(push) > longest_push * body.size)
                body.position = starts[i] + normalized(push) * (longest_push * body.size);
            if (pass == 0 || push != Vec2{}) push_out_of_walls(body, obstacles, contacts);
            if (body.position != starts[i] && !obstacles.is_surely_clear(body.bounds_at(body.position)))
                body.position = obstacles.confine(body, starts[i]);
        }
    }
    return squeezed;
}

const Rest* Pile::earlier_rest(const Rest& rest) const {
    // A contact whose normal has turned by less than about 18 degrees is still the same one.
    constexpr double least_cosine = 0.95;
    for (auto found = std::ranges::lower_bound(rests_, rest.key(), {}, &Rest::key);
         found != rests_.end() && found->key() == rest.key(); ++found) {
        if (dot(found->normal, rest.normal) > least_cosine) return &*found;
    }
    return nullptr;
}

std::vector<Rest> Pile::find_rests(std::span<const Body> bodies, const Obstacles& obstacles, Vec2 gravity,
                                   ContactMode mode, StepRecord& record) const {
    std::vector<Rest> rests;
    const auto consider = [&](std::uint32_t first, std::uint32_t second, const Separation& apart,
                              Vec2 other_velocity, std::optional<ObjectIndex> other) {
        const Body& a = bodies[first];
        const Body& b = bodies[second];
        const double give = pile_give * std::min(a.size, b.size);
        const bool packed = a.packed && b.packed;
        const bool strict = mode == ContactMode::strict;
        // A jam is bounces without end, and their outcome is that of a lasting contact.
        const bool jammed = strict && (a.jammed || b.jammed);
        const double approach = dot(other_velocity - b.velocity, apart.normal);
        Rest rest{first, second, apart.normal, std::min(0.0, apart.depth) / tick_seconds};
        const bool settles = packed || jammed ||
                             (gravity != Vec2{} && std::min(a.restitution, b.restitution) < 1) ||
                             (strict && lands(a, b, rest, approach, gravity));
        const double slow = fastest_landing * settling_speed(gravity) + (packed ? give / tick_seconds : 0);
        if (!settles || apart.depth < (first == second ? -give : -resting_gives * give)) return;
        if (rest.on_wall()) {
            rest.least_speed += dot(other_velocity, apart.normal);
            rest.wall_velocity = other_velocity;
        }
        const Rest* earlier = earlier_rest(rest);
        if (earlier != nullptr) rest.impulse = earlier->impulse;
        if (earlier == nullptr && !jammed && approach > slow) return;
        rests.push_back(rest);
        const Convex shape = b.shape_at(b.position);
        record.touches.push_back(
            {rest.on_wall() ? b.position + apart.normal * shadow_on(b.shape_at({}), apart.normal, {}).from
                            : contact_point(a.shape_at(a.position), shape, apart.normal),
             apart.normal, std::max(0.0, apart.depth), Touch::Sort::rest, b.object, other,
             std::max(0.0, approach)});
    };
    for (const auto& [first, second] : pairs_)
        consider(first, second, separation_of(bodies[first], bodies[second]), bodies[first].velocity,
                 bodies[first].object);
    std::vector<WallContact> contacts;
    for (std::uint32_t i = 0; i < bodies.size(); ++i) {
        obstacles.find_contacts(bodies[i], pile_give * bodies[i].size, contacts);
        for (const WallContact& contact : contacts)
            consider(i, i, contact.separation, contact.wall_velocity, contact.wall);
    }
    // Walls come last, so that they have the last word.
    std::ranges::stable_sort(rests, {}, &Rest::key);
    return rests;
}

void Pile::support(std::span<Body> bodies, const Obstacles& obstacles, Vec2 gravity, ContactMode mode,
                   StepRecord& record) {
    rests_ = find_rests(bodies, obstacles, gravity, mode, record);
    find_floors(bodies, rests_, gravity);
    std::erase_if(rests_, [&](const Rest& rest) {
        const Body& a = bodies[rest.first];
        const Body& b = bodies[rest.second];
        if (mode == ContactMode::strict && (a.jammed || b.jammed)) return false;
        const double approach = dot(rest.wall_velocity, rest.normal) - rest.speed(bodies);
        return rest.on_wall() ? glides_into_wall(b, rest.normal, approach, gravity)
                              : glide_together(a, b, rest.normal, approach, gravity);
    });
    std::vector<Vec2> unsupported(bodies.size());
    std::ranges::transform(bodies, unsupported.begin(), &Body::velocity);
    apply_sequential_impulses(bodies, rests_);
    if (mode == ContactMode::quick) {
        record.needs_strict_mode = is_overloaded(bodies, rests_, creeping_speed(gravity) + touch_distance);
    } else if (!support_exactly(bodies, unsupported, rests_)) {
        record.met[StepLimit::contacts] = true;
    }
    for (Body& body : bodies) body.packed = body.supported = false;
    for (const Rest& rest : rests_) {
        record.driven = record.driven || (rest.impulse > 0 && rest.wall_velocity != Vec2{});
        for (Body* body : {&bodies[rest.first], &bodies[rest.second]}) {
            body->packed = true;
            body->supported = body->supported || rest.impulse > 0;
        }
    }
}

}  // namespace moonbeam
