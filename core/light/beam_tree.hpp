#pragma once

#include <list>
#include <map>

#include "core/light/optics.hpp"

namespace moonbeam {

/// What dividing a beam is charged, since it takes about that long.
inline constexpr std::size_t tests_of_a_fork = 100;

/// What one light may still spend.
struct Allowance {
    std::size_t bounces = 0;
    std::size_t tests = 0;
    std::size_t beams = 0;   ///< Beyond its first.
    bool ran_short = false;  ///< Of tests or beams.
};

/// One of the rays that a light sends out, which are a fan or a band if there are several.
Ray ray_of(const Object& light, std::int64_t number);

/// The memory that tracing works in. Whoever keeps it from one trace to the next spares them all allocation.
class TracingRoom {
public:
    TracingRoom() = default;
    /// Nothing in it is worth copying.
    TracingRoom(const TracingRoom& /*other*/) {}
    TracingRoom& operator=(const TracingRoom&) = delete;
    ~TracingRoom() = default;

private:
    friend class BeamTree;

    struct Waiting {
        Branch branch;
        std::size_t parent = 0;
        const Surface* starts_on = nullptr;  ///< If that is straight.
    };
    struct Sent {
        Ray ray;
        Color color = Color::white;
        std::size_t by_beam = 0;
    };
    using SentRays = std::multimap<double, Sent>;

    Branch present_;
    Scattering scattering_;
    Outline outline_;
    std::list<Waiting> waiting_;
    std::list<Waiting> spare_waiting_;
    SentRays sent_;
    std::vector<SentRays::node_type> spare_sent_;
};

/// Appends the beams of one light to `trace`, with all of their branches.
void trace_beam_tree(const Scene& scene, ObjectIndex light, Allowance& allowance, TracingRoom& room,
                     Trace& trace);

}  // namespace moonbeam
