#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "tests/rigs/editor_rig.hpp"

namespace moonbeam::test {
namespace {

bool is_won_by_solution(const Level& level) {
    const auto outcome = play_out(level, level.solution);
    return outcome && *outcome;
}

void set_rights(EditorRig& rig, std::string_view id, const PlayerRights& rights) {
    rig.tab().edit_objects("Set rights", {rig.level().objects.index_of(id).value()}, false,
                           [&](Object& object) { object.player = rights; });
    rig.catch_up();
}

std::string warning_shown(EditorRig& rig) {
    rig.wait(0.02);
    return rig.shell.notice && rig.shell.notice->is_warning ? rig.shell.notice->text : "";
}

// The light turns at "m" and at the fixed "n". "spare" is not needed.
Level two_bends() {
    Level level =
        level_of({light("moon", {100, 100}), with_rights(mirror("m", {400, 100}, 200), {.rotate = true}),
                  mirror("n", {400, 300}, 45), house("home", {700, 300}), mirror("spare", {200, 450}, 0)},
                 {960, 540});
    level.solution = {{"m", {}, 225}};
    return level;
}

Level grid_puzzle() {
    Level level =
        level_of({light("moon", {100, 80}), with_rights(mirror("m", {200, 400}, 225, 60), {.grid = 40}),
                  house("home", {600, 440})},
                 {960, 640});
    level.solution = {{"m", Vec2{600, 80}}};
    return level;
}

}  // namespace

TEST_CASE("Make puzzle counts the tray's pieces where they are drawn and leaves spare ones out") {
    EditorRig rig(solved_state(two_bends()));
    rig.command("remove solution");
    set_rights(rig, "m", {.rotate = true, .tray = true});
    set_rights(rig, "n", {.tray = true});
    set_rights(rig, "spare", {.tray = true});
    for (int time = 0; time < 2; ++time) {
        rig.key("Ctrl+M");
        REQUIRE(rig.question().empty());
        CHECK(rig.level().solution == std::vector<Move>{{"m", Vec2{400, 100}, 225}, {"n", Vec2{400, 300}}});
        CHECK(is_won_by_solution(rig.level()));
        CHECK_FALSE(rig.object("m").on_board());
    }
}

TEST_CASE("Make puzzle finds the mirrors behind a gate") {
    EditorRig rig(level_of({light("l", {100, 100}), chain("gate", Gate{}, {{250, 60}, {250, 140}}),
                            mirror("m", {400, 100}, 225), house("home", {400, 400}), light("l2", {600, 400}),
                            circle("switch", Switch{}, {800, 400}, 20)}));
    rig.key("Ctrl+M");
    CHECK(rig.level().solution == std::vector<Move>{{"m", {}, 225}});
}

TEST_CASE("the solution follows a piece into the tray and out again") {
    for (const char* id : {"m", "n", "spare"}) {
        CAPTURE(id);
        EditorRig rig(two_bends());
        const PlayerRights rights = rig.object(id).player;
        set_rights(rig, id, {.rotate = rights.rotate, .tray = true});
        CHECK(is_won_by_solution(rig.level()));
        CHECK(rig.tab().document().steps().size() == 1);
        set_rights(rig, id, rights);
        CHECK(rig.level() == two_bends());
        CHECK(warning_shown(rig).empty());
    }
}

TEST_CASE("a piece that is turned late comes out of the tray at the start") {
    Level level = two_bends();
    level.solution.front().tick = 90;
    EditorRig rig(level);
    set_rights(rig, "m", {.rotate = true, .tray = true});
    CHECK(rig.level().solution == std::vector<Move>{{"m", Vec2{400, 100}}, {"m", {}, 225, {}, 90}});
    CHECK(is_won_by_solution(rig.level()));
}

TEST_CASE("the solution takes the nearest legal pose if that wins and otherwise the edit says why not") {
    EditorRig rig(two_bends());
    set_rights(rig, "m", {.step = 2.4});
    CHECK(rig.level().solution == std::vector<Move>{{"m", {}, 224}});
    CHECK(warning_shown(rig).empty());
    rig.key("Ctrl+Z");
    set_rights(rig, "m", {.step = 45});
    CHECK(rig.level().solution == two_bends().solution);
    CHECK(warning_shown(rig) == "The stored solution no longer wins: \"m\" turns only in steps of 45°.");
}

TEST_CASE("flips and quarter turns keep a solution on its grid and come back to the start") {
    Level level = grid_puzzle();
    level.size = {960, 960};
    EditorRig rig(level);
    rig.key("Ctrl+A");
    for (const std::string_view keys : {"XX", "YY", "ZZZZ"}) {
        CAPTURE(keys);
        for (const char key : keys) {
            rig.key({&key, 1});
            CHECK(is_won_by_solution(rig.level()));
        }
        CHECK(level_text(rig.level()) == level_text(level));
    }
    CHECK(warning_shown(rig).empty());
}

TEST_CASE("a move or a flip that cannot keep the solution says why") {
    EditorRig rig(grid_puzzle());
    rig.key("Ctrl+A");
    SUBCASE("off the grid") {
        rig.key("Right");
        CHECK(mentions(warning_shown(rig), "\"m\" moves only on a grid of 40"));
    }
    SUBCASE("about the designer's own pivot") {
        rig.tab().edited().pivot = Vec2{365, 0};
        rig.key("X");
        CHECK(mentions(warning_shown(rig), "\"m\" moves only on a grid of 40"));
    }
    SUBCASE("without the light") {
        rig.click({100, 80}, with_shift);
        rig.key("X");
        CHECK(mentions(warning_shown(rig), "\"home\" is dark"));
    }
}

}  // namespace moonbeam::test
