#include <doctest/doctest.h>

#include <map>

#include "tests/core/light/beams.hpp"

namespace moonbeam::test {
namespace {

const TraceLimits short_beams{.bounces_per_light = 40};

using NamedLegs = std::map<std::string, std::vector<std::tuple<Vec2, Event, std::string>>>;

NamedLegs by_name(const Level& level) {
    NamedLegs named;
    const Trace trace = trace_light(level, short_beams);
    for (const Beam& beam : trace.beams) {
        for (const Leg& leg : trace.legs_of(beam)) {
            named[level.objects[beam.light].id].emplace_back(leg.to, leg.event,
                                                             leg.object ? level.objects[*leg.object].id : "");
        }
    }
    return named;
}

}  // namespace

TEST_CASE("the index gives the same bits as brute force") {
    Random random(6);
    for (int round = 0; round < 200; ++round) {
        CAPTURE(round);
        const Level level =
            (round % 3 == 0 ? random_optics : random_level)(random, 1 + random.below(400), round % 2 == 0);
        const std::vector<Leg> expected = trace_light(Scene(level, Indexing::none), short_beams).legs;
        for (const Indexing indexing : {Indexing::grid, Indexing::portable_grid})
            REQUIRE(trace_light(Scene(level, indexing), short_beams).legs == expected);
    }
}

TEST_CASE("a scene large enough to be sorted by place gives the same bits as brute force") {
    const Level level = large_level(5000);
    const Trace trace = trace_light(level);
    CHECK(trace.legs.size() > 50);
    CHECK(trace.legs == trace_light(Scene(level, Indexing::none)).legs);
}

TEST_CASE("no leg crosses a surface by the exact segment test") {
    Random random(7);
    for (int round = 0; round < 40; ++round) {
        const Level level = random_level(random, 60, round % 2 == 0);
        std::vector<Surface> surfaces;
        Scene(level).visit_all([&](const Surface& surface) { surfaces.push_back(surface); });
        for (const Leg& leg : trace_light(level, short_beams).legs) {
            const Segment path{leg.from, leg.to};
            REQUIRE(std::ranges::none_of(surfaces, [&](const Surface& surface) {
                const Segment& edge = surface.segment;
                const bool grazes = touches(edge, leg.from) || touches(edge, leg.to) ||
                                    (touches(path, edge.a) && touches(path, edge.b));
                return !grazes && intersect(path, edge).point;
            }));
        }
    }
}

TEST_CASE("shuffling the objects changes nothing") {
    Random random(8);
    for (int round = 0; round < 100; ++round) {
        const Level level = (round % 3 == 0 ? random_optics : random_level)(random, 150, round % 4 != 0);
        std::vector<ObjectList::Shared> objects = level.objects.shared();
        for (std::size_t i = objects.size(); i > 1; --i) std::swap(objects[i - 1], objects[random.below(i)]);
        Level shuffled = level;
        shuffled.objects = ObjectList(objects);
        REQUIRE(by_name(level) == by_name(shuffled));
    }
}

TEST_CASE("an updated scene gives the same light as a fresh one") {
    Random random(9);
    Level level = random_level(random, 300, true);
    const Level spares = random_level(random, 300, true);
    Scene scene(level);
    for (std::size_t round = 0; round < 200; ++round) {
        Object spare = spares.objects[random.below(spares.objects.size())];
        spare.id = "new" + std::to_string(round);
        const std::size_t index = random.below(level.objects.size());
        if (round % 40 == 39) {
            level.objects.remove_if(
                [doomed = level.objects[index].id](const Object& object) { return object.id == doomed; });
        } else if (round % 5 == 0) {
            level.objects.add(spare);
        } else {
            level.objects.set(index, spare);
        }
        scene.update(level);
        REQUIRE(trace_light(scene, short_beams).legs == trace_light(level, short_beams).legs);
    }
}

TEST_CASE("threads give the same light whether or not the shared budget runs out") {
    Random random(12);
    Level level = random_optics(random, 300, false);
    for (int i = 0; i < 150; ++i)
        level.objects.add(light("more" + std::to_string(i), random.point(0, 1000), 7.0 * i));
    for (const std::size_t total : {2000U, 1'000'000U}) {
        const Trace one = trace_light(level, {.bounces_per_light = 60, .total_bounces = total, .threads = 1});
        const Trace four =
            trace_light(level, {.bounces_per_light = 60, .total_bounces = total, .threads = 4});
        CHECK(one.cut_short == (total == 2000));
        CHECK(one.legs == four.legs);
        CHECK(std::ranges::equal(one.beams, four.beams, [](const Beam& a, const Beam& b) {
            return a.first_leg == b.first_leg && a.parent == b.parent;
        }));
    }
}

}  // namespace moonbeam::test
