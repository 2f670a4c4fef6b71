#pragma once

#include "core/light/rules.hpp"
#include "core/solve/prove/boxes/pose_boxes.hpp"
#include "core/solve/prove/chains/linear.hpp"
#include "core/solve/prove/cones/cone.hpp"
#include "core/solve/prove/goals.hpp"

namespace moonbeam::chains {

/// A bit for each piece.
using PieceSet = std::uint64_t;

/// The set with just that bit.
constexpr std::uint64_t only(std::optional<std::size_t> number) {
    return number ? std::uint64_t{1} << *number : 0;
}

/// In degrees, what `cone_slack` is in units of length.
inline constexpr double heading_slack = 1e-7;

struct Station;

/// The lines by which light could go straight from one station to another, for some poses of the pieces.
struct Sight {
    const Station* from = nullptr;
    const Station* to = nullptr;
    double axis = 0;  ///< The heading of the cone's axis.
    Cone cone;
    double length = 0;  ///< No leg is longer.
    Interval headings;
    std::size_t number = 0;
    std::vector<const LooseEdge*> walls;  ///< The fixed edges that may be in the way.
    PieceSet pieces = 0;                  ///< The pieces that may be.
};

/// Where a leg of light can begin or end, on its way to a goal.
struct Station {
    enum class Role : std::uint8_t { beam, optic, goal };

    Role role = Role::optic;
    ObjectIndex object = 0;
    std::optional<std::size_t> piece;
    double reach = 0;                  ///< From its position.
    std::span<const LooseEdge> edges;  ///< Unless it is a piece.
    Ray beam;                          ///< As the light sends it from the origin, at an angle of 0.
    std::optional<Sides> sides;        ///< Of an optic.
    std::vector<Sight> sights;
    std::uint64_t goals = 0;  ///< A bit for each needed goal that sights lead to from here.

    bool leads_to(std::size_t goal) const { return (goals & only(goal)) != 0; }
};

/// The pieces in some loose poses, with their edges.
class Posing {
public:
    explicit Posing(const Puzzle& puzzle);

    std::size_t size() const { return pieces_.size(); }
    void put(std::size_t piece, const LoosePose& pose);
    const LoosePose& pose_of(std::size_t piece) const { return pieces_[piece].pose; }
    LoosePose pose_of(const Station& station) const;
    std::span<const LooseEdge> edges_of(std::size_t piece) const { return pieces_[piece].edges; }
    std::span<const LooseEdge> edges_of(const Station& station) const {
        return station.piece ? edges_of(*station.piece) : station.edges;
    }

private:
    struct Posed {
        Object object;
        LoosePose pose;
        std::vector<LooseEdge> edges;
    };

    const Puzzle& puzzle_;
    std::vector<Posed> pieces_;
};

/// What all chains of one puzzle share: its stations, and what each of them can see.
class Survey {
public:
    /// Whether chains cover the puzzle. It must be still, its pieces may only turn and slide, and all that
    /// steers light must be a single straight surface.
    static bool suits(const Puzzle& puzzle);

    explicit Survey(const Puzzle& surveyed);
    Survey(const Survey&) = delete;
    Survey& operator=(const Survey&) = delete;

    /// Works out the sights of a few more stations.
    void advance(std::size_t threads, Meter& meter);
    bool is_complete() const { return surveyed_ == stations_.size(); }

    const std::vector<Station>& stations() const { return stations_; }
    std::size_t sights() const { return sights_; }
    /// Those that every win must light.
    const std::vector<const Station*>& needed() const { return needed_; }

    const Puzzle& puzzle;
    const Goals goals;
    const PoseBoxes boxes;
    /// Together they hold every arrangement.
    const std::vector<PoseBox> first_boxes;

private:
    /// Gives its work.
    std::size_t look_from(Station& station) const;
    void link_up();

    std::vector<LooseEdge> fixed_edges_;
    Posing widest_;  ///< It holds every pose.
    std::vector<Station> stations_;
    std::vector<const Station*> needed_;
    std::size_t surveyed_ = 0;
    std::size_t sights_ = 0;
};

}  // namespace moonbeam::chains
