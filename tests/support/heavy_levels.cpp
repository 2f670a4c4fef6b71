#include "tests/support/heavy_levels.hpp"

#include "core/geometry/angle.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

constexpr Vec2 heavy_level_size{960, 540};
constexpr Vec2 heavy_level_middle{480, 270};

double share_of(std::size_t part, std::size_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
}

// Its corners lie on the two circles in turn.
Object ring_of_points(std::string id, const Kind& kind, Vec2 position, std::size_t count, double radius,
                      double other_radius) {
    std::vector<Vec2> points;
    points.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
        points.push_back(direction_of(360 * share_of(i, count)) * (i % 2 == 0 ? radius : other_radius));
    return {std::move(id), kind, PathShape{std::move(points), true}, position};
}

// The light misses the house, so that the whole wait for a win is played.
Level with_dark_house(std::vector<Object> objects) {
    objects.push_back(light("lamp", {10, 270}));
    objects.push_back(house("home", {900, 50}));
    return level_of(objects, heavy_level_size);
}

Object fan_of_beams(std::string id, Vec2 position, std::size_t beams, double spread, double width) {
    Object fan = light(std::move(id), position);
    Light& kind = std::get<Light>(fan.kind);
    kind.beams = static_cast<std::int64_t>(beams);
    kind.spread = spread;
    kind.width = width;
    return fan;
}

}  // namespace

Level nested_glass(std::size_t discs) {
    std::vector<Object> objects{fan_of_beams("lamp", {10, 270}, 100, 0, 300), house("home", {900, 50})};
    for (std::size_t i = 0; i < discs; ++i) {
        const double depth = share_of(i, discs);
        objects.push_back(circle("glass" + std::to_string(i), Glass{.index = 1.001 + 0.4 * depth},
                                 heavy_level_middle, 250 * (1 - depth)));
    }
    return level_of(objects, heavy_level_size);
}

Level timed_solution(std::size_t moves) {
    Level level = corner_puzzle();
    for (std::size_t i = 0; i < moves; ++i) {
        const double angle = i + 1 == moves ? 225 : 10 + static_cast<double>(i % 20);
        level.solution.push_back({.object = "m", .angle = angle, .tick = static_cast<Tick>(i)});
    }
    return level;
}

Level many_sided_crate(std::size_t points) {
    Level level = with_dark_house({ring_of_points("crate", Crate{}, {400, 380}, points, 80, 80),
                                   ring_of_points("other", Crate{}, {500, 230}, points, 80, 80),
                                   wall("floor", {0, 500}, {960, 500})});
    level.gravity = {0, 500};
    return level;
}

Level convex_walls(std::size_t points) {
    return with_dark_house({ring_of_points("left", Wall{}, {380, 270}, points, 150, 150),
                            ring_of_points("right", Wall{}, {580, 300}, points, 150, 150)});
}

Level star_wall(std::size_t points) {
    return with_dark_house({ring_of_points("star", Wall{}, heavy_level_middle, points, 250, 50)});
}

Level spinning_chain(std::size_t points) {
    constexpr double waves = 10;
    std::vector<Vec2> wave;
    wave.reserve(points);
    for (std::size_t i = 0; i < points; ++i) {
        const double along = share_of(i, points);
        wave.push_back({400 * along - 200, 30 * direction_of(360 * waves * along).y});
    }
    const Object still{"chain", Wall{}, PathShape{std::move(wave), false}, heavy_level_middle};
    return with_dark_house({with_motion(still, {.spin = 30})});
}

Level fans_in_mirror_room(std::size_t beams) {
    constexpr std::size_t lights = 10;
    std::vector<Object> objects{
        chain("room", Mirror{true}, {{20, 20}, {870, 30}, {850, 520}, {30, 500}}, true),
        house("home", {920, 50})};
    for (std::size_t i = 0; i < lights; ++i) {
        objects.push_back(fan_of_beams("lamp" + std::to_string(i),
                                       lerp({100, 100}, {800, 450}, share_of(i, lights)), beams, 360, 0));
    }
    return level_of(objects, heavy_level_size);
}

}  // namespace moonbeam::test
