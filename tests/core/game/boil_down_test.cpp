#include "core/game/boil_down.hpp"

#include <doctest/doctest.h>

#include "tests/support/slow_hand.hpp"

namespace moonbeam::test {
namespace {

bool steps_win(const Level& level, const Steps& steps) {
    return play_out(level, moves_of(steps)).value_or(Outcome{}).won_at.has_value();
}

Steps boiled_play(const SlowHand& hand) {
    REQUIRE(hand.game().won_at());
    REQUIRE(hand.session.moves().size() > 100);
    const Level& level = hand.game().authored();
    Steps steps = steps_of(boiled_down(level, hand.session.moves()));
    CHECK(steps_win(level, steps));
    for (std::size_t i = 0; i < steps.size(); ++i) {
        CAPTURE(i);
        CHECK(steps[i].tick % 30 == 0);
        for (const Tick late : {-20, 20}) {
            Steps sloppy = steps;
            sloppy[i].tick = std::max<Tick>(0, sloppy[i].tick + late);
            CHECK(steps_win(level, sloppy));
        }
    }
    return steps;
}

// The beam comes straight down onto "mirror2", at (300, 340), and the switch is at (100, 420).
const double onto_the_switch = 180 + (90 + heading_of(Vec2{100, 420} - Vec2{300, 340})) / 2;

}  // namespace

TEST_CASE("moves are grouped into steps by their ticks") {
    const std::vector<Move> moves{{"b", {}, 1, {}, 50}, {"a", {}, 2, {}, 0}, {"c", {}, 3, {}, 50}};
    const Steps steps = steps_of(moves);
    REQUIRE(steps.size() == 2);
    CHECK(steps[1] == Step{50, {moves[0], moves[2]}});
    CHECK(moves_of(steps) == std::vector{moves[1], moves[0], moves[2]});
}

TEST_CASE("a beam that only swept over a latch boils down to a step that aims at its middle") {
    SlowHand hand(level_in_steps("latch"));
    hand.wait(2);
    hand.turn("mirror2", 280, 1.5);
    hand.turn("mirror1", 200, 1);
    hand.turn("mirror1", 225, 1);
    hand.turn("mirror2", 330, 1);
    hand.turn("mirror2", 45, 1);
    hand.wait(3);
    const Steps steps = boiled_play(hand);
    REQUIRE(steps.size() == 2);
    CHECK(steps[0].tick == 0);
    CHECK(steps[1].tick == 60);
    REQUIRE(moves_of(steps).size() == 2);
    CHECK(*steps[0].moves[0].angle == doctest::Approx(onto_the_switch).epsilon(0.001));
    CHECK(*steps[1].moves[0].angle == doctest::Approx(45).epsilon(0.002));
}

TEST_CASE("a win between clouds boils down to two steps, however many tries it took") {
    for (const double first_wait : {0.0, 2.5, 5.0}) {
        SlowHand hand(level_in_steps("cloud-and-linger"));
        hand.wait(first_wait);
        for (int tries = 0; tries < 9 && !hand.is_over(); ++tries) {
            hand.turn("mirror2", onto_the_switch, 1);
            hand.wait(0.5 + 0.7 * tries);
            hand.turn("mirror2", 45, 1);
            hand.wait(3);
        }
        CHECK(boiled_play(hand).size() == 2);
    }
}

TEST_CASE("boiling down aims beforehand all that can be") {
    SlowHand hand(level_in_steps("two-locks"));
    for (const auto& [id, angle] :
         std::initializer_list<std::pair<const char*, double>>{{"west-mirror", 141.63},
                                                               {"middle-mirror", 343.97},
                                                               {"west-mirror", 184.39},
                                                               {"west-mirror", 170.02},
                                                               {"east-mirror", 216.48},
                                                               {"middle-mirror", 0.53}}) {
        hand.turn(id, angle, 1);
        hand.wait(0.5);
    }
    hand.wait(3);
    const Steps steps = boiled_play(hand);
    REQUIRE(steps.size() == 4);
    CHECK(steps[0].moves.size() == 3);
    CHECK(moves_of(steps).size() == 6);
}

TEST_CASE("a win that needs no order boils down to the final places of the pieces that matter") {
    Level level = corner_puzzle();
    level.objects.add(with_rights(mirror("decoy", {80, 400}, 0), {.rotate = true}));
    const std::vector<Move> play{{"decoy", {}, 30, {}, 10}, {"m", {}, 100, {}, 20}, {"m", {}, 225, {}, 90}};
    CHECK(boiled_down(level, play) == std::vector<Move>{{"m", {}, 225}});

    const std::vector<Move> lost(play.begin(), play.end() - 1);
    CHECK(boiled_down(level, lost) == lost);
}

TEST_CASE("boiling down gives a win whenever its work runs out") {
    const Level level = level_in_steps("cloud-and-linger");
    for (std::size_t work = 1; work < 2'000'000; work *= 5)
        CHECK(steps_win(level, steps_of(boiled_down(level, level.solution, work))));
}

}  // namespace moonbeam::test
