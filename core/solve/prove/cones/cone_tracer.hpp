#pragma once

#include <functional>

#include "core/light/rules.hpp"
#include "core/solve/prove/cones/edge_view.hpp"
#include "core/solve/prove/cones/incidence.hpp"
#include "core/solve/prove/cones/media.hpp"

namespace moonbeam {

/// Follows cones among loose edges. Whichever poses the objects have within their bounds, each leg of the
/// real light is in one of the cones, and whatever it lights is among the arrivals. The exception is light
/// that keeps bouncing along the inside of one curve, of which only the last leg is held.
class ConeTracer {
public:
    /// A cone, and how the light came to be in it.
    struct Stretch {
        Cone cone;
        LooseObject source;  ///< The light, or what the cone leaves.
        Color color = Color::white;
        bool is_sure = false;  ///< For all poses, the light does come this way.
        std::optional<std::size_t> parent;
        const LooseEdge* edge = nullptr;  ///< The one that it leaves.
        bool goes_straight_on = false;
        double parent_length = 0;
        std::uint64_t touched = 0;  ///< The marks of what is in it or near it.
        /// Set if it stands for all light from `edge` to this one, however that came there.
        const LooseEdge* all_light_to = nullptr;
        bool has_exact_way = true;  ///< Its parents are just what the light has met.
        /// The game traces it before any other light of the same source, which could use up the budget.
        bool comes_first = false;
        Media media = 0;
        bool is_in_hollow = false;     ///< Its edge is round, and it may meet that curve again.
        bool is_all_of_curve = false;  ///< With its like, it holds all that this side of its curve reflects.
        Gain gain;                     ///< At its edge.
    };
    /// Where a stretch may end, or for a checkpoint, what it may pass.
    struct Arrival {
        std::size_t stretch = 0;
        LooseObject object;
        double length = 0;
        bool is_sure = false;
    };
    /// A place past which the light was not followed, so that it may go anywhere.
    struct Loss {
        enum class Cause : std::uint8_t {
            too_wide,
            too_many,
            unclear_glass,  ///< The tracer may take the light to be in other glass than it is.
        };

        Cause cause = Cause::too_wide;
        std::optional<std::size_t> stretch;  ///< None if the object is a light.
        LooseObject object;
        double length = 0;
    };

    explicit ConeTracer(const Level& level);

    void clear();
    /// `light` is in the middle of its poses. Sure light is worked out only if `is_sure`.
    void add_light(const Object& light, const LooseObject& loose, bool is_sure);
    /// It stops at the first loss. If it `sums_up_echoes`, light that keeps coming back between two edges
    /// becomes one wide cone, and light that a curve scatters becomes a few. That is coarse but comes to an
    /// end.
    void follow(std::span<const LooseEdge> edges, bool sums_up_echoes);

    const std::vector<Stretch>& stretches() const { return stretches_; }
    const std::vector<Arrival>& arrivals() const { return arrivals_; }
    const std::optional<Loss>& loss() const { return loss_; }
    /// Whether some light along the inside of a curve is in no cone.
    bool skips_legs() const { return skips_legs_; }
    /// How often it has worked out how light lands on glass or a curve, as a measure of its work.
    std::size_t incidences() const { return incidences_; }

private:
    /// One side of a circle that the present stretch may land on.
    struct Rim {
        std::size_t first_view = 0;
        std::size_t views = 0;
        bool is_hollow = false;
        Interval depths;
        std::optional<Incidence> carried_on;  ///< If the light has just bounced in the same hollow.
        bool is_met_by_all = false;           ///< Unless something else comes first.
    };
    /// The lines of a stretch that land on one side of a surface.
    struct Impact {
        std::size_t stretch = 0;
        const LooseEdge* edge = nullptr;
        bool is_from_inside = false;  ///< On the hollow side of a curve, or the back of a straight edge.
        Bundle lines;
        Interval span;  ///< Of a straight edge.
        Interval depths;
        bool is_sure = false;
        std::optional<Incidence> incidence;  ///< For glass and curves.
    };

    void place_lights_in_glass();
    void look_along(std::size_t number);
    void meet(std::size_t number, const EdgeView& view, Face face);
    void pass_on(const Impact& impact, const Effect& effect);
    Stretch& add_branch(const Impact& impact, const Cone& cone, Color color, bool goes_through);
    Stretch& go_straight_on(const Impact& impact, Color color);
    void reflect(const Impact& impact, Color color);
    double length_to(const Impact& impact) const;
    void lose(const Impact& impact, Loss::Cause cause);

    // These are in cone_optics.cpp.
    void find_rims(std::size_t number);
    void add_rims(std::size_t number, std::size_t first_view, std::size_t views);
    /// The last stretch that left this curve, if the light has gone straight on since.
    const Stretch* leaving_curve(std::size_t number, ObjectIndex curve) const;
    void meet_rim(std::size_t number, const Rim& rim);
    /// Halves the lines up to `halvings` times, where the curve would spread them too far.
    void land_in_parts(Impact impact, const Effect& effect, int halvings);
    /// All chords of the curve that `edge` is on, or just that edge if it is straight.
    std::span<const LooseEdge> surface_of(const LooseEdge& edge) const;
    bool lies_along_another(const LooseEdge& edge) const;
    void refract(const Impact& impact);
    void refract(Impact impact, Color color, double ratio, Media beyond);
    /// These are true if they have dealt with all that follows a reflection in a hollow.
    bool skip_to_end_of_arc(const Impact& impact, Color color);
    bool skip_rounds_in_disc(const Impact& impact, Color color, double ratio);
    /// True if wide cones now stand for all light that this side of the curve reflects.
    bool sum_up_curve(const Impact& impact, Color color);
    /// Whether only walls are within `gap` of the curve.
    bool has_clear_rim(const LooseEdge& curve, double gap) const;

    /// True if a wide cone now stands for the light of this stretch on `edge`.
    bool sum_up_echo(std::size_t number, const LooseEdge& edge);
    /// Light is not sure to arrive if other light of its source may use up the budget first.
    void allow_for_the_budget();
    bool was_crossed_on_this_line(std::size_t number, const LooseEdge& edge) const;
    /// Takes out the lines that something stops before `depth`.
    Bundle unshaded(const Cone& cone, const Bundle& hits, const EdgeView* target, double depth);
    /// How deep the lines get before they can meet an edge that `is_target` does not pick.
    double clear_depth(const Cone& cone, const std::function<bool(const LooseEdge&)>& is_target) const;
    /// Whether every line meets one of the edges that `is_target` picks before it can meet any other.
    bool surely_meets(const Cone& cone, const std::function<bool(const LooseEdge&)>& is_target);

    const Level& level_;
    std::size_t legs_always_traced_;
    GlassPieces glass_;
    std::span<const LooseEdge> edges_;
    std::vector<Stretch> stretches_;
    std::vector<LoosePoint> origins_;  ///< Of the first stretches, which leave lights.
    /// For the stretches that a hollow has reflected, in their order, how they landed there.
    std::vector<std::pair<std::size_t, Incidence>> bounces_;
    std::vector<Arrival> arrivals_;
    std::optional<Loss> loss_;
    bool sums_up_echoes_ = false;
    bool skips_legs_ = false;
    std::size_t incidences_ = 0;

    // Room to work in.
    std::vector<EdgeView> views_;
    std::vector<Rim> rims_;
    double deepest_ = infinity;  ///< A curve keeps the present stretch from getting further.
    std::vector<Bundle> parts_;
    std::vector<Vec2> corners_;
};

}  // namespace moonbeam
