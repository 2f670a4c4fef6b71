#include <doctest/doctest.h>

#include "core/light/cast.hpp"
#include "tests/core/light/beams.hpp"

namespace moonbeam::test {

TEST_CASE("rule 1: a beam runs to the nearest surface or the edge") {
    CHECK(legs({light("l", {100, 100})}).back().to == Vec2{1000, 100});
    CHECK(story({light("l", {100, 100})}) == "edge");
    CHECK(story({light("l", {100, 100}), house("h", {500, 100}), wall("w", {600, 0}, {600, 200})}) ==
          "absorb h");
    CHECK(story({light("l", {0, 20}), wall("w", {10, 19}, {10, 29}),
                 chain("m", Mirror{true}, {{10.5, 15}, {10.5, 25}})}) == "absorb w");
}

TEST_CASE("rule 2: a mirror turns a beam to twice its angle less the heading") {
    const auto heading_after = [](double beam, double angle) {
        const Vec2 centre{500, 500};
        return legs({light("l", centre - direction_of(beam) * 100, beam),
                     mirror("m", centre, angle, 80, true)})
            .front()
            .heading_out()
            .value_or(-1);
    };
    CHECK(heading_after(10, 400) == doctest::Approx(70).epsilon(1e-13));
    CHECK(heading_after(350, -45) == doctest::Approx(280).epsilon(1e-13));
    CHECK(heading_after(90, 225) == 0);
    const Leg hit = legs({light("l", {100, 100}), mirror("m", {400, 100}, 225)}).front();
    CHECK(near(hit.normal, normalized({-1, 1})));
    CHECK(hit.incidence() == doctest::Approx(45));
}

TEST_CASE("rule 2: only the front reflects and a closed shape's front is its outside") {
    CHECK(story({light("l", {500, 100}, 90), mirror("m", {500, 500}, 0)}) == "reflect m, edge");
    CHECK(story({light("l", {500, 900}, 270), mirror("m", {500, 500}, 0)}) == "absorb m");
    CHECK(story({light("l", {500, 100}, 90), chain("m", Mirror{}, {{600, 500}, {400, 500}})}) == "absorb m");
    std::vector<Vec2> corners{{400, 400}, {600, 400}, {500, 600}};
    for (int winding = 0; winding < 2; ++winding) {
        CHECK(story({light("l", {500, 100}, 90), chain("m", Mirror{}, corners, true)}) == "reflect m, edge");
        CHECK(story({light("l", {500, 450}, 270), chain("m", Mirror{}, corners, true)}) == "absorb m");
        std::ranges::reverse(corners);
    }
}

TEST_CASE("rule 3: touching an end hits and running along does not") {
    CHECK(story({light("l", {0, 100}), wall("w", {300, 100 + 9e-7}, {300, 200})}) == "absorb w");
    CHECK(story({light("l", {0, 100}), wall("w", {300, 100 + 2e-6}, {300, 200})}) == "edge");
    CHECK(story({light("l", {0, 100}), wall("w", {300, 100}, {400, 100})}) == "edge");
    CHECK(story({light("l", {0, 100}), chain("m", Mirror{true}, {{300, 100}, {400, 200}})}) ==
          "reflect m, edge");
    CHECK(story({light_aimed({8, 4}, {13, 15}), wall("w", {0, 0}, {10, 10})}) == "edge");
}

TEST_CASE("rule 4: a joint ends the beam") {
    const Object beam = light("l", {0, 100});
    const Object upper = chain("a", Mirror{true}, {{300, 100}, {350, 50}});
    CHECK(story({beam, upper, chain("b", Mirror{true}, {{300, 100}, {350, 190}})}) == "corner a");
    CHECK(story({beam, upper, wall("b", {300, 100}, {300, 190})}) == "corner a");
    CHECK(story({beam, upper, chain("b", Mirror{true}, {{300, 100}, {200, 200}})}) == "reflect a, edge");
    CHECK(story({beam, wall("a", {300, 100}, {350, 50}), wall("b", {300, 100}, {300, 190})}) == "absorb a");
    CHECK(story({beam, chain("m", Mirror{true}, {{1000, 100}, {900, 0}})}) == "corner m");
    CHECK(story({light("l", {0, 0}, 45)}) == "edge");
}

TEST_CASE("rule 4: light does not leak where two walls meet") {
    const Vec2 joint{14.3, 119.6};
    const std::vector<Leg> path = legs(
        {light_aimed({365.5, 39.2}, joint), wall("a", joint, {392.1, 382.6}), wall("b", joint, {7.4, 75.6})});
    REQUIRE(path.size() == 1);
    CHECK(path[0].event == Event::absorb);
    CHECK(near(path[0].to, joint));
}

TEST_CASE("rule 5: surfaces on each other have an order") {
    const Object beam = light("l", {500, 100}, 90);
    const Object ground = wall("w", {0, 470}, {1000, 470});
    CHECK(story({beam, ground, mirror("z", {500, 470}, 0)}) == "reflect z, edge");
    CHECK(story({beam, ground, mirror("z", {500, 470 + 5e-7}, 0)}) == "reflect z, edge");
    CHECK(story({beam, ground, mirror("z", {500, 470}, 180)}) == "absorb w");
    CHECK(story({beam, ground, mirror("a", {500, 470}, 180)}) == "absorb a");
    CHECK(story({beam, ground, house("a", {500, 500})}) == "absorb w");
    CHECK(story({beam, mirror("m", {500, 1000}, 0)}) == "reflect m, edge");
    CHECK(story({beam, house("h", {500, 1030})}) == "edge");
    CHECK(trace_light(level_of({light("l", {100, 100}, 45), house("h", {500, 500})})).all_houses_lit());
    CHECK(story({light("l", {0, 530}), wall("floor", {0, 530}, {1000, 530}), house("h", {500, 500})}) ==
          "absorb h");
}

TEST_CASE("rule 6: lights block nothing and can be mounted") {
    CHECK(story_of(level_of({light("a", {100, 100}), light("b", {200, 100}, 90),
                             wall("w", {300, 0}, {300, 200})})) == "absorb w");
    CHECK(story({light("l", {300 - 5e-7, 100}), wall("w", {300, 0}, {300, 200})}) == "edge");
    CHECK(legs({light("l", {0, 100}, 180)}).back().to == Vec2{0, 100});
    CHECK(legs({light("l", {100, 0})}).back().to == Vec2{1000, 0});
    CHECK(legs({light("l", {-50, 100})}).empty());
}

TEST_CASE("rule 7: a beam square between facing mirrors is a loop") {
    for (const double turn : {0.0, 33.3}) {
        const Vec2 centre{500, 500};
        const Vec2 across = direction_of(turn) * 100;
        CHECK(story({light("l", centre, turn), mirror("a", centre + across, turn - 90),
                     mirror("b", centre - across, turn + 90)}) == "reflect a, reflect b, loop a");
    }
}

TEST_CASE("rule 7: running out of bounces or work is a limit") {
    Level room = level_of({light("l", {500, 500}, 31.7), box("room", Mirror{true}, {500, 500}, {700, 500})});
    CHECK(story_of(room, {.bounces_per_light = 1}) == "reflect room, limit room");
    CHECK(trace_light(room).legs.size() == 10'001);
    CHECK(trace_light(room, {.total_tests = 100}).legs.back().event == Event::limit);

    for (int i = 0; i < 9; ++i) room.objects.add(light("more" + std::to_string(i), {500, 500}, 10.3 + i));
    const Trace crowded = trace_light(room, {.total_bounces = 1000});
    CHECK(crowded.legs.size() == 1000 + 10);
    for (const Beam& beam : crowded.beams) CHECK(beam.leg_count > 50);
}

TEST_CASE("a wedge of mirrors counts the digits of pi") {
    for (const auto& [k, bounces] : {std::pair{10.0, 31}, {100.0, 314}}) {
        const Vec2 apex{50, 50};
        const Level level = level_of({light("l", apex + Vec2{900, 100 / k}, 180),
                                      chain("a", Mirror{true}, {apex, apex + Vec2{1000, 0}}),
                                      chain("b", Mirror{true}, {apex, apex + Vec2{1000, 1000 / k}})},
                                     {1200, 400});
        const Trace trace = trace_light(level);
        CHECK(std::ranges::count(trace.legs, Event::reflect, &Leg::event) == bounces);
        CHECK(trace.legs.back().event == Event::edge);
    }
}

TEST_CASE("a reflection starts exactly at its hit and never hits the same mirror again") {
    Random random(3);
    for (int i = 0; i < 2000; ++i) {
        const Vec2 centre = random.point(300, 700);
        const std::vector<Leg> path = legs({light_aimed(random.point(0, 1000), centre),
                                            mirror("m", centre, random.between(0, 360), 80, true)});
        REQUIRE(path.size() == 2);
        REQUIRE(path[1].from == path[0].to);
        REQUIRE(path[1].event == Event::edge);
    }
}

TEST_CASE("a coloured house wants exactly the sum of its colours") {
    const auto lit = [](Color second) {
        return trace_light(
                   level_of({light("a", {100, 500}, 0, Color::red), light("b", {900, 500}, 180, second),
                             box("h", House{2, Color::yellow}, {500, 500}, {60, 60})}))
            .all_houses_lit();
    };
    CHECK(lit(Color::green));
    CHECK_FALSE(lit(Color::red));
    CHECK_FALSE(lit(Color::white));
}

TEST_CASE("the debugger lists why each tested surface lost") {
    const Level level =
        level_of({light("l", {100, 100}), wall("behind", {50, 0}, {50, 200}),
                  wall("aside", {200, 150}, {200, 200}), wall("along", {150, 100}, {180, 100}),
                  wall("under", {300, 0}, {300, 200}), mirror("hit", {300, 100}, 270),
                  wall("beyond", {400, 0}, {400, 200}), wall("mount", {100, 0}, {100, 200})});
    const Scene scene(level, Indexing::none);
    std::vector<Verdict> verdicts;
    for (const Candidate& candidate : candidates_of(scene, trace_light(scene).legs.front()))
        verdicts.push_back(candidate.verdict);
    using enum Verdict;
    CHECK(verdicts == std::vector{behind, to_one_side, runs_along, outranked, hit, further, touches_start});
}

}  // namespace moonbeam::test
