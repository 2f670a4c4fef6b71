#include <doctest/doctest.h>

#include "core/game/solved.hpp"
#include "editor/level/edits/solution_edits.hpp"
#include "editor/level/view/step_words.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/process.hpp"
#include "tests/support/slow_hand.hpp"

namespace moonbeam::test {
namespace {

using Ticks = std::vector<Tick>;

Level latch_with_steps() {
    Level level = level_in_steps("latch");
    level.solution = {{"mirror2", {}, 304}, {"mirror2", {}, 45, {}, 60}};
    return level;
}

struct StepsRig : EditorRig {
    using EditorRig::EditorRig;

    editor::Canvas& canvas() {
        REQUIRE(eventually([&] {
            wait(0.02);
            const editor::Derived& derived = tab().canvas.derived();
            return !derived.solution().is_busy() && !derived.is_seeking() && !is_blocked();
        }));
        return tab().canvas;
    }
    std::string verdict() { return editor::verdict_on_steps(canvas()).headline; }
    const Object& shown(std::string_view id) { return *canvas().shown().level.objects.find(id); }
    void pick(Tick step) {
        change([&] { tab().canvas.pick_step(step); });
    }
    /// By its handle on the canvas.
    void turn(const std::string& id, double angle) {
        const Object piece = shown(id);
        change([&] { tab().select_id(id); });
        const Vec2 arm = handle(editor::Handle::Role::turn) - piece.position;
        drag(piece.position + arm,
             piece.position + direction_of(heading_of(arm) + angle - piece.angle) * length(arm), with_ctrl);
    }
};

}  // namespace

TEST_CASE("a designer builds a solution from steps, sees whether it wins, and can undo each") {
    StepsRig rig(level_in_steps("latch"));
    CHECK(rig.verdict() == "No solution");
    rig.key("Shift+A");
    CHECK(rig.canvas().picked_step() == 0);
    rig.turn("mirror2", 304);
    CHECK(rig.verdict() == "Does not win");
    CHECK(rig.shown("gate1").as<Gate>()->open);

    rig.key("Shift+A");
    CHECK(rig.canvas().picked_step() == 60);
    CHECK(parse_level(level_text(rig.level()), "").value().level.solution == rig.level().solution);
    rig.turn("mirror2", 45);
    CHECK(rig.verdict() == "Wins at 3 s");
    REQUIRE(rig.level().solution.size() == 2);
    CHECK(*rig.level().solution[0].angle == doctest::Approx(304).epsilon(0.001));
    CHECK(rig.level().solution[1].tick == 60);
    CHECK(rig.object("mirror2").angle == 45);

    rig.key("Esc");
    rig.key("Right");
    CHECK(editor::step_ticks(rig.level()) == Ticks{0, 66});
    CHECK(rig.verdict() == "Wins at 3.1 s");
    rig.key("Shift+,");
    rig.key("Delete");
    CHECK(editor::step_ticks(rig.level()) == Ticks{66});
    CHECK(mentions(editor::verdict_on_steps(rig.canvas()).detail, "gate1"));
    for (const Ticks& before : {Ticks{0, 66}, Ticks{0, 60}, Ticks{0, 60}, Ticks{0}, Ticks{0}, Ticks{}}) {
        rig.key("Ctrl+Z");
        CHECK(editor::step_ticks(rig.level()) == before);
    }
}

TEST_CASE("posing changes only the picked step, or else the move that is on show") {
    StepsRig rig(latch_with_steps());
    rig.pick(0);
    CHECK(rig.shown("mirror2").angle == 304);
    rig.turn("mirror2", 290);
    CHECK(rig.level().solution[1] == latch_with_steps().solution[1]);
    CHECK(rig.verdict() == "Does not win");
    rig.key("Ctrl+Z");

    rig.pick(60);
    rig.turn("mirror1", 200);
    CHECK(rig.level().solution.back().object == "mirror1");
    CHECK(rig.level().solution.back().tick == 60);
    rig.perform(ActionId::leave_out);
    CHECK(rig.level().solution == latch_with_steps().solution);

    rig.key("End");
    rig.turn("mirror2", 55);
    CHECK(rig.level().solution[0].angle == 304);
    CHECK(*rig.level().solution[1].angle == doctest::Approx(55).epsilon(0.001));
}

TEST_CASE("a step can put a piece back into the tray, and an illegal step is named") {
    Level level = latch_with_steps();
    level.objects.add(with_rights(mirror("spare", {700, 100}, 0), {.tray = true}));
    level.solution.insert(level.solution.begin(), {"spare", Vec2{700, 100}});
    StepsRig rig(level);
    rig.pick(60);
    rig.drag({710, 100}, {590, 100});
    CHECK(rig.verdict() == "Not legal");
    CHECK(editor::verdict_on_steps(rig.canvas()).detail ==
          R"(Step 2, at 1 s: "spare" would overlap "wall1".)");
    CHECK(rig.shown("spare").position.x < 600);
    rig.perform(ActionId::put_back);
    CHECK(rig.verdict() == "Wins at 3 s");
    CHECK_FALSE(rig.shown("spare").on_board());
}

TEST_CASE("the solved state shows the moment of the win, with its gates and its cloud") {
    for (const char* name : {"cloud-and-linger", "two-locks"}) {
        const Level level = level_in_steps(name);
        Game game(level);
        const Tick won_at = play_out(level, level.solution).value().won_at.value();
        REQUIRE(game.replay(level.solution, won_at));
        StepsRig rig(level);
        rig.key("Tab");
        CHECK(rig.canvas().playhead.tick == won_at);
        CHECK(rig.canvas().shown().trace.meets_goals());
        CHECK(rig.canvas().shown().level.objects == game.level().objects);
        CHECK(solved_still(level).level.objects == game.level().objects);
        rig.key("Tab");
        CHECK(rig.canvas().playhead.tick == 0);
        CHECK(rig.canvas().derived().other()->lit().trace.meets_goals());
    }
}

TEST_CASE("the timeline marks when a switch is lit, stays on, and has its gate open") {
    Level level = latch_with_steps();
    level.objects.edit(*level.objects.index_of("switch1"),
                       [](Object& control) { control.kind = Switch{.linger = 1.5}; });
    const editor::SolutionRun run = editor::run_solution(level);
    CHECK_FALSE(run.won_at);
    REQUIRE(run.lanes.size() == 2);
    const auto& on = run.lanes[0].stretches;
    REQUIRE(on.size() == 2);
    CHECK(Ticks{on[0].from, on[0].to, on[1].from, on[1].to} == Ticks{0, 60, 60, 150});
    CHECK(on[1].is_remembered);
    REQUIRE(run.lanes[1].stretches.size() == 1);
    CHECK(Ticks{run.lanes[1].stretches[0].from, run.lanes[1].stretches[0].to} == Ticks{1, 151});
}

TEST_CASE("the verdict on the steps follows a drag") {
    StepsRig rig(latch_with_steps());
    rig.press({100, 420});
    rig.hover({100, 200});
    CHECK(rig.verdict() == "Does not win");
    rig.key("Esc");
    CHECK(rig.verdict() == "Wins at 3 s");
    CHECK(unpacked<editor::SolutionRun>(packed(editor::run_solution(rig.level()))).lanes.at(1).id == "gate1");
}

TEST_CASE("a playtest's win is stored as its steps") {
    StepsRig rig(level_in_steps("latch"));
    rig.key("P");
    rig.canvas();
    const Vec2 centre{300, 340};
    const Vec2 arm = rig.tab().playtest->session().knob_of(2, rig.tab().canvas.camera.view) - centre;
    rig.press(centre + arm);
    for (int i = 1; i <= 240; ++i) {
        rig.hover(centre + direction_of(heading_of(arm) - (120 - std::abs(120 - i))) * length(arm));
        REQUIRE(eventually([&] {
            rig.wait(0.02);
            return !rig.tab().playtest->is_busy();
        }));
    }
    REQUIRE(eventually([&] {
        rig.wait(0.1);
        return rig.tab().playtest->session().winning_moves().has_value();
    }));
    CHECK(rig.tab().playtest->session().winning_moves()->size() > 2);
    rig.key("Enter");
    CHECK(rig.verdict() == "Wins at 3 s");
    CHECK_FALSE(rig.tab().playtest);
    CHECK(editor::step_ticks(rig.level()) == Ticks{0, 60});
}

TEST_CASE("a stored solution can be simplified") {
    StepsRig rig(level_in_steps("cloud-and-linger"));
    rig.canvas();
    rig.perform(ActionId::simplify_steps);
    CHECK(rig.verdict().starts_with("Wins"));
    CHECK(editor::step_ticks(rig.level()).size() == 2);
}

TEST_CASE("Make puzzle keeps the steps, and its start sets off no switch") {
    for (const Level& level :
         {latch_with_steps(), level_in_steps("cloud-and-linger"), level_in_steps("two-locks")}) {
        for (std::uint32_t seed = 0; seed < (under_sanitizer ? 1 : 6); ++seed) {
            CAPTURE(level.name);
            CAPTURE(seed);
            const tl::expected<Level, std::string> puzzle = editor::make_puzzle(level, seed);
            REQUIRE_MESSAGE(puzzle, puzzle.error());
            CHECK(editor::step_ticks(*puzzle) == editor::step_ticks(level));
            CHECK(moves_between(level, *puzzle).size() > 1);
            CHECK(play_out(*puzzle, puzzle->solution).value().won_at ==
                  play_out(level, level.solution).value().won_at);
            Game idle(*puzzle);
            idle.run(10 * ticks_per_second);
            CHECK(std::ranges::count(idle.switch_charges(), 0.0) == std::ssize(idle.switch_charges()));
        }
    }
}

TEST_CASE("Make puzzle passes over a start that lights a switch, and says when the steps do not win") {
    // Some of the angles that a scramble may give light this switch.
    Level level = latch_with_steps();
    level.objects.edit(*level.objects.index_of("switch1"), [](Object& control) {
        control = box("switch1", Switch{.latch = true}, {400, 20}, {300, 20});
    });
    level.objects.edit(1, [](Object& fixed) {
        fixed.player = {};
        fixed.shape = mirror("", {}, 0, 10).shape;
    });
    level.solution[0].angle = 10;
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        const Game start(editor::make_puzzle(level, seed).value());
        CHECK(lit_channels(start.level(), start.trace()).empty());
    }
    level.solution[0].angle = 44;
    CHECK(mentions(editor::make_puzzle(level, 1).error(), "The steps on the timeline do not win"));
}

}  // namespace moonbeam::test
