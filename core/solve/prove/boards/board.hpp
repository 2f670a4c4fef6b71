#pragma once

#include <deque>
#include <map>

#include "core/light/optics.hpp"
#include "core/light/stage.hpp"
#include "core/solve/prove/goals.hpp"
#include "core/solve/puzzle/puzzle.hpp"

// A board is a puzzle whose pieces all have only so many poses.
namespace moonbeam {

/// Every place that the pieces of a board can take. Pieces from the tray that are alike share their places,
/// so that no case is tried once for each.
class Candidates {
public:
    using Id = std::uint32_t;

    /// Pieces that cannot be told apart.
    struct Sort {
        std::vector<std::size_t> pieces;
        Id first = 0;  ///< Its candidates are from here to just before `end`.
        Id end = 0;
        /// Then it has one piece, and its first candidate is where that starts.
        bool starts_on_board = false;
    };
    struct Candidate {
        Pose pose;
        std::uint32_t sort = 0;
        bool is_a_move = true;
    };

    /// Nothing if the puzzle is no board.
    static std::optional<Candidates> of(const Puzzle& puzzle);

    const std::vector<Sort>& sorts() const { return sorts_; }
    std::size_t size() const { return all_.size(); }
    const Candidate& operator[](Id id) const { return all_[id]; }
    /// Whether it stands for any of several pieces.
    bool has_twins(Id id) const { return sorts_[all_[id].sort].pieces.size() > 1; }
    /// Each candidate is the object with its id.
    const Scene& scene() const { return scene_; }
    /// Candidates that cannot be on the board together with this one.
    const std::vector<Id>& clashes_of(Id id);
    /// In all those lists so far.
    std::size_t clashes_listed() const { return clashes_listed_; }

private:
    Candidates(std::vector<Sort> sorts, std::vector<Candidate> all, const Level& posed)
        : sorts_(std::move(sorts)), all_(std::move(all)), scene_(posed), clashes_(all_.size()) {}

    std::vector<Sort> sorts_;
    std::vector<Candidate> all_;
    Scene scene_;
    std::vector<std::optional<std::vector<Id>>> clashes_;
    std::size_t clashes_listed_ = 0;
};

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
    };

    RayGraph(const Puzzle& puzzle, const Candidates& candidates, const Goals& goals);

    /// Those of the fixed lights, and for each light that is a piece, a ray whose stops are its poses.
    const std::vector<RayId>& first_rays() const { return first_rays_; }
    std::size_t size() const { return rays_.size(); }
    std::span<Stop> stops_of(RayId ray) {
        if (rays_[ray].stops.empty()) find_stops(ray);
        return rays_[ray].stops;
    }
    /// `present` are the places of those of the stop's members that are on the board.
    const Outcome& outcome(RayId ray, Stop& stop, std::span<const std::uint32_t> present);

    std::size_t casts() const { return casts_; }
    bool is_full() const;

private:
    struct Node {
        Branch branch;
        std::size_t gate_state = 0;
        std::vector<Stop> stops;
    };
    using Key = std::tuple<std::array<std::int64_t, 4>, Color, std::size_t, std::vector<ObjectIndex>>;

    RayId id_of(const Branch& branch, std::size_t gate_state);
    void add_rays_of(const Object& light, std::vector<RayId>& rays);
    /// The level with just these candidates on the board.
    const Scene& staged(std::span<const Candidates::Id> present, std::size_t gate_state);
    void find_stops(RayId ray);
    Outcome cast(RayId ray, const Stop& stop, std::span<const Candidates::Id> present);

    const Puzzle& puzzle_;
    const Candidates& candidates_;
    const Goals& goals_;
    std::vector<ObjectIndex> actors_;  ///< The pieces, and then the gates.
    Stage stage_;
    std::deque<Node> rays_;
    std::map<Key, RayId> ids_;
    std::vector<RayId> first_rays_;
    std::deque<Outcome> outcomes_;
    std::map<std::pair<const Stop*, std::vector<Candidates::Id>>, const Outcome*> crowded_;
    std::size_t casts_ = 0;
    std::size_t members_ = 0;
    Scattering scattering_;
};

/// The puzzle, with what has been learnt about its light.
struct Board {
    Board(const Puzzle& of, Candidates places);
    Board(const Board&) = delete;
    Board& operator=(const Board&) = delete;
    ~Board() = default;

    const Puzzle& puzzle;
    Goals goals;
    Candidates candidates;
    RayGraph graph;
    /// The game follows all light of a case that has no more rays than this.
    std::size_t most_rays;
    /// Whether a ray that harms a goal loses the case at once. That is not so where light that has yet to be
    /// walked might come first in the game, and use up the budget.
    bool harm_is_final;
};

}  // namespace moonbeam
