#include <fmt/core.h>

#include "core/check/validators.hpp"
#include "core/collision/ring_fault.hpp"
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

std::string hole_fault_text(const RingFault& fault) {
    switch (fault.cause) {
        case RingFault::Cause::no_area: return "has no area";
        case RingFault::Cause::outside: return "lies outside the outline";
        case RingFault::Cause::nested: return fmt::format("overlaps hole {}", fault.other);
        case RingFault::Cause::crosses: break;
    }
    if (fault.other == fault.ring) return "crosses itself";
    return fault.other == 0 ? "crosses or runs along the outline"
                            : fmt::format("crosses or runs along hole {}", fault.other);
}

Problem ring_problem(const Object& object, std::size_t index, const RingFault& fault) {
    if (fault.ring == 0) {
        return {Severity::error, object.id,
                fmt::format("the polygon crosses itself at {}, so it has no clear outside",
                            place_text(fault.where)),
                fault.where, object_fix("Open it into a chain", index, [](Object& opened) {
                    auto& chain = std::get<PathShape>(opened.shape);
                    chain.points.push_back(chain.points.front());
                    chain.closed = false;
                })};
    }
    const auto remove_hole = [hole = static_cast<std::ptrdiff_t>(fault.ring) - 1](Object& filled) {
        Holes& holes = std::get<PathShape>(filled.shape).holes;
        holes.erase(holes.begin() + hole);
    };
    return {Severity::error, object.id,
            fmt::format("hole {} {} at {}", fault.ring, hole_fault_text(fault), place_text(fault.where)),
            fault.where, object_fix("Remove the hole", index, remove_hole)};
}

Problem idle_holes_problem(const Object& object, std::size_t index) {
    return {Severity::warning, object.id, "its holes have no effect, because it is not closed",
            object.position, object_fix("Remove the holes", index, [](Object& chain) {
                std::get<PathShape>(chain.shape).holes.clear();
            })};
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
        if (path == nullptr) continue;
        if (!path->closed && !path->holes.empty()) problems.push_back(idle_holes_problem(object, i));
        if (!path->closed || tests_left == 0) continue;
        if (const std::optional<RingFault> fault = find_ring_fault(outline_of(object), tests_left))
            problems.push_back(ring_problem(object, i, *fault));
    }
    if (tests_left == 0)
        problems.push_back(
            {Severity::warning, {}, "the polygons are too intricate to check them all for crossings"});
}

}  // namespace moonbeam
