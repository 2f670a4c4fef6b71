#include "tests/core/bodies/random_scenes.hpp"

#include "core/geometry/angle.hpp"
#include "core/level/pose.hpp"

namespace moonbeam::test {
namespace {

constexpr Vec2 room_middle{200, 200};
constexpr double room_radius = 150;

// The two extremes are as likely as all that lies between.
double random_mass(Random& random, double ratio) {
    const double share = random.between(0, 1);
    const std::array choices{1.0, ratio, 1 + (ratio - 1) * share * share * share * share, std::sqrt(ratio)};
    return choices[random.below(choices.size())];
}

double random_restitution(Random& random) {
    const std::array choices{0.0, 1.0, random.between(0, 1)};
    return choices[random.below(choices.size())];
}

// It fits in a circle of radius 20.
Object random_body(Random& random, const std::string& id, Vec2 place) {
    switch (random.below(5)) {
        case 0: return box(id, Crate{}, place, random.point(8, 28));
        case 1: return box(id, Crate{}, place, random.point(8, 28), random.between(0, 360));
        case 2:
            return chain(id, Crate{},
                         {place + Vec2{-14, 10}, place + Vec2{14, 10}, place + random.point(-14, -4)}, true);
        default: return ball(id, place, random.between(4, 20));
    }
}

std::vector<Vec2> corners_round_room(int count, double turn) {
    std::vector<Vec2> corners;
    corners.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i)
        corners.push_back(room_middle + direction_of(turn + 360.0 * i / count) * room_radius);
    return corners;
}

RoomScene empty_room(Random& random) {
    RoomScene scene{level_of({}, room_middle * 2), {}};
    ObjectList& objects = scene.level.objects;
    const double turn = random.below(2) == 0 ? 45 : random.between(0, 360);
    scene.corners = corners_round_room(3 + static_cast<int>(random.below(4)), turn);
    switch (random.below(5)) {
        case 0: objects.add(chain("room", Wall{}, scene.corners, true)); break;
        case 1:
            for (std::size_t i = 0; i < scene.corners.size(); ++i)
                objects.add(wall("side" + std::to_string(i), scene.corners[i],
                                 scene.corners[(i + 1) % scene.corners.size()]));
            break;
        case 2:
            scene.corners = corners_round_room(360, 0);
            objects.add(arc("half", Wall{}, room_middle, room_radius, turn, 180));
            objects.add(arc("other half", Wall{}, room_middle, room_radius, turn + 180, 180));
            break;
        case 3:
            scene.corners = corners_round_room(90, turn);
            objects.add(chain("room", Wall{}, scene.corners, true));
            break;
        default: scene.corners = {{0, 0}, {400, 0}, {400, 400}, {0, 400}};
    }
    return scene;
}

double reach_beyond(std::span<const Vec2> corners, const Convex& shape) {
    double furthest = -infinity;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 outward = left_of(normalized(corners[(i + 1) % corners.size()] - corners[i]));
        furthest = std::max(furthest, shadow_on(shape, outward, corners[i]).to);
    }
    return furthest;
}

}  // namespace

Object with_body(Object object, const BodyTraits& traits) {
    if (auto* round = std::get_if<Ball>(&object.kind)) static_cast<BodyTraits&>(*round) = traits;
    if (auto* crate = std::get_if<Crate>(&object.kind)) static_cast<BodyTraits&>(*crate) = traits;
    return object;
}

RoomScene random_room(Random& random, double mass_ratio) {
    RoomScene scene = empty_room(random);
    const std::array gravities{Vec2{}, Vec2{0, 500}, Vec2{0, 900}, random.point(-700, 700)};
    scene.level.gravity = gravities[random.below(gravities.size())];
    const std::array speeds{0.0, 100.0, 1000.0};
    const double speed = speeds[random.below(speeds.size())];
    const bool alike = random.below(2) == 0;
    const double shared_restitution = random_restitution(random);
    constexpr double pitch = 41;
    for (int cell = 0; cell < 25; ++cell) {
        const int row = cell / 5;
        const Vec2 place = room_middle + Vec2{cell % 5 - 2.0, row - 2.0} * pitch;
        if (random.below(2) == 0 || reach_beyond(scene.corners, as_convex({place, 20})) > 0) continue;
        const Object body = random_body(random, "body" + std::to_string(cell), place);
        scene.level.objects.add(with_body(body, {random.point(-speed, speed), random_mass(random, mass_ratio),
                                                 alike ? shared_restitution : random_restitution(random)}));
    }
    return scene;
}

