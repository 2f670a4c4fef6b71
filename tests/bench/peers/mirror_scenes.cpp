#include "tests/bench/peers/mirror_scenes.hpp"

#include <fmt/core.h>

#include "core/geometry/angle.hpp"

namespace moonbeam::test {
namespace {

constexpr Vec2 scene_centre{scene_side / 2 + 10, scene_side / 2 + 10};
constexpr std::size_t beam_count = 1000;

void add_room(MirrorScene& scene, const std::vector<Vec2>& corners) {
    for (std::size_t i = 0; i < corners.size(); ++i)
        scene.mirrors.push_back({corners[i], corners[(i + 1) % corners.size()]});
}

}  // namespace

Level MirrorScene::as_level() const {
    Level level = level_of({}, scene_centre * 2);
    for (const Segment& edge : mirrors)
        level.objects.add(mirror(fmt::format("m{}", level.objects.size()), lerp(edge.a, edge.b, 0.5),
                                 heading_of(edge.b - edge.a), length(edge), true));
    for (const Ray& beam : beams)
        level.objects.add(
            light(fmt::format("l{}", level.objects.size()), beam.origin, heading_of(beam.direction)));
    return level;
}

MirrorScene mirror_scene(std::size_t count, Spread spread) {
    constexpr double half = scene_side / 2;
    Random random(static_cast<std::uint32_t>(count));
    MirrorScene scene;
    const double scale = spread == Spread::clustered ? 1.0 / 50 : 1;
    const auto add_mirror = [&](double size) {
        const Vec2 centre = scene_centre + random.point(size / 2 - half, half - size / 2) * scale;
        const Vec2 arm = direction_of(random.between(0, 360)) * (size / 2 * scale);
        scene.mirrors.push_back({centre - arm, centre + arm});
    };
    for (std::size_t i = 0; i < count; ++i) add_mirror(half / std::sqrt(static_cast<double>(count)));
    for (int i = 0; spread == Spread::mixed && i < 100; ++i) add_mirror(half);
    add_room(scene, {scene_centre + Vec2{-half, -half}, scene_centre + Vec2{half, -half},
                     scene_centre + Vec2{half, half}, scene_centre + Vec2{-half, half}});
    for (std::size_t i = 0; i < beam_count; ++i)
        scene.beams.push_back(
            {scene_centre + random.point(1 - half, half - 1) * scale, direction_of(random.between(0, 360))});
    return scene;
}

MirrorScene joint_room(Random& random) {
    std::vector<Vec2> corners(7);
    MirrorScene scene;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 way = direction_of(360 * (static_cast<double>(i) + random.between(0, 0.4)) / 7);
        corners[i] = scene_centre + way * random.between(300, 480);
    }
    add_room(scene, corners);
    for (std::size_t i = 0; i < beam_count; ++i) {
        const Vec2 from = scene_centre + random.point(-50, 50);
        scene.beams.push_back({from, normalized(corners[i % corners.size()] - from)});
    }
    return scene;
}

}  // namespace moonbeam::test
