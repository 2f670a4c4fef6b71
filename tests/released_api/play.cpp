#include "core/bodies/bodies.hpp"
#include "core/check/check.hpp"
#include "core/check/overlaps.hpp"
#include "core/check/problem.hpp"
#include "core/game/game.hpp"
#include "core/game/legal_moves.hpp"
#include "core/game/replay.hpp"
#include "core/light/scene.hpp"
#include "core/light/trace.hpp"
#include "core/light/tracer.hpp"
#include "core/solve/analysis.hpp"
#include "core/solve/effort.hpp"
#include "core/solve/generator.hpp"
#include "core/solve/solver.hpp"
#include "tests/released_api/promises.hpp"

// So that a new enumerator, which would slip through a user's switch, fails here.
#pragma GCC diagnostic error "-Wswitch"

namespace user {

using namespace moonbeam;

namespace {

bool goes_on(Event event) {
    switch (event) {
        case Event::reflect:
        case Event::split:
        case Event::pass:
        case Event::refract: return true;
        case Event::absorb:
        case Event::edge:
        case Event::corner:
        case Event::loop:
        case Event::limit: break;
    }
    return false;
}

bool is_settled(SolveResult result) {
    switch (result) {
        case SolveResult::solved:
        case SolveResult::impossible: return true;
        case SolveResult::none_found: break;
    }
    return false;
}

}  // namespace

void use_light() {
    const Level level = corner_puzzle();
    Scene scene(level);
    EXPECT(!trace_light(scene).all_houses_lit() && !trace_light(level).meets_goals());
    scene.update(solved_state(level));
    Trace trace;
    trace_light(scene, TraceLimits{10, 100, 1000, 10, 1}, trace);
    const Beam& beam = trace.beams.at(0);
    const Leg& leg = trace.legs_of(beam).front();
    EXPECT(beam.light == 0 && beam.first_leg == 0 && beam.leg_count == 2 && !beam.parent);
    EXPECT(leg ==
           Leg{{100, 100}, {400, 100}, {1, 0}, leg.normal, Vec2{0, 1}, 1, Event::reflect, Color::white});
    EXPECT(leg.heading_in() == 0 && leg.heading_out() == 90 && std::abs(leg.incidence() - 45) < 1e-9);
    EXPECT(goes_on(leg.event) && !is_odd(leg.event) && name_of(trace.legs[1].event) == "absorb");
    const Reception* home = trace.light_on(ObjectIndex{2});
    EXPECT(home == trace.houses.data() && home->object == 2 && home->received == Color::white && home->lit);
    EXPECT(trace.meets_goals() && trace.sensors.empty() && !trace.failed_goal && !trace.cut_short);
}

void use_bodies() {
    Level level;
    level.objects.add({"ball", Ball{{{}, 2, 1}}, CircleShape{5}, {100, 100}});
    Bodies bodies(level);
    bodies.reset(level, 0);
    bodies.set_scenery(level, level);
    bodies.set_velocity(0, {60, 0});
    bodies.step();
    bodies.place_in(level);
    EXPECT(level.objects[0].position == Vec2{101, 100} && bodies.all().at(0).position.x == 101);
    EXPECT(bodies.energy() == 3600 && bodies.momentum().x == 120 && !bodies.at_rest());
    EXPECT(bodies.last_step().touches.empty());
}

void use_game() {
    const Level level = corner_puzzle();
    const std::vector<Move> moved{{"m", Vec2{9, 9}}};
    const Refusal refusal = make_moves(level, level, moved, 4).error();
    EXPECT(refusal.message() == Refusal{"m", refusal.reason, 4}.message() && refusal.tick == 4);
    EXPECT(make_moves(level, level, level.solution) && !placement_fault(level, 1));

    Game game(level);
    EXPECT(game.make(level.solution) && game.piece(1).angle == 225 && game.authored() == level);
    game.run();
    game.run(59);
    EXPECT(game.tick() == 60 && game.charges().at(0) == 0.5 && !game.won_at() && game.at_rest());
    EXPECT(game.replay({}, 120) && game.won_at() == 119 && !game.deadline() && !game.out_of_time());
    EXPECT(game.arranged() == game.level() && game.moves_to_present() == level.solution);
    EXPECT(trace_light(game.scene()).legs == game.trace().legs && lit_channels(level, game.trace()).empty());
    const Replay replay{level, level.solution, 120, game.state_hash()};
    EXPECT(run_replay(replay)->state_hash() == replay.hash && max_replay_moves > 0 && max_replay_ticks > 0);

    const Outcome outcome = play_out(level, level.solution, [] { return false; }).value();
    EXPECT(outcome && outcome.won_at == 119 && !outcome.cut_short && !*play_out(level, {}));
    EXPECT(stars_for(level, 119, 1) == 3 && ticks_to_fill(House{}) == 120 && patience > gate_settling_ticks);

    Level sandbox;
    sandbox.objects.add({"ball", Ball{}, CircleShape{5}, {100, 100}});
    Game thrown(sandbox);
    thrown.throw_body(0, {0, 60});
    EXPECT(thrown.bodies().all().at(0).velocity.y == 60);
}

void use_solver() {
    const Level level = corner_puzzle();
    const Effort effort{7, 5000, 1, [](std::size_t) { return true; }};
    Meter meter(effort);
    meter.add(1);
    EXPECT(meter.done() == 1 && meter.effort().seed == 7 && !meter.cancelled() && !meter.spent());
    const Puzzle puzzle(level);
    const Solving solving = solve(puzzle, meter);
    const Win& win = solving.win.value();
    EXPECT(is_settled(solving.result) && name_of(solving.result) == "solved" && *play_out(level, win.moves));
    EXPECT(win.won_at == 119 && win.route.size() == 1 && win.legs.size() == 2);
    EXPECT(leeway_text(win.leeways.at(0)).starts_with("wins from 22"));
    Trials trials = make_trials(puzzle, effort);
    EXPECT(confirmed(trials[0], win.arrangement, meter) && polished(trials[0], win.arrangement, meter));

    std::optional<Analysis::Stage> reported;
    const Analysis analysis =
        analyse(level, effort, [&](const Analysis& so_far) { reported = so_far.stage; });
    EXPECT(reported == Analysis::Stage::shortcuts && analysis.stage == Analysis::Stage::done);
    EXPECT(analysis.puzzle && analysis.solving.win && analysis.intended && analysis.intended_is_stored);
    EXPECT(analysis.is_solvable() && !analysis.needs_timed_moves && analysis.too_tight().empty());
    EXPECT(analysis.shortcuts.empty() && analysis.idle_pieces.empty() && analysis.difficulty.bits > 0);
    EXPECT(Difficulty{15}.rating() == 3 && usual_analysis_work > 0);

    const Level planted = plant_puzzle(1, most_planted_mirrors, MirrorRights::steps, 3);
    EXPECT(*play_out(planted, planted.solution) &&
           plant_puzzle(1, 1, MirrorRights::turn).solution.size() == 1);
    EXPECT(!surprise_puzzle(2, {1, 10, 1, [](std::size_t) { return false; }}));
}

void use_checks() {
    Level level = corner_puzzle();
    EXPECT(check_level(level).empty());
    const Fix fix = object_fix("Move it", 2, [](Object& house) { house.position = {-500, 0}; });
    const Problem made{Severity::warning, "home", "message", Vec2{1, 2}, fix};
    made.fix->apply(level);
    EXPECT(made.fix->label == "Move it" && place_text(*made.where) == "(1, 2)");
    const Problem found = check_level(level).at(0);
    EXPECT(name_of(found.severity) == "error" && found.object == "home" && !found.message.empty());

    level.objects.add({"rock", Wall{}, CircleShape{10}, {-500, 35}});
    const Overlaps overlaps = find_overlaps(level).value();
    const Overlaps::Pair& pair = overlaps.pairs.at(0);
    EXPECT(pair.first == 2 && pair.second == 3 && pair.separation.depth == 5 && overlaps.invalid.empty());
    EXPECT(Overlaps::Invalid{1, {}}.object == 1 && max_overlap_looks > 0);
}

}  // namespace user