Level random_stack(Random& random, double mass_ratio) {
    Level level = level_of({}, {400, 400});
    level.gravity = {0, random.between(100, 1000)};
    const double restitution = random_restitution(random);
    double top = level.size.y;
    for (std::size_t left = 2 + random.below(6); left > 0; --left) {
        const std::string id = "body" + std::to_string(random.below(10)) + std::to_string(left);
        const double half = random.between(5, 20);
        const Vec2 place{200, top - half};
        const Object body =
            random.below(2) == 0 ? ball(id, place, half) : box(id, Crate{}, place, {40, 2 * half});
        level.objects.add(with_body(body, {{}, random_mass(random, mass_ratio), restitution}));
        top -= 2 * half;
    }
    return level;
}

void add_crushers(Random& random, Level& level) {
    const auto bar = [&](const std::string& id, const Kind& kind) {
        return Object{id, kind, SegmentShape{random.between(60, 500)}, random.point(100, 300),
                      random.between(0, 360)};
    };
    const auto stroke = [&] {
        const Vec2 way = direction_of(random.between(0, 360)) * random.between(100, 300);
        return Motion{
            {way}, random.between(30, 900), random.below(2) == 0 ? Repeat::once : Repeat::back_and_forth};
    };
    if (random.below(2) == 0) level.objects.add(with_motion(bar("piston", Wall{}), stroke()));
    if (random.below(3) == 0)
        level.objects.add(with_motion(box("ram", Wall{}, room_middle, random.point(20, 200)), stroke()));
    if (random.below(3) == 0)
        level.objects.add(
            with_motion(circle("roller", Wall{}, room_middle, random.between(10, 90)), stroke()));
    if (random.below(2) == 0)
        level.objects.add(with_motion(bar("paddle", Wall{}), {.spin = random.between(-400, 400)}));
    Gate gate;
    gate.channel = "gate";
    level.objects.add(bar("gate", gate));
    level.objects.add(with_rights(bar("piece", Mirror{}), {.move = true}));
}

double furthest_beyond_room(Random& random, const RoomScene& scene, Tick ticks) {
    Level level = scene.level;
    Bodies bodies(level);
    Signals worked;
    double furthest = 0;
    for (Tick tick = 0; tick < ticks; ++tick) {
        if (tick % 20 == 0) worked = random.below(2) == 0 ? Signals{} : Signals{{"gate"}, {"gate"}};
        const std::size_t last = level.objects.size() - 1;
        if (tick % 30 == 0 && level.objects[last].id == "piece")
            level.objects.edit(last, [&](Object& piece) { piece.position = random.point(50, 350); });
        bodies.set_scenery(posed_at(level, tick, worked), posed_at(level, tick + 1, worked));
        bodies.step();
        for (const Body& body : bodies.all())
            furthest =
                std::max(furthest, reach_beyond(scene.corners, body.shape_at(body.position)) / body.size);
    }
    return furthest;
}

EnergyGain greatest_gain(Bodies& bodies, Vec2 gravity, Tick ticks) {
    const double start = bodies.energy();
    double weight = 0;
    for (const Body& body : bodies.all()) weight += body.mass * length(gravity);
    const double unit = weight > 0 ? weight : std::max(start, 1.0);
    double lowest = start;
    EnergyGain gain;
    for (Tick tick = 0; tick < ticks; ++tick) {
        bodies.step();
        lowest = std::min(lowest, bodies.energy());
        gain.over_start = std::max(gain.over_start, (bodies.energy() - start) / unit);
        gain.over_lowest = std::max(gain.over_lowest, (bodies.energy() - lowest) / unit);
    }
    return gain;
}

}  // namespace moonbeam::test
