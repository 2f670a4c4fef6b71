#include "core/solve/proof.hpp"

#include <fmt/core.h>

#include "core/solve/goals.hpp"

namespace moonbeam {

std::string obstacle_text(const Level& level, const Obstacle& obstacle) {
    const Object* object = obstacle.object ? &level.objects[*obstacle.object] : nullptr;
    const std::string id = object != nullptr ? object->id : "a piece";
    switch (obstacle.cause) {
        case Obstacle::Cause::many_cases: break;
        case Obstacle::Cause::goes_anywhere: return id + " can go anywhere";
        case Obstacle::Cause::bends_light:
            return fmt::format("the light can meet {}, which is {}", id,
                               object != nullptr && object->is<Glass>() ? "glass" : "curved");
        case Obstacle::Cause::moves: return id + " moves by itself";
        case Obstacle::Cause::many_channels:
            return fmt::format("its gates have more than {} channels", most_proved_channels);
        case Obstacle::Cause::long_light: return "the light can go back and forth too often";
        case Obstacle::Cause::too_close:
            return object != nullptr ? fmt::format("a pose of {} misses a win by too little to be sure", id)
                                     : "one case misses a win by too little to be sure";
        case Obstacle::Cause::detour: return "a spare piece can send the light on a detour";
        case Obstacle::Cause::timing: return "moves made one after the other might win in another way";
    }
    return "there are too many cases";
}

}  // namespace moonbeam
