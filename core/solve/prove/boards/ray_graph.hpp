#pragma once

#include <deque>
#include <map>

#include "core/light/optics.hpp"
#include "core/light/stage.hpp"
#include "core/solve/prove/boards/board.hpp"

namespace moonbeam {

inline constexpr std::size_t most_board_bytes = 200'000'000;

/// The rays that light can take on a board, and what each does at the places where a piece may be. Each
/// answer comes from the tracer's own rules when it is first needed, and is kept.
class RayGraph {
public:
    using RayId = std::uint32_t;

    struct Receipt {
        std::uint32_t slot = 0;  ///< The goal's number, plus the number of goals for each earlier gate state.
        Color color = Color::none;
    };
    /// What comes of a ray that ends at a stop.
    struct Outcome {
        std::vector<RayId> onward;
        std::vector<Receipt> receipts;
        bool is_certain = true;
        /// It ends on a twin and on something else at once, so the twin's id may decide which is met.
        bool is_tied = false;
        std::optional<Material> piece_met;  ///< What it ends on, if a piece decides that.
    };
    struct Member {
        Candidates::Id candidate = 0;
        const Outcome* alone = nullptr;
    };
    /// A point where a ray may end. At a ray's last stop it ends whatever is there.
    struct Stop {
        std::vector<Member> members;  ///< The candidates that touch it.
        std::size_t hitters = 0;      ///< So many of them, at the front, end the ray here.
        Vec2 point;
        const Outcome* empty = nullptr;
        /// The ray is cut here. If nothing is in its way, it goes on as another.
        bool is_cut = false;
        /// For rays that are cut: something is too near to the point for the cut to change nothing.
        bool is_blurred = false;
    };
    /// Rays that are cut at their first stop are shared by all light on their line, so far fewer make up
    /// the whole graph. Whole ones are quicker where that is too large to be known.
    enum class Rays : std::uint8_t { whole, cut };

    RayGraph(const Board& board, Rays rays);

    /// Those of the fixed lights, and for each light that is a piece, a ray whose stops are its poses.
    const std::vector<RayId>& first_rays() const { return first_rays_; }
    std::size_t size() const { return rays_.size(); }
    std::span<Stop> stops_of(RayId ray) {
        if (rays_[ray].stops.empty()) find_stops(ray);
        return rays_[ray].stops;
    }
    /// `present` are the places of those of the stop's members that are on the board.
    const Outcome& outcome(RayId ray, Stop& stop, std::span<const std::uint32_t> present);

    /// It has no direction if it stands for the poses of a light.
    const Ray& ray(RayId id) const { return rays_[id].branch.ray; }

    /// Whether the tracer takes two rays for the same, though they differ by more than rounding.
    bool look_alike(RayId a, RayId b) const;
    bool has_lookalike(RayId id) const { return rays_[id].has_lookalike; }

    std::size_t take_chores() { return std::exchange(chores_, 0); }
    std::size_t bytes() const;
    /// Then rays may be missing.
    bool is_full() const { return bytes() > most_board_bytes; }

private:
    /// About how far rounding can have taken a ray from the game's. Each curve magnifies that.
    struct Slip {
        double place = 1e-12;
        double heading = 1e-15;

        Slip after(const Leg& leg, const Surface* met) const;
    };
    struct Node {
        Branch branch;
        std::size_t gate_state = 0;
        std::vector<Stop> stops;
        Slip slip;
        bool has_lookalike = false;
    };
    using Key = std::tuple<std::array<std::int64_t, 4>, Color, std::size_t, std::vector<ObjectIndex>>;

    RayId id_of(const Branch& branch, std::size_t gate_state, const Slip& slip);
    /// Adds a ray that leaves a surface.
    void lead_on(const Branch& branch, std::size_t gate_state, const Slip& slip, Outcome& outcome);
    void find_lookalikes(RayId id);
    void add_rays_of(const Object& light, std::vector<RayId>& rays);
    /// The level with just these candidates on the board.
    const Scene& staged(std::span<const Candidates::Id> present, std::size_t gate_state);
    void find_stops(RayId ray);
    void cut_at(Stop& stop, const Node& node);
    void add_receipt(const Node& node, ObjectIndex goal, Outcome& outcome) const;
    Outcome cast(RayId ray, const Stop& stop, std::span<const Candidates::Id> present);

    const Puzzle& puzzle_;
    const Candidates& candidates_;
    const Goals& goals_;
    bool cuts_;
    std::vector<ObjectIndex> actors_;  ///< The pieces, and then the gates.
    Stage stage_;
    std::deque<Node> rays_;
    std::map<Key, RayId> ids_;
    std::multimap<double, RayId> by_ray_key_;
    /// Rays are cut, or one has stood in for another whose last digits differ. Until then, all are the game's
    /// own.
    bool has_rounded_;
    bool has_magnified_ = false;  ///< A slip has grown to the touching distance.
    std::vector<RayId> first_rays_;
    std::deque<Outcome> outcomes_;
    std::map<std::pair<const Stop*, std::vector<Candidates::Id>>, const Outcome*> crowded_;
    std::size_t chores_ = 0;
    std::size_t members_ = 0;
    Scattering scattering_;
};

}  // namespace moonbeam
