#pragma once

#include "core/play/session/forecast.hpp"

// Following the stored solution at a person's pace, from any state of the game.
namespace moonbeam {

/// A stored solution, cut down to the stages that a player must go through.
struct Course {
    struct Stage {
        std::vector<std::size_t> pieces;    ///< Those that it moves, in the solution's order.
        ObjectList objects;                 ///< As it leaves them.
        std::vector<ObjectIndex> switches;  ///< It is over once the light has been on these.
        Tick gap = 0;                       ///< Since the stage before, in the stored solution.
        Tick longest = 0;                   ///< How long it may take to be over.
    };

    std::vector<Stage> stages;  ///< Never empty.
    /// The ticks that a player is given for each piece. None if the solution could not be made to win.
    std::optional<Tick> pace;
    /// How long it takes for all that moves by itself to come round. 0 if nothing does.
    Tick period = 0;
    /// The switches that are running out when the stored solution wins, and that its last stage does not
    /// light.
    std::vector<ObjectIndex> races;
};

/// `start` is the game at tick 0, and `all` are the steps of its solution, with whole poses.
Course course_of(const Game& start, const Steps& all, Forecasts& forecasts);

/// A way to win that the real game has confirmed.
struct WayOn {
    std::size_t stage = 0;  ///< That of its first step, which also mends whatever else is out of place.
    Steps steps;
    Tick won_at = 0;
    bool waits = false;  ///< Whether the first step must not be made before its tick.
};

/// The way on that leaves out the most stages.
std::optional<WayOn> way_on(const Game& now, const Course& course, Forecasts& forecasts);

/// How far a piece is from a pose. Under 1, a player would take it to be there.
double miss_between(const Object& piece, const Object& pose);
inline bool stands_like(const Object& piece, const Object& pose) {
    return miss_between(piece, pose) < 1;
}

/// Takes a piece to `pose` from anywhere.
Move move_to(const Object& authored, const Object& pose);
/// For every piece that is not exactly as the stage leaves it, in the order in which the solution moves them.
std::vector<Move> moves_to_stage(const Game& now, const Course& course, std::size_t stage);
/// Whether the light is on a switch, or the switch remembers it.
bool is_switched_on(const Game& game, ObjectIndex control);
/// The switches that are on, and will go off by themselves once the light has left them.
std::vector<ObjectIndex> running_out(const Game& game);

}  // namespace moonbeam
