#pragma once

#include <deque>

#include "core/solve/prove/cones/edge_view.hpp"
#include "core/solve/prove/roaming/setting.hpp"
#include "core/solve/prove/roaming/way_watch.hpp"

namespace moonbeam {

/// Follows every way that light may take to one house, among targets whose poses are known only within
/// bounds. Those bounds may be as wide as they like. One thread at a time may use it.
class LightSpread {
public:
    /// The light that has met the same targets in the same order.
    struct Branch {
        std::optional<std::size_t> parent;
        ObjectIndex object = 0;             ///< That it leaves.
        std::optional<std::size_t> target;  ///< None for a light.
        WayWatch::State state = 0;
        Color color = Color::white;
        std::vector<Sheaf> sheaves;
        /// Set if it stands for all light from its target to this one, however that came there.
        std::optional<std::size_t> all_light_to;
        std::vector<ObjectIndex> touched;  ///< What it may meet, on either side.
    };

    LightSpread(const Level& level, const RoamingSetting& setting);

    /// Leaves only what the setting has.
    void clear();
    /// It stops the light that surely meets it.
    void add_shade(const LooseEdge& edge) { edges_.push_back(edge); }
    /// Light may meet it, or pass where it might be. Gives its number.
    std::size_t add_target(LightTarget target);
    void set_patches(std::size_t target, std::vector<FloorPlan::Patch> patches);

    /// Whether a roamer may lie in one of these regions, which are by cell.
    bool has_roamer_in(std::span<const Region> regions) const;

    /// Forgets the light, and keeps the targets.
    void begin(const WayWatch& watch);
    /// `light` is in the middle of its poses.
    void add_light(const Object& light, const LooseObject& loose);
    /// Where the light may meet a target that it has not met before: within `anchor`, or anywhere if that is
    /// null. From now on, only the light that leaves it there is followed.
    std::vector<FloorPlan::Patch> first_meeting(std::size_t target, const FloorPlan::Patch* anchor);
    /// Where the light may first end on the house.
    std::optional<Vec2> arrival_at(ObjectIndex house, std::span<const Region> lead_there);

    /// Whether the light took too many ways to be followed, so that nothing is known.
    bool is_lost() const { return is_lost_; }
    /// The piece that was to blame, if that was one whose angle is hardly known.
    const std::optional<ObjectIndex>& too_vague() const { return too_vague_; }
    const std::deque<Branch>& branches() const { return branches_; }
    /// The one that arrived, or that was lost.
    std::size_t last_branch() const { return present_; }
    std::size_t take_steps() { return std::exchange(steps_, 0); }

private:
    /// Where the lines of one sheaf meet a target.
    struct Landing {
        std::size_t target = 0;
        std::size_t cell = 0;
        std::optional<std::size_t> behind;  ///< The cell in which light that passes goes on.
        Bundle lines;
        Region region;
    };
    /// What becomes of a branch at a target.
    struct Onward {
        std::size_t target = 0;
        bool passes = false;
        Color color = Color::none;

        bool operator==(const Onward&) const = default;
    };
    struct Departure {
        Onward onward;
        std::size_t cell = 0;
        std::size_t sector = 0;
        Region region;
        Interval headings;
    };

    void follow();
    /// Follows the lines that head for something that matters.
    void aim(const Sheaf& sheaf);
    void walk(const Sheaf& sheaf, std::size_t cell, const Bundle& lines, double depth);
    void land(const Sheaf& sheaf, const Landing& landing);
    void shade(const Sheaf& sheaf, Landing& landing);
    void go_on_from(const Sheaf& sheaf, const Landing& landing);
    void note_if_too_vague(std::size_t target);
    void depart(const Onward& onward, std::size_t cell, const Region& region, Interval headings);
    void branch_off(const Onward& onward);
    bool is_summed_up(std::size_t target) const;
    /// True if one wide branch now stands for the light of the present one on `target`.
    bool sum_up_echo(std::size_t target, double width, const Bounds& lit);

    const Level& level_;
    const RoamingSetting& setting_;
    std::vector<LightTarget> targets_;
    std::vector<LooseEdge> edges_;
    /// By cell: each target that is not part of its border, and the number of its patch there.
    std::vector<std::vector<std::pair<std::size_t, std::size_t>>> in_cell_;

    const WayWatch* watch_ = nullptr;
    std::deque<Branch> branches_;
    std::vector<Branch> after_meeting_;
    std::size_t first_ = 0;  ///< Of the branches since the last meeting.
    std::size_t present_ = 0;
    std::optional<std::size_t> sought_;
    const FloorPlan::Patch* anchor_ = nullptr;
    std::vector<FloorPlan::Patch> meetings_;
    std::optional<ObjectIndex> house_;
    std::span<const Region> lead_there_;
    std::vector<std::size_t> summaries_;
    std::optional<Vec2> arrival_;
    bool is_lost_ = false;
    std::optional<ObjectIndex> too_vague_;
    std::size_t steps_ = 0;

    // Room to work in.
    std::vector<bool> is_on_path_;
    std::vector<Landing> landings_;
    std::vector<Departure> departures_;
    std::vector<EdgeView> views_;
    std::vector<Bundle> parts_;
};

}  // namespace moonbeam
