#include "tests/support/levels.hpp"

namespace moonbeam::test {

Object light(std::string id, Vec2 position, double angle, Color color) {
    return {std::move(id), Light{color}, PointShape{}, position, angle};
}

Object mirror(std::string id, Vec2 position, double angle, double length, bool two_sided) {
    return {std::move(id), Mirror{two_sided}, SegmentShape{length}, position, angle};
}

Object chain(std::string id, const Kind& kind, std::vector<Vec2> points, bool closed) {
    return {std::move(id), kind, PathShape{std::move(points), closed}};
}

Object box(std::string id, const Kind& kind, Vec2 position, Vec2 size, double angle) {
    return {std::move(id), kind, BoxShape{size}, position, angle};
}

Object wall(std::string id, Vec2 a, Vec2 b) {
    return chain(std::move(id), Wall{}, {a, b});
}

Object circle(std::string id, const Kind& kind, Vec2 position, double radius) {
    return {std::move(id), kind, CircleShape{radius, {}}, position};
}

Object arc(std::string id, const Kind& kind, Vec2 position, double radius, double middle, double sweep) {
    return {std::move(id), kind, CircleShape{radius, sweep}, position, middle};
}

Object with_motion(Object object, Motion motion) {
    object.motion = std::move(motion);
    return object;
}

Object house(std::string id, Vec2 position, double hold) {
    return box(std::move(id), House{hold, {}}, position, {60, 60});
}

Object with_rights(Object object, PlayerRights rights) {
    object.player = std::move(rights);
    return object;
}

Level level_of(const std::vector<Object>& objects, Vec2 size) {
    Level level;
    level.size = size;
    for (const Object& object : objects) level.objects.add(object);
    return level;
}

Level reversed(Level level) {
    const std::vector<ObjectList::Shared> objects = level.objects.shared();
    level.objects = ObjectList({objects.rbegin(), objects.rend()});
    return level;
}

Level corner_puzzle() {
    return level_of({light("moon", {100, 100}), with_rights(mirror("m", {400, 100}, 200), {.rotate = true}),
                     house("home", {400, 400})},
                    {960, 540});
}

Level random_level(Random& random, std::size_t count, bool on_grid) {
    const auto snapped = [&](double value, double step) {
        return on_grid ? std::round(value / step) * step : value;
    };
    const auto point = [&](double low, double high) {
        return Vec2{snapped(random.between(low, high), 20), snapped(random.between(low, high), 20)};
    };
    // Half of the levels are crowded into one corner, where the index must refine its cells.
    const double spread = random.below(2) == 0 ? 1000 : 160;
    std::vector<Object> objects;
    for (std::size_t i = 0; i < count; ++i) {
        const std::array<Kind, 6> kinds{Mirror{true}, Mirror{true}, Mirror{true}, Mirror{}, Wall{}, House{}};
        const double size = i % 17 == 0 ? 900 : spread / 10 + 24;
        const std::array<Shape, 4> shapes{
            SegmentShape{snapped(random.between(20, size), 40)}, SegmentShape{40}, BoxShape{point(10, 50)},
            PathShape{{point(-40, 40), point(-40, 40), point(-40, 40)}, random.below(2) == 0}};
        objects.push_back({"o" + std::to_string(i), kinds[random.below(kinds.size())],
                           shapes[random.below(shapes.size())], point(0, i % 5 == 0 ? 1000 : spread),
                           snapped(random.between(0, 360), 45)});
    }
    for (int i = 0; i < 12; ++i) {
        const Vec2 place = point(0, spread);  // Compilers differ in the order of a call's arguments.
        objects.push_back(light("light" + std::to_string(i), place, snapped(random.between(0, 360), 45)));
    }
    return level_of(objects);
}

Level large_level(std::size_t count) {
    Random random(10);
    const double side = 100 * std::sqrt(static_cast<double>(count));
    Level level = level_of({}, {side, side});
    for (std::size_t i = 0; i < count; ++i) {
        const std::string id = "o" + std::to_string(i);
        const Vec2 place = tidy(random.point(50, side - 50));
        const double angle = tidy(random.between(0, 360));
        if (i < 10) {
            level.objects.add(light(id, place, angle));
        } else if (i % 100 == 0) {
            level.objects.add(house(id, place));
        } else if (i % 20 == 0) {
            level.objects.add(box(id, Wall{}, place, {30, 20}, angle));
        } else {
            level.objects.add(mirror(id, place, angle, 50, true));
        }
    }
    return level;
}

Level random_optics(Random& random, std::size_t count, bool on_grid) {
    Level level = random_level(random, count, on_grid);
    const std::array<Kind, 4> kinds{Splitter{}, Filter{Color::yellow}, Glass{1.5, 0.1}, Checkpoint{}};
    for (std::size_t i = 0; i < count; ++i) {
        level.objects.edit(i, [&](Object& object) {
            const double radius = 20.0 * static_cast<double>(1 + random.below(3));
            if (i % 4 == 0)
                object.shape = CircleShape{radius, i % 8 == 0 ? std::nullopt : std::optional(radius * 4.5)};
            if (i % 3 == 0) object.kind = kinds[random.below(kinds.size())];
        });
    }
    return level;
}

std::vector<std::filesystem::path> shipped_level_files() {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(MOONBEAM_LEVELS)) {
        if (entry.path().extension() == ".json" && entry.path().filename() != "pack.json" &&
            entry.path().parent_path().filename() != "sandboxes" &&
            entry.path().parent_path().filename() != "showcase")
            files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

Object ball(std::string id, Vec2 position, double radius, Vec2 velocity, double restitution) {
    return circle(std::move(id), Ball{{velocity, {}, restitution}}, position, radius);
}

Level ball_gas(std::size_t count, double restitution) {
    constexpr double pitch = 19.8166;
    Random random(11);
    const auto across = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
    Level level = level_of({}, Vec2{pitch, pitch} * static_cast<double>(across));
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t row = i / across;
        const Vec2 place = Vec2{static_cast<double>(i % across), static_cast<double>(row)} * pitch +
                           random.point(5.5, pitch - 5.5);
        level.objects.add(ball("b" + std::to_string(i), place, 5, random.point(-125, 125), restitution));
    }
    return level;
}

}  // namespace moonbeam::test
