#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/solve/prove/roaming/case_judge.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "tests/support/puzzles/feature_levels.hpp"
#include "tests/support/puzzles/plain_judge.hpp"
#include "tests/support/puzzles/planted_puzzles.hpp"
#include "tests/support/puzzles/proving.hpp"
#include "tests/support/puzzles/small_puzzles.hpp"

// The proof for pieces that go anywhere.
namespace moonbeam::test {
namespace {

constexpr PlayerRights from_the_tray{.rotate = true, .tray = true};

// The level without its goals and gates, and with a few pieces that go anywhere.
Level with_roamers(const Level& drawn, Dice& dice) {
    Level level = level_of({}, drawn.size);
    for (Object object : drawn.objects) {
        if (object.facts().goal != GoalRole::none || object.is<Gate>()) continue;
        object.must_be_passed = false;
        object.motion = {};
        if (object.body() == nullptr && !is_roamer(object) && !object.is<Glass>()) level.objects.add(object);
    }
    for (std::size_t count = 1 + dice.below(3); count > 0; --count) {
        Object piece = with_rights(
            mirror("roamer" + std::to_string(count), {}, 0, dice.between(10, 70), dice.chance(0.3)),
            from_the_tray);
        if (dice.chance(0.15)) piece.kind = Splitter{};
        if (dice.chance(0.1)) piece.kind = Filter{Color::yellow};
        level.objects.add(piece);
    }
    return level;
}

// Puts each roamer into the light, often where rules meet: on a wall, by its very end, or facing the last
// one.
Arrangement arrangement_in_the_light(Trial& trial, Dice& dice) {
    const Puzzle& puzzle = trial.puzzle();
    Arrangement arrangement = puzzle.start();
    for (std::size_t piece = 0; piece < arrangement.poses.size(); ++piece) {
        const bool roams = is_roamer(puzzle.authored(piece));
        const std::vector<Leg> legs = trial.light_of(arrangement).legs;
        for (int tries = 0; tries < 20 && !legs.empty(); ++tries) {
            Arrangement next = arrangement;
            Pose& pose = next.poses[piece];
            pose.on_board = true;
            for (const Freedom& freedom : puzzle.freedoms_of(piece)) {
                if (dice.chance(0.7)) pose = puzzle.with_value(freedom, pose, dice.between(freedom.span));
            }
            const Leg& leg = dice.chance(0.7) ? legs.back() : dice.pick(legs);
            double share = dice.chance(0.5) ? dice.between(0, 1) : dice.mostly_low({0, 0.3});
            if (roams && dice.chance(0.5))
                pose.angle =
                    heading_of(leg.direction) - 90 + dice.mostly_low({0, 40}) * (dice.chance(0.5) ? 1 : -1);
            if (roams && dice.chance(0.15)) pose.angle = 45 * static_cast<double>(dice.below(8));
            if (roams && dice.chance(0.2) && leg.object) {
                share =
                    1 + dice.between(-1, 1) * touch_distance / 2 / std::max(1.0, distance(leg.from, leg.to));
                pose.angle = heading_of(leg.normal) + 90;
            }
            const double offset =
                puzzle.pieces()[piece].reach * std::clamp(dice.between(-1.2, 1.2), -1.0, 1.0);
            if (roams) pose.position = lerp(leg.from, leg.to, share) + direction_of(pose.angle) * offset;
            if (roams) pose.angle = wrap_degrees(pose.angle);
            trial.arrange(next);
            if (!trial.is_legal(piece)) continue;
            arrangement = next;
            break;
        }
    }
    return arrangement;
}

// The legs of one beam that lights the house, from its light on.
std::vector<Leg> legs_to(const Trace& trace, ObjectIndex house, ObjectIndex& light) {
    std::vector<Leg> legs;
    for (std::size_t beam = 0; beam < trace.beams.size() && legs.empty(); ++beam) {
        const Leg& last = trace.legs_of(trace.beams[beam]).back();
        if (last.object != house || last.event != Event::absorb) continue;
        light = trace.beams[beam].light;
        for (std::optional part = beam; part; part = trace.beams[*part].parent)
            legs.insert(legs.begin(), trace.legs_of(trace.beams[*part]).begin(),
                        trace.legs_of(trace.beams[*part]).end());
    }
    return legs;
}

/// Cuts up the cases that hold one real win, and sees whether the judge keeps one of them.
class Descent {
public:
    Descent(const Puzzle& puzzle, const RoamingSetting& setting, const Arrangement& win,
            const std::vector<Leg>& legs)
        : puzzle_(puzzle), win_(win), boxes_(puzzle), judge_(puzzle, setting, boxes_) {
        for (const Leg& leg : legs) {
            const std::optional<std::size_t> piece = puzzle.piece_of(leg.object);
            if (!piece || !is_roamer(puzzle.authored(*piece))) continue;
            meets_one_again_ = meets_one_again_ || std::ranges::count(roamers_, *piece, &Roamer::piece) > 0;
            if (std::ranges::count(roamers_, *piece, &Roamer::piece) > 0) continue;
            roamers_.push_back({*piece});
            first_meetings_.push_back(leg.to);
        }
    }

