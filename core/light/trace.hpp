#pragma once

#include <optional>
#include <span>

#include "core/geometry/angle.hpp"
#include "core/light/surface.hpp"

namespace moonbeam {

/// What happens to a beam at the end of a leg. Later versions may add events.
enum class Event : std::uint8_t { reflect, absorb, edge, corner, loop, limit, split, pass, refract };

std::string_view name_of(Event event);

/// The endings that a designer should hear about.
constexpr bool is_odd(Event event) {
    return event == Event::corner || event == Event::loop || event == Event::limit;
}

/// One straight run of a beam, and the hit that ends it.
struct Leg {
    Vec2 from;
    Vec2 to;
    Vec2 direction;
    Vec2 normal;                        ///< Of what was hit, on the side that the beam came from.
    std::optional<Vec2> onward;         ///< The direction after the hit, if the beam goes on.
    std::optional<ObjectIndex> object;  ///< None at the level's edge.
    Event event = Event::edge;
    Color color = Color::white;

    Segment path() const { return {from, to}; }
    double heading_in() const { return heading_of(direction); }
    std::optional<double> heading_out() const {
        return onward ? std::optional(heading_of(*onward)) : std::nullopt;
    }
    /// Degrees between the beam and the normal.
    double incidence() const {
        return heading_of({-dot(direction, normal), std::abs(cross(direction, normal))});
    }
    bool operator==(const Leg&) const = default;
};

/// An unbranched run of legs. A branch is a beam of its own that names the beam at whose end it starts.
struct Beam {
    ObjectIndex light = 0;
    std::size_t first_leg = 0;
    std::size_t leg_count = 0;
    std::optional<std::size_t> parent;
};

/// The light that falls on something that cares.
struct Reception {
    ObjectIndex object = 0;
    Color received = Color::none;
    bool lit = false;
};

struct Trace {
    std::vector<Leg> legs;          ///< Beam after beam, each in path order.
    std::vector<Beam> beams;        ///< In the file order of their lights.
    std::vector<Reception> houses;  ///< Every house, in file order.

    std::vector<Reception> sensors;          ///< Every sleeper, checkpoint and switch, in file order.
    std::optional<ObjectIndex> failed_goal;  ///< A sleeper that is lit, or a checkpoint that is dark.
    bool cut_short = false;                  ///< A limit that all lights share was reached.
    /// How many pieces of glass the light was in, summed over the hits that split, filter or bend it.
    std::size_t nesting = 0;

    std::span<const Leg> legs_of(const Beam& beam) const {
        return std::span(legs).subspan(beam.first_leg, beam.leg_count);
    }
    /// Null for an object that is neither a house nor a sensor.
    const Reception* light_on(ObjectIndex object) const;
    bool all_houses_lit() const;
    /// Whether no beam has run into any limit.
    bool is_whole() const;
    /// Whether this light wins the level if it lasts.
    bool meets_goals() const { return all_houses_lit() && !failed_goal; }
};

}  // namespace moonbeam
