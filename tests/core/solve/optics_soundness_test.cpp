#include <doctest/doctest.h>

#include "core/game/freedom.hpp"
#include "core/game/game.hpp"
#include "core/geometry/angle.hpp"
#include "core/io/level_file.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "tests/support/puzzles/proving.hpp"

// The boxes' verdicts on glass, curves and motion, against what only traces the light.
namespace moonbeam::test {
namespace {

Answer answer_by_boxes(const Level& level, const WantedWins& wanted = any_win()) {
    const Puzzle puzzle(level);
    return answer_of(*proof_by_boxes(puzzle, wanted), puzzle, usual_analysis_work);
}

// The light can only be aimed at `optic`, which sends it on towards the bottom of the level.
Level level_behind(const Object& optic) {
    Object moon = light("moon", {300, 150}, 0);
    moon.player = {.rotate = true, .range = Vec2{357, 3}};
    return level_of({moon, optic, box("home", House{0}, {500, 950}, {990, 40})});
}

TEST_CASE("a win through glass, off a curve or off a spinner is never proved away, however narrow its gap") {
    constexpr double floor = 400;
    const Object prism{
        "prism", Glass{1.5, 0.02}, PathShape{{{-40, -40}, {40, 40}, {-40, 40}}, true}, {450, 150}, 4};
    const std::array optics{prism, circle("ball", Glass{1.9}, {450, 222}, 80),
                            arc("hollow", Mirror{}, {400, 220}, 100, 315, 70),
                            circle("bulge", Mirror{}, {520, 80}, 100),
                            with_motion(mirror("spinner", {450, 150}, 200, 80, true), {.spin = 90})};
    Dice dice(1);
    for (const Object& optic : optics) {
        for (const double gap : {1.0, 1e-2, 1e-4}) {
            for (std::uint64_t i = 0; i < seeds(4); ++i) {
                Level level = level_behind(optic);
                Level aimed = posed_at(level, 17);
                aimed.objects.edit(0, [&](Object& moon) { moon.angle = dice.between(-1, 1); });
                const Leg last = trace_light(aimed).legs.back();
                REQUIRE(last.object == 2);
                const double place = x_at_height(last.path(), floor).value() - gap / 2;
                CAPTURE(optic.id);
                CAPTURE(gap);
                CAPTURE(place);
                level.objects.add(wall("west", {0, floor}, {place, floor}));
                Level shut = level;
                shut.objects.add(wall("east", {place, floor}, {1000, floor}));
                level.objects.add(wall("east", {place + gap, floor}, {1000, floor}));
                const Answer answer = answer_by_boxes(level);
                // The margin on a clock is wider than the narrowest gap, so that win may be missed.
                const bool may_be_missed = optic.motion.any() && gap < 1e-3;
                CHECK((answer == Answer::found || (answer == Answer::open && may_be_missed)));
                CHECK(answer_by_boxes(shut) == Answer::none);
            }
        }
    }
}

// The beam sweeps over a switch at one tick, and over a house behind its gate some ticks later.
Level swept_gate_level(double spin, Tick ticks_later) {
    constexpr Tick on_switch = 10;
    const Object moon = with_motion(light("moon", {100, 500}, -30), {.spin = spin});
    const auto on_beam = [&](Tick tick, double far) {
        return moon.position +
               direction_of(moon.angle + spin * static_cast<double>(tick) / ticks_per_second) * far;
    };
    return level_of({moon, circle("key", Switch{"a"}, on_beam(on_switch, 600), 3),
                     circle("door", Gate{"a"}, on_beam(on_switch + ticks_later, 500), 4),
                     circle("home", House{0}, on_beam(on_switch + ticks_later, 600), 3)});
}

TEST_CASE("a gate is still open one tick after a moving beam has left its switch, and no longer") {
    for (const double spin : {60.0, 77.0, 360.0}) {
        CAPTURE(spin);
        const Level in_time = swept_gate_level(spin, 1);
        REQUIRE(play_out(in_time, {})->won_at == 11);
        CHECK(prove(Puzzle(in_time), any_win(), 50'000) != Answer::none);
        CHECK(answer_by_boxes(swept_gate_level(spin, 4)) == Answer::none);
    }
}

Motion quick_motion(Dice& dice) {
    if (dice.chance(0.4)) return {.spin = dice.pick(std::array{-360.0, 180.0, 250.0})};
    Motion motion{{{dice.between(-150, 150), dice.between(-150, 150)}}, dice.between(150, 500)};
    if (dice.chance(0.4)) motion = {{{0, dice.pick(std::array{-120.0, 60.0})}}, 240};
    if (dice.chance(0.3)) motion.path.push_back({80, 0});
    motion.repeat =
        dice.pick(std::array{Repeat::back_and_forth, Repeat::back_and_forth, Repeat::loop, Repeat::once});
    return motion;
}

// A light with a few stops, among things that move.
Level restless_level(std::uint64_t seed) {
    Dice dice(seed);
    Object moon = light("moon", {100, 500}, 0);
    moon.player = {.step = 6, .range = Vec2{342, 18}};
    Object home = box("home", House{}, {700, dice.between(400, 600)}, {60, dice.between(40, 120)});
    if (dice.chance(0.4)) home.motion = quick_motion(dice);
    Level level = level_of({moon, home});
    for (std::size_t count = 1 + dice.below(2); count > 0; --count) {
        const std::string id = "mover" + std::to_string(count);
        const Vec2 place = dice.within({{350, 430}, {550, 570}});
        level.objects.add(with_motion(dice.chance(0.6) ? box(id, Wall{}, place, {20, dice.between(80, 220)})
                                                       : mirror(id, place, 90, 160, true),
                                      quick_motion(dice)));
    }
    if (dice.chance(0.3))
        level.objects.add(with_motion(box("eye", Checkpoint{}, {620, 500}, {10, 40}), quick_motion(dice)));
    if (dice.chance(0.2)) level.time_limit = 3;
    return level;
}

// The longest hold with which a player who may turn the light at every tick wins in the first few seconds.
Tick longest_steered_hold(const Level& level) {
    constexpr Tick ticks = 420;
    Tick longest = 0;
    for (Tick tick = 0, run = 0; tick < deadline_of(level).value_or(ticks); ++tick) {
        Level posed = posed_at(level, tick);
        bool is_lit = false;
        bool meets_goals = false;
        for (int angle = -18; angle <= 18 && !meets_goals; angle += 6) {
            posed.objects.edit(0, [&](Object& moon) { moon.angle = angle; });
            const Trace light = trace_light(posed);
            is_lit = is_lit || light.all_houses_lit();
            meets_goals = light.meets_goals();
        }
        run = is_lit ? run + 1 : 0;
        if (meets_goals) longest = std::max(longest, run);
    }
    return longest;
}

Level with_hold(Level level, Tick ticks) {
    level.objects.edit(
        1, [&](Object& home) { home.kind = House{static_cast<double>(ticks) / ticks_per_second}; });
    return level;
}

TEST_CASE("no hold that a player can fill by steering is proved too long, and one tick more often is") {
    std::size_t sharp = 0;
    const std::uint64_t levels = seeds(150);
    for (std::uint64_t seed = 0; seed < levels; ++seed) {
        const Level level = restless_level(seed);
        const Tick longest = longest_steered_hold(level);
        if (longest == 0) continue;
        if (answer_by_boxes(with_hold(level, longest)) == Answer::none)
            FAIL("seed ", seed, ": it can be won in\n", level_text(with_hold(level, longest)));
        sharp += answer_by_boxes(with_hold(level, longest + 1)) == Answer::none ? 1U : 0U;
    }
    MESSAGE(sharp, " holds were proved one tick too long");
    CHECK(sharp >= levels / 6);
}

}  // namespace
}  // namespace moonbeam::test
