#pragma once

#include "core/solve/puzzle/trial.hpp"
#include "core/solve/rating/position.hpp"

namespace moonbeam {

/// A leg of the light as the model player sees it.
struct SeenLeg {
    Leg leg;
    bool is_in_use = false;  ///< It leads to a lit goal or a settled piece, so only a splitter may tap it.
};

/// How many more pieces the light seems to need, goal by goal.
struct Shortfall {
    double pieces = 0;          ///< Summed over the dark goals.
    std::uint64_t by_goal = 0;  ///< A hash.
    bool is_hopeless = false;   ///< One goal alone needs more than are left.
};

/// What the model player sees by working back from the goals: the lines along which light would reach one,
/// and those from which one more piece would put it on such a line. It goes further back only while there are
/// few lines to keep in mind. It judges by eye, and takes every gate to be open.
class WaysBack {
public:
    /// The goals are what `winning` lights.
    WaysBack(const Puzzle& puzzle, const Trace& winning);

    bool is_goal(ObjectIndex object) const;
    /// Draws the lines anew, by way of what is fixed or settled.
    void look_from(const Position& position);
    /// For that position or one a move later, whose light has these legs.
    Shortfall shortfall_of(const Position& position, std::span<const SeenLeg> legs, const Trace& light);
    /// Poses that put the light on the shortest ways to the dark goals, which trying at random would miss.
    std::vector<Pose> aimed_poses(const Position& position, std::size_t piece, std::span<const SeenLeg> legs);

    std::size_t take_work();

private:
    /// By the colour that sets out, the colour that arrives.
    using Tinting = std::array<Color, 8>;

    struct Line {
        Segment path;  ///< From the goal's end.
        Vec2 heading;  ///< Of the light.
        Tinting tinting{};
        int pieces = 0;  ///< That are needed on the way from here.
    };
    struct Goal {
        ObjectIndex object = 0;
        std::vector<Line> lines;  ///< Those that need the fewest pieces first.
        int horizon = 0;          ///< No line that needs fewer pieces is missing.
    };
    /// The pieces that are still to be moved.
    struct Hand {
        std::vector<std::size_t> turners;
        std::vector<Filter> filters;
        int count = 0;
    };

    Hand hand_in(const Position& position) const;
    void choose_headings(const Trace& winning);
    std::vector<Vec2> headings_into(Vec2 place, const Hand& hand) const;
    void draw_lines(Goal& goal, const Position& position, const Hand& hand);
    void follow_back(Goal& goal, const Line& start);
    std::optional<Pose> pose_between(const Position& position, std::size_t piece, Vec2 place, Vec2 in,
                                     Vec2 out);
    std::optional<Pose> pose_onto(const Position& position, std::size_t piece, const SeenLeg& seen,
                                  const Line& line);
    std::optional<int> pieces_for(const Goal& goal, Color part, const Position& position, const Hand& hand,
                                  std::span<const SeenLeg> legs);

    const Puzzle& puzzle_;
    Trial placing_;
    Arrangement placed_;
    Stage stage_;
    std::vector<Goal> goals_;
    std::vector<Vec2> headings_;  ///< That placed pieces could give the light.
    bool has_all_headings_ = true;
    bool sees_every_way_ = false;  ///< Within each goal's horizon.
    std::size_t steps_ = 0;
};

}  // namespace moonbeam
