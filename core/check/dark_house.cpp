#include "core/check/dark_house.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/check/problem.hpp"
#include "core/light/cast.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

std::optional<Vec2> first_meeting(const Segment& path, const Outline& outline) {
    std::optional<Vec2> first;
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        const std::optional<Vec2> point = intersect(path, outline.edge(i)).point;
        if (point && (!first || distance(path.a, *point) < distance(path.a, *first))) first = point;
    }
    return first;
}

// From the path to the outline. They do not cross, so it starts or ends at a vertex.
Segment closest_approach(const Segment& path, const Outline& outline) {
    Segment best{path.a, nearest_point(outline, path.a)};
    const auto consider = [&](const Segment& gap) {
        if (length(gap) < length(best)) best = gap;
    };
    consider({path.b, nearest_point(outline, path.b)});
    for (std::size_t i = 0; i < outline.corner_count(); ++i)
        consider({nearest_point(path, outline.corner(i)), outline.corner(i)});
    return best;
}

// What the designer sees it as.
std::string_view noun_for(const Object& object) {
    const auto* wall = std::get_if<Wall>(&object.kind);
    return wall != nullptr && wall->cloud ? "cloud" : name_of(object.kind);
}

std::string what_stops(const ObjectList& objects, const Leg& leg) {
    if (leg.event == Event::loop) return "a loop traps it";
    if (leg.event == Event::limit) return "it runs out of bounces";
    if (!leg.object) return "the level's edge ends it";
    const Object& object = objects[*leg.object];
    if (leg.event == Event::corner) return fmt::format("it ends in a corner of \"{}\"", object.id);
    if (leg.event == Event::refract || leg.event == Event::split)
        return fmt::format("the {} \"{}\" sends it elsewhere", name_of(object.kind), object.id);
    if (leg.onward) return fmt::format("the {} \"{}\" turns it away", name_of(object.kind), object.id);
    if (const auto* filter = object.as<Filter>();
        filter != nullptr && filter->passes(leg.color) != Color::none)
        return fmt::format("it hits the back of the one-way filter \"{}\"", object.id);
    if (object.is<Mirror>())
        return fmt::format("it hits the back of the mirror \"{}\", which does not reflect", object.id);
    return fmt::format("the {} \"{}\" blocks it", noun_for(object), object.id);
}

// From where the leg is stopped or turned to the house, if it was heading there.
std::optional<Segment> rest_of_the_way(const Scene& scene, const Leg& leg, const Outline& house) {
    if (leg.onward == leg.direction) return std::nullopt;
    const double across = length(scene.bounds().size());
    const std::optional<Vec2> target = first_meeting({leg.to, leg.to + leg.direction * across}, house);
    return target ? std::optional(Segment{leg.to, *target}) : std::nullopt;
}

// For a leg that has been cast, but not scattered.
bool goes_straight_on(const Object& met, const Leg& leg) {
    constexpr double head_on = 1e-9;
    if (leg.onward != leg.direction) return false;
    if (const auto* filter = met.as<Filter>()) return filter->passes(leg.color) != Color::none;
    return met.facts().material != Material::glass || std::abs(cross(leg.direction, leg.normal)) < head_on;
}

// What would stop or turn the beam on `way` if the object that ends `leg` were gone.
std::optional<ObjectIndex> next_obstacle(const Scene& scene, const Leg& leg, const Segment& way,
                                         ObjectIndex house) {
    constexpr int most_crossings = 1000;
    Vec2 from = way.a;
    for (int crossing = 0; crossing < most_crossings; ++crossing) {
        stop_if_asked();
        const Leg next = cast_leg(scene, {from, leg.direction}, leg.color).leg;
        if (!next.object || next.object == house || distance(way.a, next.to) > length(way) + touch_distance)
            break;
        if (next.object != leg.object && !goes_straight_on(scene.objects()[*next.object], next))
            return next.object;
        from = next.to;
    }
    return std::nullopt;
}

std::string heading_text(const ObjectList& objects, const Leg& leg) {
    return fmt::format("A beam is heading for it, but {} at {}", what_stops(objects, leg),
                       place_text(leg.to));
}