    bool meets_one_again() const { return meets_one_again_; }
    bool keeps_the_win(const WatchedHouse& house) {
        return std::ranges::any_of(boxes_.covering(any_win()).value(), [&](const PoseBox& box) {
            return keeps_the_win({box, roamers_}, house, under_sanitizer ? 20 : 90);
        });
    }

private:
    bool keeps_the_win(RoamingCase open, const WatchedHouse& house, int cuts_left) {
        if (!holds_the_win(open)) return false;
        const CaseJudge::Judgement judgement = judge_.judge(open, {&house, 1});
        constexpr std::size_t most_work = 1500;
        work_ += judge_.take_work();
        return judgement.may_win && (cuts_left == 0 || work_ > most_work || judgement.parts.empty() ||
                                     std::ranges::any_of(judgement.parts, [&](const RoamingCase& part) {
                                         return keeps_the_win(part, house, cuts_left - 1);
                                     }));
    }

    bool holds_the_win(const RoamingCase& open) const {
        constexpr double rounding = 1e-9;
        for (std::size_t piece = 0; piece < win_.poses.size(); ++piece) {
            const PoseRange& range = open.box.pieces[piece];
            const Pose& pose = win_.poses[piece];
            const Pose& start = puzzle_.start().poses[piece];
            if (boxes_.is_on_board(piece, range) != pose.on_board ||
                (range.keeps_place && pose.position != start.position) ||
                (range.keeps_angle && pose.angle != start.angle))
                return false;
            for (std::size_t i = 0; i < puzzle_.freedoms_of(piece).size(); ++i) {
                const Freedom& freedom = puzzle_.freedoms_of(piece)[i];
                const double value = puzzle_.value_of(freedom, pose);
                if (!(freedom.way == Freedom::Way::angle ? range.keeps_angle : range.keeps_place) &&
                    (value < range.values[i].from - rounding || value > range.values[i].to + rounding))
                    return false;
            }
        }
        for (std::size_t i = 0; i < open.anchors.size(); ++i) {
            const Pose& pose = win_.poses[roamers_[i].piece];
            const double ahead = puzzle_.pieces()[roamers_[i].piece].reach +
                                 dot(pose.position - first_meetings_[i], direction_of(pose.angle));
            const Anchor& anchor = open.anchors[i];
            if (ahead < anchor.ahead.from - touch_distance || ahead > anchor.ahead.to + touch_distance ||
                !may_overlap(anchor.place.region,
                             region_round({first_meetings_[i], first_meetings_[i]}, rounding)))
                return false;
        }
        return true;
    }

