#include "core/solve/prove/obstacle.hpp"

#include <fmt/core.h>

#include "core/solve/prove/coverage.hpp"
#include "core/solve/prove/goals.hpp"

namespace moonbeam {

std::string obstacle_text(const Level& level, const Obstacle& obstacle) {
    const Object* object = obstacle.object ? &level.objects[*obstacle.object] : nullptr;
    const std::string id = object != nullptr ? object->id : "a piece";
    switch (obstacle.cause) {
        case Obstacle::Cause::many_cases: break;
        case Obstacle::Cause::goes_anywhere: return id + " can go anywhere";
        case Obstacle::Cause::unclear_glass: return "it is unclear where the light enters or leaves " + id;
        case Obstacle::Cause::body: return id + " is a body, and may get in the light's way";
        case Obstacle::Cause::steering:
            return "a player who steers the pieces while the houses fill might win in another way";
        case Obstacle::Cause::many_channels:
            return fmt::format("its gates have more than {} channels", most_proved_channels);
        case Obstacle::Cause::many_switches:
            return fmt::format("more than {} switches work its gates", most_proved_switches);
        case Obstacle::Cause::long_light: return "the light can go back and forth too often";
        case Obstacle::Cause::too_close:
            return object != nullptr ? fmt::format("a pose of {} misses a win by too little to be sure", id)
                                     : "one case misses a win by too little to be sure";
        case Obstacle::Cause::detour: return "a spare piece can send the light on a detour";
        case Obstacle::Cause::timing: return "moves made one after the other might win in another way";
        case Obstacle::Cause::option:
            return fmt::format("{} {}", object != nullptr ? id : "the level",
                               gap_in_proofs(level).value_or(ProofGap{}).what);
        case Obstacle::Cause::whole_tray: return "the houses may be lit with a tray piece to spare";
    }
    return "there are too many cases";
}

std::string_view obstacle_advice(Obstacle::Cause cause) {
    switch (cause) {
        case Obstacle::Cause::goes_anywhere:
            return "Put it on a rail, or on a coarse grid with steps for its angle, and a proof can cover "
                   "it.";
        case Obstacle::Cause::many_cases:
            return "A coarser grid, steps, narrower ranges, more walls or fewer pieces leave fewer cases.";
        case Obstacle::Cause::long_light:
            return "Keep mirrors from facing or touching each other, with a range, steps or a wall between "
                   "them.";
        case Obstacle::Cause::too_close: return "Moving a wall or a piece by a few units usually settles it.";
        case Obstacle::Cause::unclear_glass:
            return "Leave a gap between its outline and any light, filter, splitter or other glass, and "
                   "take out corners that are in a straight line.";
        case Obstacle::Cause::steering: return "A longer hold or faster motion leaves less room for that.";
        case Obstacle::Cause::detour: return "Take the spare piece away, or state what every win must do.";
        case Obstacle::Cause::whole_tray:
            return "Put the tray's pieces on a grid with steps, or block the shorter way, and a proof can "
                   "cover it.";
        case Obstacle::Cause::option:
        case Obstacle::Cause::body:
        case Obstacle::Cause::many_channels:
        case Obstacle::Cause::many_switches:
        case Obstacle::Cause::timing: break;
    }
    return "Proofs do not cover that, so a level like this relies on the search and on playtests.";
}

}  // namespace moonbeam
