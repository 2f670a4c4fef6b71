#pragma once

#include "core/solve/effort.hpp"
#include "core/solve/prove/boards/ray_graph.hpp"

namespace moonbeam {

/// Each bit is one of the goals that a win must light.
using GoalSet = std::uint32_t;

/// All that light can do on a board, in any arrangement and any state of the gates. Where several pieces
/// meet, it does what the one that comes first would do alone, or it ends.
struct LightMap {
    using NodeId = RayGraph::RayId;

    /// Light of a colour that the goal takes.
    struct Gift {
        std::uint8_t goal = 0;
        Color color = Color::none;
    };
    /// What a piece at a node's end makes of its light.
    struct Turn {
        Candidates::Id candidate = 0;
        Material met = Material::wall;
        /// It is a splitter, so light that goes straight on tells nothing of it. That light is the last of
        /// `onward`.
        bool lets_by = false;
        GoalSet reach = 0;  ///< What `onward` may get to.
        std::vector<NodeId> onward;
    };
    /// A stretch of light, up to the next point where anything can be in its way.
    struct Node {
        std::vector<Turn> turns;
        std::vector<NodeId> onward;  ///< If no piece is there.
        bool is_open = false;        ///< Nothing else is there, so `onward` is the same beam.
        GoalSet reach = 0;
        std::vector<Gift> checkpoints;
        std::optional<Gift> house;  ///< If no piece is there.
        Ray ray;
        Vec2 end;
    };

    std::vector<Node> nodes;
    std::vector<NodeId> roots;
    std::vector<Goals::Goal> goals;  ///< Those that a win must light.
    GoalSet houses = 0;              ///< Those of them that a beam ends in.
    bool can_harm = false;           ///< Whether any light spoils a goal.
    bool has_turn_that_lets_by = false;

    GoalSet all_goals() const { return static_cast<GoalSet>((std::uint64_t{1} << goals.size()) - 1); }
};

/// Draws the map of a board, a little at a time.
class LightMapper {
public:
    /// It fails if the light can take too many ways, or comes too near to an edge to be sure of.
    enum class State : std::uint8_t { at_work, done, failed };

    explicit LightMapper(const Board& board);

    State advance(Meter& meter);
    LightMap take_map() { return std::move(map_); }

private:
    bool add_node();
    bool add_turns(RayGraph::Stop& stop, const RayGraph::Outcome& empty);
    void add_gifts(const RayGraph::Outcome& empty);
    void find_reach();

    const Board& board_;
    RayGraph graph_;
    LightMap map_;
    std::vector<std::uint8_t>
        numbers_;           ///< For each goal of the board that is needed, its number in the map.
    std::size_t size_ = 0;  ///< Nodes and turns.
};

}  // namespace moonbeam
