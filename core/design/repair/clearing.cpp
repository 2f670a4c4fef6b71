#include "core/design/repair/clearing.hpp"

#include "core/design/cheats.hpp"
#include "core/design/measures.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_walls_looked_at = 200;

std::vector<Object> loose_sticks_of(const Level& level) {
    const Layers layers(level);
    std::vector<Object> sticks;
    for (const Object& wall : level.objects) {
        if (is_still_wall(wall) && may_be_altered(wall, layers) &&
            std::holds_alternative<SegmentShape>(wall.shape) && std::remainder(wall.angle, 45) != 0 &&
            !wall.has_picture() && wall.group.empty())
            sticks.push_back(wall);
    }
    if (sticks.size() > most_walls_looked_at) sticks.clear();
    return sticks;
}

bool are_joined(const Outline& one, const Outline& other) {
    return std::ranges::any_of(one.points, [&](Vec2 end) {
        return touches(end, other.points.front()) || touches(end, other.points.back());
    });
}

void remove_wall(Draft& draft, const Object& wall) {
    draft.alterations.push_back(
        {Alteration::Sort::remove_wall, wall.id, "Remove " + wall.id, outline_of(wall), 0.2});
    draft.level.objects.remove_if([&](const Object& object) { return object.id == wall.id; });
}

bool bears_something(const Level& level, const Object& wall) {
    const Outline outline = outline_of(wall);
    const double near = 2 * scale_of(level);
    return std::ranges::any_of(level.objects, [&](const Object& other) {
        return !other.is<Wall>() && !other.is<Zone>() && !other.looks_like<Note>() && other.on_board() &&
               bounds_of(outline).grown(near).overlaps(bounds_of(other)) &&
               gap_between(outline, outline_of(other)) < near;
    });
}

}  // namespace

std::size_t heaped_sticks_in(const Level& level) {
    const double near = 15 * scale_of(level);
    std::vector<Outline> sticks;
    std::ranges::transform(loose_sticks_of(level), std::back_inserter(sticks), outline_of);
    return static_cast<std::size_t>(std::ranges::count_if(sticks, [&](const Outline& stick) {
        return std::ranges::any_of(sticks, [&](const Outline& other) {
            return &other != &stick && gap_between(stick, other) < near && !are_joined(stick, other);
        });
    }));
}

std::optional<Draft> without_loose_sticks(Draft draft) {
    const std::vector<Object> sticks = loose_sticks_of(draft.level);
    for (const Object& stick : sticks) remove_wall(draft, stick);
    return sticks.empty() ? std::nullopt : std::optional(std::move(draft));
}

std::optional<Draft> without_needless_walls(Draft draft, Meter& meter) {
    const Level whole = draft.level;
    const Layers layers(whole);
    std::size_t looked_at = 0;
    // The newest are the likeliest to be leftovers.
    for (std::size_t i = whole.objects.size();
         i-- > 0 && looked_at < most_walls_looked_at && !meter.cancelled();) {
        const Object& wall = whole.objects[i];
        if (!is_still_wall(wall) || !may_be_altered(wall, layers) || is_ground(wall, whole) ||
            bears_something(whole, wall))
            continue;
        ++looked_at;
        Draft fewer = draft;
        remove_wall(fewer, wall);
        const Analysis analysis = survey(fewer.level, usual_analysis_work, meter);
        if (analysis.is_proved && analysis.intended_is_stored) draft = std::move(fewer);
    }
    return draft.level.objects.size() < whole.objects.size() ? std::optional(std::move(draft)) : std::nullopt;
}

}  // namespace moonbeam
