#include <fmt/core.h>

#include "core/check/validators.hpp"
#include "core/collision/outlines/ring_fault.hpp"
#include "core/collision/polygon.hpp"
#include "core/game/freedom.hpp"
#include "core/level/intent.hpp"
#include "core/level/layers.hpp"
#include "core/level/pose.hpp"
#include "core/system/supervision.hpp"

// What can be seen in each object by itself: its look, its shape and its options.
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
    return warning_on(object, "its holes have no effect, because it is not closed",
                      object_fix("Remove the holes", index,
                                 [](Object& chain) { std::get<PathShape>(chain.shape).holes.clear(); }));
}

template <class Wired>
Channels channels_of(const Level& level) {
    Channels channels;
    for (const Object& object : level.objects) {
        if (const auto* wired = std::get_if<Wired>(&object.kind)) channels.insert(wired->channel);
    }
    return channels;
}

void check_body(const Object& object, Problems& problems) {
    const Outline outline = outline_of(object);
    if (!outline.closed || outline.has_holes() || (!outline.arc && !is_convex(outline.points)))
        problems.push_back({Severity::error, object.id,
                            outline.arc
                                ? "a body cannot be an arc; it collides as the whole circle"
                                : "a body needs a closed convex shape; this collides as its convex hull",
                            object.position});
    if (object.motion.any())
        problems.push_back(warning_on(object, "a body moves by its velocity, and its motion is ignored"));
}

void check_rights(const Object& object, std::size_t index, Problems& problems) {
    const double angle = nearest_legal_angle(object, object.angle);
    if (!same_angle(angle, object.angle)) {
        problems.push_back(warning_on(
            object, "it starts outside its range of angles",
            object_fix("Turn it into range", index, [angle](Object& turned) { turned.angle = angle; })));
    }
    const Vec2 place = nearest_legal_position(object, object.position);
    if (object.on_board() && !touches(place, object.position)) {
        problems.push_back(warning_on(
            object, object.player.rail.empty() ? "it starts off its grid" : "it starts off its rail",
            object_fix("Move it on", index, [place](Object& moved) { move_along_rail(moved, place); })));
    }
}

}  // namespace

void check_looks(const Level& level, Problems& problems) {
    constexpr double least_seen_opacity = 0.15;
    const Layers layers(level);
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        const auto warn = [&](std::string message, std::optional<Fix> fix = {}) {
            problems.push_back(warning_on(object, std::move(message), std::move(fix)));
        };
        if (object.scenery && object.player.any())
            warn("it is scenery, so the player cannot move or turn it",
                 object_fix("Remove the rights", i, [](Object& changed) { changed.player.revoke(); }));
        if (!object.scenery && object.look.shown != Shown::behind)
            warn("\"shown\" has no effect, because it is not scenery",
                 object_fix("Make it scenery", i, [](Object& changed) { changed.scenery = true; }));
        // A wall that follows the backdrop's painted ground is meant to be unseen.
        const bool is_painted = object.is<Wall>() && !level.backdrop.empty();
        if (object.facts().material && !is_painted &&
            object.look.opacity * layers.of(object).opacity < least_seen_opacity)
            warn("light meets it, but it is too faint for players to see");
    }
}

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
        problems.push_back(level_warning("the polygons are too intricate to check them all for crossings"));
}

void check_pieces(const Level& level, Problems& problems) {
    const Channels switches = channels_of<Switch>(level);
    const Channels gates = channels_of<Gate>(level);
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        stop_if_asked();
        const Object& object = level.objects[i];
        const auto warn = [&](std::string message) {
            problems.push_back(warning_on(object, std::move(message)));
        };
        if (const auto* gate = std::get_if<Gate>(&object.kind);
            gate != nullptr && !switches.contains(gate->channel)) {
            warn(fmt::format("no switch has its channel \"{}\"", gate->channel));
        }
        if (const auto* control = std::get_if<Switch>(&object.kind);
            control != nullptr && !gates.contains(control->channel)) {
            warn(fmt::format("no gate has its channel \"{}\"", control->channel));
        }
        if (const auto* light = std::get_if<Light>(&object.kind);
            light != nullptr && (light->beams > 1) != (light->spread > 0 || light->width > 0)) {
            warn(light->beams > 1 ? "its beams lie on each other: give it a spread or a width"
                                  : "a spread or a width needs more than one beam");
        }
        if (object.facts().form == ShapeForm::closed && !outline_of(object).closed) {
            problems.push_back(
                {Severity::error, object.id,
                 fmt::format("{} needs a closed shape; this has no inside and light ignores it",
                             name_of(object.kind)),
                 object.position});
        }
        if (const auto* filter = object.as<Filter>();
            filter != nullptr && filter->one_way && outline_of(object).closed)
            warn("light that enters a closed one-way filter cannot leave it");
        if (object.must_be_moved && !object.player.any())
            warn("every win must move it, but the player may not; this is ignored");
        if (object.must_be_passed && !can_be_passed(object))
            warn(fmt::format(
                "every win must send light by it, but no light goes on from a {}; this is ignored",
                name_of(object.kind)));
        if (object.body() != nullptr) check_body(object, problems);
        if (object.player.any()) check_rights(object, i, problems);
    }
}

}  // namespace moonbeam
