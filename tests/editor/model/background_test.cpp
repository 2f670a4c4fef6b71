#include <doctest/doctest.h>

#include <thread>

#include "core/io/level_file.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/process.hpp"

// An editor that waits for none of its background work, as if all of it were slow.
namespace moonbeam::test {
namespace {

struct ImpatientRig : EditorRig {
    explicit ImpatientRig(const Level& level) : EditorRig(level) { shell.grace = {}; }

    void settle() {
        REQUIRE(eventually([&] {
            wait(0.02);
            return !whole.is_busy();
        }));
    }
};

[[noreturn]] void work_until_stopped() {
    while (true) {
        stop_if_asked();
        std::this_thread::yield();
    }
}

TEST_CASE("a job that is forgotten stops and that is no failure") {
    Job<int> job;
    job.start([](Job<int>::Link&) { work_until_stopped(); });
    job.forget();
    CHECK(eventually([&] {
        job.poll();
        return job.is_idle();
    }));
    CHECK_FALSE(job.failure());
}

TEST_CASE("a scrubbed timeline ends on the same game as one that is run straight") {
    Level level = ball_gas(30);
    level.objects.add(light("moon", {1, 1}, 40));
    ImpatientRig rig(level);
    for (const Tick tick : {700, 20, 650, 301, 2000, 450}) {
        rig.editor.tab()->canvas.playhead.tick = tick;
        rig.wait(0.02);
    }
    rig.settle();
    Game straight(level);
    straight.run(450);
    CHECK(rig.tab().canvas.shown().level == straight.level());
    CHECK(rig.tab().canvas.shown().trace.legs == straight.trace().legs);
    CHECK_FALSE(rig.tab().canvas.derived().shown().seeking());
}

TEST_CASE("what a job finds about an earlier level is never shown") {
    ImpatientRig rig(ball_gas(30));
    rig.editor.tab()->canvas.playhead.tick = 5000;
    rig.wait(0.02);
    rig.tab().edit("Replace", [](Level& level) { level = corner_puzzle(); });
    CHECK(rig.tab().canvas.shown().level == corner_puzzle());
    rig.settle();
    CHECK(rig.tab().canvas.shown().level == corner_puzzle());
    CHECK(rig.problems().empty());
}

TEST_CASE("a task holds the keyboard until it is cancelled and then has no effect") {
    ImpatientRig rig(corner_puzzle());
    bool went_on = false;
    rig.shell.run_task(
        "Pondering", []() -> int { work_until_stopped(); }, [&](int) { went_on = true; });
    rig.wait(0.1);
    CHECK(rig.is_blocked());
    rig.shell.cancel_tasks();
    rig.settle();
    CHECK_FALSE(rig.is_blocked());
    CHECK_FALSE(went_on);

    rig.shell.run_task(
        "Pondering", []() -> int { throw std::runtime_error("no luck"); }, [&](int) { went_on = true; });
    rig.settle();
    CHECK(rig.question() == "Pondering failed");
    CHECK_FALSE(went_on);
}

TEST_CASE("a draft that is being written does not outlast a save") {
    ImpatientRig rig(corner_puzzle());
    open_level(rig.editor, rig.home.write("level.json", level_text(large_level(2000))));
    rig.settle();
    rig.tab().edit("Name", [](Level& level) { level.name = "new"; });
    rig.wait(0.02);
    rig.key("Ctrl+S");
    rig.settle();
    rig.whole.store_everything();
    for (const auto& entry : std::filesystem::recursive_directory_iterator(rig.home / "state"))
        CHECK_FALSE(entry.is_regular_file());
    CHECK(load_level(rig.home / "level.json").value().level.name == "new");
}

TEST_CASE("a pack's cards are there at once and are filled in afterwards") {
    ImpatientRig rig(corner_puzzle());
    rig.home.write("a.json", level_text(corner_puzzle()));
    open_file(rig.editor,
              rig.home.write("pack.json", pack_text({.levels = {"a.json", "gone.json", "a.json"}})));
    const std::vector<editor::PackEntry>& entries = rig.editor.pack->entries();
    REQUIRE(entries.size() == 3);
    CHECK(entries[0].status == "reading…");
    rig.settle();
    CHECK(entries[0].status == "no solution");
    CHECK(entries[1].status == "missing");
    CHECK(entries[2].status == "no solution");
}

TEST_CASE("what a player does in a playtest that lags is all carried out, in order") {
    ImpatientRig rig(corner_puzzle());
    rig.key("P");
    rig.settle();
    const Vec2 knob = rig.tab().playtest->session().knob_of(1, rig.tab().canvas.camera.view);
    const auto angle = [&] { return rig.tab().playtest->session().game().level().objects[1].angle; };
    const double start = angle();
    const Vec2 centre = corner_puzzle().objects[1].position;
    rig.drag(knob, centre + direction_of(start + 10) * 90);
    rig.drag(centre + rotated(knob - centre, direction_of(10)), centre + direction_of(start + 15) * 90);
    rig.settle();
    CHECK(angle() == doctest::Approx(start + 15));
    rig.key("Ctrl+Z");
    rig.settle();
    CHECK(angle() == doctest::Approx(start + 10));
}

TEST_CASE("a solution that is mended for new rights in the background goes with the same undo") {
    Level level = corner_puzzle();
    level.objects.edit(1, [](Object& piece) { piece.angle = 195; });
    level.solution = {{level.objects[1].id, {}, 225.5}};
    ImpatientRig rig(level);
    rig.tab().edit_objects("Set steps", {1}, false, [](Object& piece) { piece.player.step = 15; });
    rig.settle();
    CHECK(rig.level().solution.at(0).angle == 225);
    rig.key("Ctrl+Z");
    CHECK(rig.level() == level);
}

TEST_CASE("a level that is asked for twice while it loads opens once") {
    ImpatientRig rig(corner_puzzle());
    const std::filesystem::path file = rig.home.write("level.json", level_text(large_level(2000)));
    open_level(rig.editor, file);
    open_level(rig.editor, file);
    rig.settle();
    CHECK(rig.editor.tabs().size() == 2);
}

TEST_CASE("a playtest that has no time for its ticks slows its clock and says so") {
    PlaySession still(corner_puzzle());
    still.advance(0.25, [] { return false; });
    CHECK_FALSE(still.animating());

    PlaySession session(ball_gas(2));
    session.advance(0.25, [] { return false; });
    CHECK(session.game().tick() == 1);
    CHECK(session.is_slowed());
    for (int i = 0; i < 8; ++i) session.advance(0.25, [] { return true; });
    CHECK(session.game().tick() == 1 + 2 * ticks_per_second);
    CHECK_FALSE(session.is_slowed());
}

}  // namespace
}  // namespace moonbeam::test
