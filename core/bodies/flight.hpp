#pragma once

#include <queue>

#include "core/bodies/obstacles.hpp"
#include "core/collision/broad_phase.hpp"

namespace moonbeam {

/// Carries bodies through one tick in straight lines, from impact to impact in time order. Nothing is
/// skipped, so nothing tunnels and an elastic bounce keeps energy exactly.
class Flight {
public:
    /// True if it met bodies that overlap something.
    bool run(std::span<Body> bodies, const Obstacles& obstacles, Vec2 gravity, ContactMode mode,
             StepRecord& record);

private:
    static constexpr std::uint32_t a_wall = std::numeric_limits<std::uint32_t>::max();

    /// What a body has been through in this tick.
    struct Tally {
        std::uint16_t impacts = 0;
        bool driven = false;  ///< By a moving wall, or by a body that was.
    };
    /// A body's straight run up to the end of the tick. Times are fractions of the tick.
    struct Stretch {
        std::uint32_t body = 0;
        Tally before;
        double start = 0;
        Vec2 from;
        Vec2 per_tick;

        Vec2 at(double time) const { return from + per_tick * (time - start); }
    };
    struct Event {
        double time = 0;
        std::uint32_t first = 0;
        std::uint32_t second = a_wall;
        Impact impact;
        Vec2 wall_velocity;
        std::optional<ObjectIndex> wall;

        bool operator>(const Event& other) const {
            return std::tie(time, first, second) > std::tie(other.time, other.first, other.second);
        }
    };

    void set_off(std::uint32_t body, double time, Tally tally);
    Tally count_impact(Tally tally, int weight, double restitution);
    std::optional<Impact> pile_impact(const Body& a, const Body& b, Vec2 from, Vec2 travel, Vec2 place) const;
    void foresee_pair(std::uint32_t own, std::uint32_t other);
    void retire(std::uint32_t stretch);
    void foresee_wall(std::uint32_t own);
    void bounce_off_wall(Body& body, const Event& event) const;
    void bounce_apart(Body& first, Body& second, Vec2 normal) const;
    double restitution_at(double restitution, double approach) const {
        return restitution < 1 && approach < settling_speed(gravity_) ? 0 : restitution;
    }
    void resolve(const Event& event);
    bool is_current(std::uint32_t stretch) const {
        return stretch == a_wall || current_[stretches_[stretch].body] == stretch;
    }

    // These five are valid during `run`.
    std::span<Body> bodies_;
    const Obstacles* obstacles_ = nullptr;
    StepRecord* record_ = nullptr;
    Vec2 gravity_;
    ContactMode mode_ = ContactMode::quick;

    BroadPhase grid_;  ///< Its boxes are numbered as `stretches_` are.
    std::vector<Stretch> stretches_;
    std::vector<std::uint32_t> current_;
    std::priority_queue<Event, std::vector<Event>, std::greater<>> events_;
    int spare_impacts_ = 0;
    bool overlapping_ = false;
};

}  // namespace moonbeam