    const Puzzle& puzzle_;
    const Arrangement& win_;
    PoseBoxes boxes_;
    CaseJudge judge_;
    std::vector<Roamer> roamers_;
    std::vector<Vec2> first_meetings_;
    bool meets_one_again_ = false;
    std::size_t work_ = 0;
};

// Patterns that a win with this way fits: they lack a way that differs from it by one object, or by none.
WantedWins wins_that_have(const Puzzle& puzzle, const Way& way, Dice& dice) {
    Way other = way;
    if (way.size() > 2)
        other.erase(other.begin() + 1 + static_cast<std::ptrdiff_t>(dice.below(way.size() - 2)));
    tidy_way(puzzle, other);
    if (other != way && dice.chance(0.6)) return {{{other}}};
    return {{WinPattern{}, {way}}};
}

// The level's last object is its house. Says whether the light meets a roamer twice. Nothing if the
// arrangement does not win, or the level is not one for this proof.
std::optional<bool> check_that_the_win_is_kept(Level level, const Arrangement& win, Dice& dice) {
    const auto house = static_cast<ObjectIndex>(level.objects.size() - 1);
    const Puzzle puzzle(level);
    Trial trial(puzzle);
    const std::optional<RoamingSetting> setting = RoamingSetting::of(puzzle);
    if (!setting || !trial.wins(win)) return std::nullopt;
    Way way(1);
    const std::vector<Leg> legs = legs_to(trial.light(), house, way.front());
    for (const Leg& each : legs) way.push_back(each.object.value());
    tidy_way(puzzle, way);
    const WantedWins wanted = wins_that_have(puzzle, way, dice);
    const std::vector<Region> lead_there = setting->places_that_lead_to(puzzle, house);
    Descent descent(puzzle, *setting, win, legs);
    level.solution = puzzle.moves_to(win);
    if (!descent.keeps_the_win({house, WayWatch(puzzle, wanted, wanted.patterns.front(), house), lead_there}))
        FAIL("the solution's case is dropped, in\n", level_text(level));
    return descent.meets_one_again();
}

TEST_CASE("no case that holds a win is dropped, however its anchors are cut") {
    constexpr std::uint64_t usual_levels = 1200;
    std::size_t wins = 0;
    std::size_t met_again = 0;
    for (std::uint64_t seed = 0; seed < seeds(usual_levels); ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Level level =
            with_roamers(seed % 2 == 0 ? small_puzzle(seed, false) : feature_level(seed, false), dice);
        const Puzzle dark(level);
        Trial dark_trial(dark);
        const Arrangement win = arrangement_in_the_light(dark_trial, dice);
        const std::vector<Leg> all_legs = dark_trial.light_of(win).legs;
        if (all_legs.empty()) continue;
        const Leg& leg = dice.chance(0.8) ? all_legs.back() : dice.pick(all_legs);
        const double size = dice.pick(std::array{1e-4, 1e-2, 1.0});
        const Vec2 place = lerp(leg.from, leg.to, dice.between(0.1, 1));
        level.objects.add(dice.chance(0.8) ? box("home", House{}, place, {size, size})
                                           : circle("home", House{}, place, size));
        const std::optional<bool> meets_one_again = check_that_the_win_is_kept(level, win, dice);
        wins += meets_one_again ? 1U : 0U;
        met_again += meets_one_again.value_or(false) ? 1U : 0U;
    }
    MESSAGE(wins, " wins were kept; in ", met_again, " the light came back to a piece");
    CHECK(wins * 4 > seeds(usual_levels));
    CHECK(met_again * 20 > wins);
}

TEST_CASE("a piece that goes anywhere may be used in ways that no straight line from the beam shows") {
    Dice dice(1);
    Object piece = with_rights(mirror("piece", {}, 0, 90, true), from_the_tray);
    const auto check = [&](const std::vector<Object>& others, const Pose& pose, Vec2 home) {
        Level level = level_of(others);
        level.objects.add(piece);
        level.objects.add(box("home", House{}, home, {4, 4}));
        CHECK(check_that_the_win_is_kept(level, {{pose}}, dice).has_value());
    };
    SUBCASE("it goes through the joint of two walls, and is met on both sides of them") {
        check({light("moon", {440, 300}, heading_of({1, 10})), wall("north", {500, 300}, {500, 500}),
               wall("south", {500, 500}, {500, 900}), mirror("top", {500, 100}, 180)},
              {{500, 500}, 0}, {560, 300});
    }
    SUBCASE("it lies on a wall, and is met from both sides") {
        check(
            {light("moon", {400, 400}, 45), wall("wall", {500, 300}, {500, 700}),
             mirror("west", {300, 700}, 90), mirror("south", {500, 900}, 0), mirror("east", {700, 700}, 270)},
            {{500, 500}, 90}, {600, 400});
    }
    SUBCASE("it is out of sight of the house where the light first meets it") {
        check(
            {light("moon", {100, 100}), mirror("down", {500, 300}, 45, 20), mirror("up", {540, 300}, 315, 20),
             chain("tube", Wall{}, {{480, 135}, {50, 135}, {50, 145}, {480, 145}})},
            {{520, 120}, 45}, {100, 140});
    }
    SUBCASE("it covers a filter, and lets light through in its place") {
        piece.kind = Splitter{};
        check({light("moon", {100, 100}, 0, Color::blue),
               chain("red", Filter{Color::red}, {{500, 0}, {500, 1000}})},
              {{500, 100}, 90}, {800, 100});
    }
}

TEST_CASE("no win on a grid is ruled out once the pieces go anywhere") {
    constexpr std::uint64_t usual_levels = 800;
    constexpr std::size_t work = 1500;
    std::size_t found = 0;
    std::size_t ruled_out = 0;
    for (std::uint64_t seed = 0; seed < seeds(usual_levels); ++seed) {
        CAPTURE(seed);
        const Level on_grids = seed % 2 == 0 ? small_puzzle(seed, true) : feature_level(seed, true);
        Level level = on_grids;
        for (std::size_t i = 0; i < level.objects.size(); ++i) {
            if (is_roamer(level.objects[i]))
                level.objects.edit(i, [](Object& piece) {
                    piece.player = {piece.player.rotate, piece.player.step, piece.player.range, true, 0, {},
                                    piece.player.tray};
                });
        }
        const Puzzle puzzle(level);
        const auto answer_for = [&](const WantedWins& wanted) {
            const std::unique_ptr<Proof> proof = proof_by_anchors(puzzle, wanted);
            return proof ? answer_of(*proof, puzzle, work) : Answer::open;
        };
        if (!proof_by_anchors(puzzle, any_win())) continue;
        const std::optional<PlainJudge> judge = PlainJudge::of(on_grids, 20'000);
        if (!judge || judge->wins().empty()) continue;
        const PlainWin& least = *std::ranges::min_element(
            judge->wins(), {}, [](const PlainWin& win) { return win.moves.size(); });
        const Answer answer = answer_for(wins_with_at_most(puzzle, least.moves.size()));
        CHECK(answer != Answer::none);
        found += answer == Answer::found ? 1U : 0U;
        if (!least.moves.empty() &&
            answer_for(wins_with_at_most(puzzle, least.moves.size() - 1)) == Answer::none)
            ++ruled_out;
        // Whatever a win does not pass is not needed in every route.
        const PlainWin& win = judge->wins()[seed % judge->wins().size()];
        for (ObjectIndex i = 0; i < level.objects.size() && !win.is_timed; ++i) {
            const std::vector<ObjectIndex> twins = puzzle.twins_of(i);
            const auto is_passed = [&](ObjectIndex twin) {
                return win.passed.contains(level.objects[twin].id);
            };
            if (level.objects[i].facts().steers_light() && std::ranges::none_of(twins, is_passed))
                CHECK(answer_for({{{.stops = twins}}}) != Answer::none);
        }
    }
    MESSAGE(found, " wins were found, and ", ruled_out, " times none with fewer pieces was proved");
    if (under_sanitizer) return;
    CHECK(found * 50 > seeds(usual_levels));
    CHECK(ruled_out * 100 > seeds(usual_levels));
}

// The light is shut in a room, and must go round by a door and two more corners. The floor has a gap, which
// is `turns` away from the house.
Level room_with_gap(double gap, double place, std::size_t turns) {
    Level level =
        level_of({light("moon", {100, 100}), wall("stop", {600, 0}, {600, 300}),
                  wall("west", {0, 500}, {place, 500}), wall("east", {place + gap, 500}, {900, 500}),
                  wall("screen", {900, 500}, {900, 450}), wall("alley", {900, 500}, {900, 950}),
                  turns == 1 ? box("home", House{}, {350, 900}, {600, 40})
                             : box("home", House{}, {850, 530}, {40, 40})});
    for (const char* id : {"a", "b", "c", "d"})
        level.objects.add(with_rights(mirror(id, {}, 0), from_the_tray));
    level.least_pieces = static_cast<int>(turns) + 1;
    return level;
}

TEST_CASE("pieces that go anywhere find a gap, however narrow, and none where the walls meet") {
    Dice dice(1);
    for (const double gap : {1.0, 0.1, 1e-2, 1e-3, 1e-4}) {
        for (std::uint64_t i = 0; i < seeds(4); ++i) {
            const double place = dice.between(250, 500);
            const std::size_t turns = 1 + i % 2;
            CAPTURE(gap);
            CAPTURE(place);
            CAPTURE(turns);
            const Puzzle open(room_with_gap(gap, place, turns));
            CHECK(prove(open, shortcuts_of(open, 0, {})) == Answer::found);
            const Puzzle shut(room_with_gap(0, place, turns));
            CHECK(prove(shut, shortcuts_of(shut, 0, {})) == Answer::none);
        }
    }
}

TEST_CASE("houses that are alike may each keep a way of their own in a win with fewer pieces") {
    // The grid leaves them nowhere else to go.
    constexpr PlayerRights stuck{.grid = 5000};
    const Puzzle puzzle(
        level_of({light("left", {100, 100}), light("right", {600, 100}),
                  chain("room", Wall{}, {{80, 60}, {200, 60}, {200, 140}, {80, 140}, {80, 60}}),
                  wall("middle", {500, 0}, {500, 1000}),
                  with_rights(box("near", House{}, {160, 100}, {20, 20}), stuck),
                  with_rights(box("far", House{}, {800, 500}, {20, 20}), stuck),
                  with_rights(mirror("piece", {}, 0, 200, true), from_the_tray)}));
    Trial trial(puzzle);
    Arrangement one_move = puzzle.start();
    one_move.poses.back() = {{800, 100}, 45};
    REQUIRE(trial.wins(one_move));
    CHECK(prove(puzzle, shortcuts_of(puzzle, 2, route_of(puzzle, trial.light()))) == Answer::found);
}

TEST_CASE(
    "light passes only one of two filters whose ends lie on each other, however short that stretch is") {
    for (int i = 0; i <= 120; ++i) {
        const double overlap = i * touch_distance;
        const double x = 500 + touch_distance / 2;
        CAPTURE(overlap);
        const Puzzle puzzle(
            level_of({light("moon", {100, 500 + overlap / 2}),
                      chain("first", Filter{Color::red}, {{500, 0}, {500, 500 + overlap}}),
                      chain("second", Filter{Color::green}, {{x, 500}, {x, 1000}}), house("home", {800, 500}),
                      with_rights(mirror("piece", {}, 0), from_the_tray)}));
        REQUIRE(Trial(puzzle).wins(puzzle.start()));
        CHECK(prove(puzzle, wins_with_at_most(puzzle, 0)) == Answer::found);
    }
}

TEST_CASE("a long row of corners that one line grazes holds up no proof, and hides no win") {
    Level level = level_of({light("moon", {1680, 480}, 135)}, {2000, 1000});
    for (int i = 0; i < 40; ++i) {
        const double x = 60 + 40 * i;
        level.objects.add(wall("tooth" + std::to_string(i), {x, 500}, {x, i % 2 == 0 ? 400.0 : 600.0}));
        level.objects.add(wall("dash" + std::to_string(i), {x + 10, 500}, {x + 20, 500}));
    }
    level.objects.add(with_rights(mirror("piece", {}, 0, 1600, true), from_the_tray));
    // The piece lies along the row, and so does one side of the house.
    level.objects.add(chain("home", House{}, {{1640, 470}, {1640, 500}, {1620, 500}}));
    Dice dice(1);
    CHECK(check_that_the_win_is_kept(level, {{{{880, 500}, 0}}}, dice).has_value());
}

TEST_CASE("walls that cross into very many cells are left to other proofs") {
    Level level = level_of({light("moon", {10, 10}), house("home", {950, 950}),
                            with_rights(mirror("piece", {}, 0), from_the_tray)});
    for (int i = 0; i < 900; ++i) {
        const double at = 200 + 0.5 * i;
        level.objects.add(wall("down" + std::to_string(i), {at, 100}, {at, 800}));
        level.objects.add(wall("across" + std::to_string(i), {100, at}, {800, at}));
    }
    CHECK_FALSE(proof_by_anchors(Puzzle(level), any_win()));
}

TEST_CASE("the anchors see the same cases for the same work on any number of threads") {
    for (std::uint64_t seed = 0; seed < (under_sanitizer ? 1 : 3); ++seed) {
        const Puzzle puzzle(plant_puzzle_with_a_tray_mirror(seed, 4));
        const auto run_on = [&](std::size_t threads) {
            Meter meter({.work = 60'000, .threads = threads});
            Trials trials = make_trials(puzzle, meter.effort());
            const std::unique_ptr<Proof> proof = proof_by_anchors(puzzle, any_win());
            while (!proof->finished() && !meter.spent()) proof->advance(trials, meter);
            return std::pair(proof->cases(), meter.done());
        };
        CHECK(run_on(1) == run_on(3));
    }
}

TEST_CASE("a further bounce between alike pieces that go anywhere is no new route, but on a grid it is") {
    for (const double grid : {0.0, 100.0}) {
        Level level = level_of({light("moon", {100, 100}), house("home", {500, 500})});
        for (const char* id : {"a", "b", "c"})
            level.objects.add(
                with_rights(mirror(id, {}, 0, 60, true), {.rotate = true, .grid = grid, .tray = true}));
        const Puzzle puzzle(level);
        Trial trial(puzzle);
        const Arrangement short_way{{{{500, 100}, 45}, {{}, 0, false}, {{}, 0, false}}};
        const Arrangement long_way{{{{500, 300}, 45}, {{300, 100}, 45}, {{300, 300}, 45}}};
        REQUIRE(trial.wins(long_way));
        REQUIRE(trial.wins(short_way));
        const Route route = route_of(puzzle, trial.light());
        CHECK((route_of(puzzle, trial.light_of(long_way)) == route) == (grid == 0));
        CHECK(prove(puzzle, shortcuts_of(puzzle, 1, route)) == (grid == 0 ? Answer::none : Answer::found));
    }
}

}  // namespace
}  // namespace moonbeam::test
