#include "core/game/work.hpp"

namespace moonbeam {

std::size_t work_of_points(const Level& level) {
    constexpr std::size_t points_of_a_plain_object = 16;
    // A body's corners are also tested against what it comes near, several times in a tick.
    constexpr std::size_t work_per_corner_of_a_body = 4;
    std::size_t work = 0;
    for (const Object& object : level.objects) {
        const auto* path = std::get_if<PathShape>(&object.shape);
        if (path == nullptr || path->point_count() <= points_of_a_plain_object) continue;
        if (object.body() != nullptr) {
            work += work_per_corner_of_a_body * path->point_count();
        } else if (!object.is_fixed() || object.is<Gate>()) {
            work += path->point_count();
        }
    }
    return work;
}

std::size_t work_of_nesting(const Trace& trace) {
    // The work of a leg covers one piece of glass.
    constexpr std::size_t pieces_per_work = 2;
    return (trace.nesting - std::min(trace.nesting, trace.legs.size())) / pieces_per_work;
}

TickCost::TickCost(const Level& level) : of_objects_(level.objects.size() + work_of_points(level)) {}

std::size_t TickCost::of(const Game& game) const {
    constexpr std::size_t work_per_tick = 20;
    constexpr std::size_t work_per_body = 10;
    constexpr std::size_t work_per_touch = 40;
    constexpr std::size_t work_per_leg = 4;
    return work_per_tick + of_objects_ + work_per_body * game.bodies().all().size() +
           work_per_touch * game.bodies().last_step().touches.size() +
           work_per_leg * game.trace().legs.size() + work_of_nesting(game.trace());
}

}  // namespace moonbeam