// The nearest beam that one thing alone keeps from the house.
std::optional<DarkReason> blocked_on_the_way(const Scene& scene, const Trace& trace, ObjectIndex house,
                                             const Outline& outline) {
    std::optional<DarkReason> reason;
    for (const Leg& leg : trace.legs) {
        stop_if_asked();
        const std::optional<Segment> way = rest_of_the_way(scene, leg, outline);
        if (!way || (reason && length(*reason->shortfall) <= length(*way))) continue;
        if (!next_obstacle(scene, leg, *way, house))
            reason = {heading_text(scene.objects(), leg) + ".", leg.object, way};
    }
    return reason;
}

std::optional<DarkReason> blocked_twice(const Scene& scene, const Leg& leg, ObjectIndex house,
                                        const Outline& outline) {
    const std::optional<Segment> way = rest_of_the_way(scene, leg, outline);
    const std::optional<ObjectIndex> second = way ? next_obstacle(scene, leg, *way, house) : std::nullopt;
    if (!second) return std::nullopt;
    const Object& object = scene.objects()[*second];
    return DarkReason{fmt::format("{}, and the {} \"{}\" is in the way too.",
                                  heading_text(scene.objects(), leg), noun_for(object), object.id),
                      second, way};
}

DarkReason nearest_miss(const Scene& scene, const Trace& trace, ObjectIndex house, const Outline& outline) {
    const ObjectList& objects = scene.objects();
    const Leg* nearest = nullptr;
    const Leg* last = nullptr;
    Segment gap;
    for (const Beam& beam : trace.beams) {
        for (const Leg& leg : trace.legs_of(beam)) {
            stop_if_asked();
            const Segment approach = closest_approach(leg.path(), outline);
            if (nearest != nullptr && length(approach) > length(gap)) continue;
            nearest = &leg;
            last = &trace.legs_of(beam).back();
            gap = approach;
        }
    }
    if (nearest == nullptr) return {"No light shines in this level.", {}, {}};
    if (auto blocked = blocked_twice(scene, *nearest, house, outline)) return *blocked;
    const double miss = length(gap);
    const std::string by = miss < 100 ? fmt::format("{:.3g}", miss) : fmt::format("{:.0f}", miss);
    std::string text = fmt::format("The nearest beam misses it by {} units, at {}.", by, place_text(gap.a));
    const bool ends_at_a_house = last->object && objects[*last->object].is<House>();
    if (ends_at_a_house || last->event == Event::edge) return {text, {}, gap};
    text += fmt::format(" That beam ends at {}: {}.", place_text(last->to), what_stops(objects, *last));
    return {text, last->object, gap};
}

}  // namespace

std::optional<DarkReason> why_dark(const Scene& scene, const Trace& trace, ObjectIndex house) {
    const Reception* light = trace.light_on(house);
    if (light == nullptr || light->lit) return std::nullopt;
    const Object& object = scene.objects()[house];
    if (object.facts().goal == GoalRole::keep_dark) return std::nullopt;
    if (!object.on_board()) return DarkReason{"It is still in the tray.", {}, {}};
    if (!scene.bounds().overlaps(bounds_of(object))) return DarkReason{"It lies outside the level.", {}, {}};
    if (light->received != Color::none) {
        const Color wanted = wanted_color(object.kind).value_or(Color::white);
        return DarkReason{
            fmt::format("It wants {} light, but gets {}.", name_of(wanted), name_of(light->received)),
            {},
            {}};
    }
    const Outline outline = outline_of(object);
    for (ObjectIndex i = 0; i < scene.objects().size(); ++i) {
        stop_if_asked();
        const Object& other = scene.objects()[i];
        if (!(other.is<Wall>() || other.is<Mirror>()) || !other.on_board() ||
            !bounds_of(other).contains(bounds_of(object)))
            continue;
        const Outline cover = outline_of(other);
        const auto is_covered = [&](Vec2 point) { return encloses(cover, point); };
        if (std::ranges::all_of(outline.points, is_covered)) {
            return DarkReason{fmt::format("It lies inside the {} \"{}\".", noun_for(other), other.id), i, {}};
        }
    }
    if (auto blocked = blocked_on_the_way(scene, trace, house, outline)) return blocked;
    return nearest_miss(scene, trace, house, outline);
}

}  // namespace moonbeam
