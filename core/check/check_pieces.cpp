#include <fmt/core.h>

#include "core/check/validators.hpp"
#include "core/collision/polygon.hpp"
#include "core/game/freedom.hpp"
#include "core/level/intent.hpp"
#include "core/level/pose.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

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
        problems.push_back({Severity::warning, object.id,
                            "a body moves by its velocity, and its motion is ignored", object.position});
}

void check_rights(const Object& object, std::size_t index, Problems& problems) {
    const double angle = nearest_legal_angle(object, object.angle);
    if (!same_angle(angle, object.angle)) {
        problems.push_back(
            {Severity::warning, object.id, "it starts outside its range of angles", object.position,
             object_fix("Turn it into range", index, [angle](Object& turned) { turned.angle = angle; })});
    }
    const Vec2 place = nearest_legal_position(object, object.position);
    if (object.on_board() && !touches(place, object.position)) {
        problems.push_back({Severity::warning, object.id,
                            object.player.rail.empty() ? "it starts off its grid" : "it starts off its rail",
                            object.position, object_fix("Move it on", index, [place](Object& moved) {
                                move_along_rail(moved, place);
                            })});
    }
}

}  // namespace

void check_pieces(const Level& level, Problems& problems) {
    const Channels switches = channels_of<Switch>(level);
    const Channels gates = channels_of<Gate>(level);
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        stop_if_asked();
        const Object& object = level.objects[i];
        const auto warn = [&](std::string message) {
            problems.push_back({Severity::warning, object.id, std::move(message), object.position});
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
