#include <fmt/core.h>

#include "core/check/validators.hpp"
#include "core/collision/overlap.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

bool has_no_size(const Object& object, const Bounds& bounds) {
    if (const auto* box = std::get_if<BoxShape>(&object.shape))
        return std::min(box->size.x, box->size.y) <= touch_distance;
    return has_shape(object.kind) && touches(bounds.min, bounds.max);
}

Fix removal_of(const std::string& id) {
    return {"Delete it", [id](Level& level) {
                level.objects.remove_if([&](const Object& object) { return object.id == id; });
                std::erase_if(level.solution, [&](const Move& move) { return move.object == id; });
            }};
}

std::optional<Problem> outside_problem(const Level& level, std::size_t index, const Bounds& bounds) {
    const Object& object = level.objects[index];
    const Bounds board = level.bounds().grown(touch_distance);
    if (!object.on_board() || !object.motion.path.empty() || board.contains(bounds)) return std::nullopt;
    const bool wholly = !board.overlaps(bounds);
    // The ground may run off the edge; a player's piece that does so could not be turned.
    if (!wholly && !object.player.any()) return std::nullopt;

    const bool needed = wholly && (object.is<Light>() || object.is<House>());
    Problem problem{
        needed ? Severity::error : Severity::warning, object.id,
        wholly ? "it lies outside the level" : "it sticks out of the level, where a player may not leave it",
        bounds.centre(), std::nullopt};
    const Bounds room{bounds.size() / 2, level.size - bounds.size() / 2};
    if (!room.empty()) {
        const Vec2 shift = room.nearest_to(bounds.centre()) - bounds.centre();
        problem.fix = object_fix("Move it inside", index,
                                 [shift](Object& moved) { moved.position = tidy(moved.position + shift); });
    }
    return problem;
}

}  // namespace

void check_shapes(const Level& level, Problems& problems) {
    std::size_t tests_left = 50'000'000;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        stop_if_asked();
        const Object& object = level.objects[i];
        if (object.scenery) continue;
        const Bounds bounds = bounds_of(object);
        if (has_no_size(object, bounds)) {
            problems.push_back({Severity::warning, object.id, "its shape has zero size", bounds.centre(),
                                removal_of(object.id)});
        }
        if (auto outside = outside_problem(level, i, bounds)) problems.push_back(std::move(*outside));

        const auto* path = std::get_if<PathShape>(&object.shape);
        if (path == nullptr || !path->closed || tests_left == 0) continue;
        if (const std::optional<Vec2> crossing = find_self_crossing(outline_of(object), tests_left)) {
            problems.push_back({Severity::error, object.id,
                                fmt::format("the polygon crosses itself at {}, so it has no clear outside",
                                            place_text(*crossing)),
                                crossing, object_fix("Open it into a chain", i, [](Object& opened) {
                                    auto& chain = std::get<PathShape>(opened.shape);
                                    chain.points.push_back(chain.points.front());
                                    chain.closed = false;
                                })});
        }
    }
    if (tests_left == 0)
        problems.push_back(
            {Severity::warning, {}, "the polygons are too intricate to check them all for crossings"});
}

}  // namespace moonbeam
