#include "core/bodies/energy_audit.hpp"

namespace moonbeam {
namespace {

// Of the kinetic energy.
constexpr double energy_rounding = 1e-9;
// A pile that has been pressed together springs back, by up to this many allowances.
constexpr double rebound_allowances = 8;
// Above the energy that they started with, a gain shows unless it is this small a share of their motion's.
constexpr double unseen_share = 1e-3;
// Of an allowance. It covers the rounding of places that do not change.
constexpr double least_allowance = 1e-5;

double kinetic_energy(std::span<const Body> bodies) {
    double total = 0;
    for (const Body& body : bodies) total += body.mass * dot(body.velocity, body.velocity) / 2;
    return total;
}

// A body that lands or lifts off within a tick may be out by the speed of a tick's fall.
double allowance_of(std::span<const Body> bodies, Vec2 gravity) {
    double mass = 0;
    for (const Body& body : bodies) mass += body.mass;
    const Vec2 fall = gravity * tick_seconds;
    return mass * dot(fall, fall) / 2 + energy_rounding * kinetic_energy(bodies);
}

}  // namespace

void EnergyAudit::open(std::span<const Body> bodies) {
    before_.resize(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Body& body = bodies[i];
        before_[i] = {body.position, body.velocity, body.packed, body.supported, body.jammed};
    }
}

void EnergyAudit::undo(std::span<Body> bodies) const {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        bodies[i].position = before_[i].position;
        bodies[i].velocity = before_[i].velocity;
        bodies[i].packed = before_[i].packed;
        bodies[i].supported = before_[i].supported;
        bodies[i].jammed = before_[i].jammed;
    }
}

double EnergyAudit::gain(std::span<const Body> bodies, Vec2 gravity) const {
    double total = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Body& body = bodies[i];
        const BodyBefore& before = before_[i];
        total += body.mass * (dot(body.velocity + before.velocity, body.velocity - before.velocity) / 2 -
                              dot(gravity, body.position - before.position));
    }
    return total;
}

bool EnergyAudit::finds_gain(std::span<const Body> bodies, Vec2 gravity) const {
    const double gained = gain(bodies, gravity);
    const double allowance = allowance_of(bodies, gravity);
    const double unseen =
        std::clamp(unseen_share * kinetic_energy(bodies), least_allowance * allowance, allowance);
    return balance_ + gained > unseen || surplus_ + gained > rebound_allowances * allowance;
}

void EnergyAudit::close(std::span<const Body> bodies, Vec2 gravity) {
    const double gained = gain(bodies, gravity);
    balance_ += gained;
    surplus_ = std::max(0.0, surplus_ + gained);
}

void EnergyAudit::slow_along(std::span<Body> bodies, std::initializer_list<Vec2> axes) {
    const auto suspect_velocity = [&](std::size_t i) {
        Vec2 part;
        if (!before_[i].packed && !bodies[i].packed && !bodies[i].jammed) return part;
        for (const Vec2 axis : axes) part = part + axis * dot(bodies[i].velocity, axis);
        return part;
    };
    double held = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i)
        held += bodies[i].mass * dot(suspect_velocity(i), suspect_velocity(i)) / 2;
    if (held == 0) return;
    const double taken = std::min(surplus_, held);
    const double share = 1 - std::sqrt(1 - taken / held);
    for (std::size_t i = 0; i < bodies.size(); ++i)
        bodies[i].velocity = bodies[i].velocity - suspect_velocity(i) * share;
    surplus_ -= taken;
    balance_ -= taken;
}

// Gains come from the handling of gravity, so motion across it is spared where that is enough.
void EnergyAudit::take_back(std::span<Body> bodies, Vec2 gravity) {
    if (surplus_ <= energy_rounding * kinetic_energy(bodies)) return;
    slow_along(bodies, {normalized(gravity)});
    if (surplus_ > allowance_of(bodies, gravity)) slow_along(bodies, {{1, 0}, {0, 1}});
}

}  // namespace moonbeam
