#include <fmt/core.h>

#include "core/check/validators.hpp"
#include "core/geometry/angle.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Beyond this many lights times solids the search is cut short, and says so.
constexpr std::size_t most_light_tests = 50'000'000;

struct Solid {
    ObjectIndex index = 0;
    Outline outline;
    Bounds bounds;
};

std::vector<Solid> closed_solids(const ObjectList& objects) {
    std::vector<Solid> solids;
    for (ObjectIndex i = 0; i < objects.size(); ++i) {
        stop_if_asked();
        Outline outline = outline_of(objects[i]);
        const Bounds bounds = bounds_of(outline).grown(touch_distance);
        if (outline.closed && objects[i].on_board() && objects[i].is_solid() &&
            objects[i].facts().material != Material::glass)
            solids.push_back({i, std::move(outline), bounds});
    }
    return solids;
}

Problem shines_through(const Object& light, ObjectIndex index, const Object& solid) {
    return warning_on(light, fmt::format("it is mounted on \"{}\" and shines through it", solid.id),
                      turn_round_fix(index));
}

void check_against_solid(const ObjectList& objects, ObjectIndex index, const Solid& solid,
                         Problems& problems) {
    const Object& light = objects[index];
    constexpr double just_ahead = 1e-3;
    if (encloses(solid.outline, light.position)) {
        const Vec2 border = nearest_point(solid.outline, light.position);
        const Vec2 outside = tidy(border + normalized(border - light.position) * 10);
        problems.push_back(warning_on(
            light, fmt::format("it is inside \"{}\"", objects[solid.index].id),
            object_fix("Move it out", index, [outside](Object& moved) { moved.position = outside; })));
    } else if (encloses(solid.outline, light.position + direction_of(light.angle) * just_ahead)) {
        problems.push_back(shines_through(light, index, objects[solid.index]));
    }
}

// A thin surface has no inside. The beam goes through it if the light stands a hair's breadth on the other
// side, or if it leaves by a mirror's back.
bool crosses_mount(const Surface& mount, const Object& light) {
    constexpr double rounding = 1e-9;
    const Vec2 direction = direction_of(light.angle);
    const Vec2 normal = mount.front_normal(light.position);
    const double offset = dot(light.position - mount.nearest_point(light.position), normal);
    if (std::abs(offset) > rounding) return offset * dot(direction, normal) < 0;
    return mount.front != mount.back && mount.faces(direction, light.position);
}

void check_mounting(const Scene& scene, ObjectIndex index, Problems& problems) {
    const Object& light = scene.objects()[index];
    const Object* mount = nullptr;
    const Object* crossed = nullptr;
    scene.visit_touching(light.position, [&](const Surface& surface) {
        if (surface.front == Material::sensor) return;
        mount = &scene.objects()[surface.object];
        if (crosses_mount(surface, light) && !outline_of(*mount).closed) crossed = mount;
    });
    if (mount == nullptr) return;
    if (crossed != nullptr) problems.push_back(shines_through(light, index, *crossed));
    if (light.player.can_turn() && !light.player.can_move()) {
        problems.push_back(
            warning_on(light, fmt::format("a player cannot aim it, because it touches \"{}\"", mount->id),
                       object_fix("Move it clear", index, [](Object& moved) {
                           moved.position = tidy(moved.position + direction_of(moved.angle) * 10);
                       })));
    }
}

}  // namespace

void check_lights(const Scene& scene, Problems& problems) {
    const std::vector<Solid> solids = closed_solids(scene.objects());
    std::size_t tests = 0;
    for (const ObjectIndex light : scene.lights()) {
        stop_if_asked();
        const Vec2 position = scene.objects()[light].position;
        if (tests > most_light_tests) {
            problems.push_back(level_warning("there are too many lights to check where each one stands"));
            return;
        }
        scene.visit_near({position, position}, [&](const Surface&) { ++tests; });
        check_mounting(scene, light, problems);
        const std::size_t found = problems.size();
        for (auto solid = solids.begin(); solid != solids.end() && problems.size() == found; ++solid) {
            ++tests;
            if (!solid->bounds.contains(position)) continue;
            stop_if_asked();
            tests += solid->outline.corner_count();
            check_against_solid(scene.objects(), light, *solid, problems);
        }
    }
}

}  // namespace moonbeam
