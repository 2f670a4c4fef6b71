#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "tests/core/light/beams.hpp"

namespace moonbeam::test {
namespace {

constexpr double degree = std::numbers::pi / 180;

// The glass fills the level below y = 500.
Object pool(Glass glass) {
    return box("g", glass, {500, 750}, {2000, 500});
}

TEST_CASE("glass bends a beam by Snell's law and a slab gives its heading back") {
    for (const double incidence : {0.0, 10.0, 45.0, 60.0}) {
        for (const double index : {1.33, 1.5, 2.4}) {
            const std::vector<Leg> path = legs(
                {light("l", {100, 400}, 90 - incidence), box("g", Glass{index}, {500, 520}, {1000, 40})});
            REQUIRE(path.size() == 3);
            CHECK(path[0].event == Event::refract);
            CHECK(path[1].direction.x ==
                  doctest::Approx(std::sin(incidence * degree) / index).epsilon(1e-12));
            CHECK(near(path[2].direction, path[0].direction, 1e-12));
        }
    }
}

TEST_CASE("light cannot leave glass past the critical angle") {
    const double critical = std::asin(1 / 1.5) / degree;
    CHECK(legs({light("l", {100, 600}, 270 + critical - 1e-6), pool({})}).front().event == Event::refract);
    CHECK(legs({light("l", {100, 600}, 270 + critical + 1e-6), pool({})}).front().event == Event::reflect);
}

TEST_CASE("glass against glass refracts from one index to the other") {
    const std::vector<Leg> path =
        legs({light("l", {100, 400}, 60), box("upper", Glass{1.2}, {500, 250}, {2000, 500}), pool({1.8})});
    CHECK(path.at(1).direction.x == doctest::Approx(0.5 * 1.2 / 1.8).epsilon(1e-12));
}

TEST_CASE("dispersion fans white into three colours with an index each") {
    const std::vector<Leg> path = legs({light("l", {100, 400}, 60), pool({1.5, 0.1})});
    REQUIRE(path.size() == 4);
    for (const auto& [color, index] : {std::pair{Color::red, 1.4}, {Color::green, 1.5}, {Color::blue, 1.6}}) {
        const auto leg = std::ranges::find(path, color, &Leg::color);
        REQUIRE(leg != path.end());
        CHECK(leg->direction.x == doctest::Approx(0.5 / index).epsilon(1e-12));
    }
}

TEST_CASE("the chords in a round mirror are equal") {
    const Trace trace =
        trace_light(level_of({light("l", {500, 623}), circle("m", Mirror{true}, {500, 500}, 300)}),
                    {.bounces_per_light = 1000});
    REQUIRE(trace.legs.size() == 1001);
    for (const Leg& leg : std::span(trace.legs).subspan(1))
        REQUIRE(distance(leg.from, leg.to) ==
                doctest::Approx(2 * std::sqrt(300.0 * 300 - 123 * 123)).epsilon(1e-10));
}

TEST_CASE("a hollow arc gathers light near half its radius and its back absorbs") {
    const Object dish = arc("m", Mirror{}, {500, 500}, 400, 0, 90);
    for (const double height : {0.01, 20.0, 150.0}) {
        const Leg back = legs({light("l", {100, 500 + height}), dish}).at(1);
        const double crossing = back.from.x - back.direction.x * (back.from.y - 500) / back.direction.y;
        CHECK(crossing - 500 == doctest::Approx(400 / (2 * std::cos(std::asin(height / 400)))).epsilon(1e-9));
    }
    CHECK(story({light("l", {990, 500}, 180), dish}) == "absorb m");
}

TEST_CASE("a splitter sends light both ways and a filter passes what it shares") {
    const Object splitter{"s", Splitter{}, SegmentShape{}, {300, 100}, 45};
    const Object filter{"f", Filter{Color::cyan}, SegmentShape{}, {300, 200}};
    const auto lit = [&](Color shone) {
        const Trace trace = trace_light(level_of({light("l", {100, 100}, 0, shone), splitter, filter,
                                                  house("on", {600, 100}), house("down", {300, 600})}));
        return std::pair(trace.houses[0].received, trace.houses[1].received);
    };
    CHECK(lit(Color::yellow) == std::pair(Color::yellow, Color::green));
    CHECK(lit(Color::red) == std::pair(Color::red, Color::none));
}

TEST_CASE("a ring of splitters ends and a hall of them meets the limit") {
    std::vector<Object> ring{light("l", {100, 100})};
    for (const Vec2 corner : {Vec2{300, 100}, {600, 100}, {600, 400}, {300, 400}})
        ring.push_back({"s" + std::to_string(ring.size()), Splitter{}, SegmentShape{}, corner,
                        ring.size() % 2 == 0 ? 45.0 : 135.0});
    const std::vector<Leg> round = legs(ring);
    CHECK(round.size() < 20);
    CHECK(std::ranges::count(round, Event::loop, &Leg::event) == 1);
    const std::vector<Leg> hall =
        legs({light("l", {500, 500}, 31.7), box("room", Mirror{true}, {500, 500}, {700, 500}),
              circle("s", Splitter{}, {600, 450}, 90)});
    CHECK(hall.size() <= 20'001);
    CHECK(std::ranges::count(hall, Event::limit, &Leg::event) > 0);
}

TEST_CASE("a light shines a fan or a band") {
    const std::vector<Leg> fan = legs({{"l", Light{Color::white, 3, 90}, PointShape{}, {500, 500}}});
    REQUIRE(fan.size() == 3);
    CHECK(near(fan[0].to, {1000, 0}));
    CHECK(near(fan[2].to, {1000, 1000}));
    const std::vector<Leg> band = legs({{"l", Light{Color::white, 2, 0, 40}, PointShape{}, {500, 500}}});
    CHECK(band.at(0).to == Vec2{1000, 480});
    CHECK(band.at(1).to == Vec2{1000, 520});
}

}  // namespace
}  // namespace moonbeam::test
