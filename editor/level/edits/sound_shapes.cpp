#include "editor/level/edits/sound_shapes.hpp"

#include <fmt/core.h>

#include "core/collision/polygon.hpp"
#include "core/collision/ring_fault.hpp"

namespace moonbeam::editor {

std::optional<std::string> shape_fault(const Object& object) {
    const auto* path = std::get_if<PathShape>(&object.shape);
    if (path == nullptr || !path->closed || object.scenery) return std::nullopt;
    if (object.body() != nullptr && (!path->holes.empty() || !is_convex(path->points)))
        return fmt::format("\"{}\" is a body, which needs a convex shape without holes", object.id);
    // The window waits for this. What is more intricate is left to the check in the background.
    std::size_t tests_left = 5'000'000;
    const std::optional<RingFault> fault = find_ring_fault(outline_of(object), tests_left);
    if (!fault) return std::nullopt;
    if (fault->ring == 0) return fmt::format("\"{}\" would cross itself", object.id);
    if (fault->other == 0 && fault->cause != RingFault::Cause::no_area)
        return fmt::format("a hole of \"{}\" would not lie within its outline", object.id);
    const bool is_alone = fault->other == fault->ring || fault->cause == RingFault::Cause::no_area;
    return fmt::format("a hole of \"{}\" would {}", object.id,
                       is_alone ? "have no clear inside" : "overlap another");
}

std::optional<std::string> spoiled_shape(const Level& before, const Level& after) {
    std::optional<std::unordered_map<std::string_view, std::size_t>> earlier_places;
    const auto earlier_self = [&](std::size_t index) -> const Object* {
        const std::string& id = after.objects[index].id;
        if (index < before.objects.size() && before.objects[index].id == id) return &before.objects[index];
        if (!earlier_places) earlier_places = index_by_id(before.objects);
        const auto found = earlier_places->find(id);
        return found != earlier_places->end() ? &before.objects[found->second] : nullptr;
    };
    for (std::size_t i = 0; i < after.objects.size(); ++i) {
        const Object& object = after.objects[i];
        if (!std::holds_alternative<PathShape>(object.shape)) continue;
        const Object* earlier = earlier_self(i);
        if (earlier == nullptr || earlier == &object || earlier->shape == object.shape) continue;
        if (std::optional<std::string> fault = shape_fault(object); fault && !shape_fault(*earlier))
            return fault;
    }
    return std::nullopt;
}

}  // namespace moonbeam::editor
