#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/replay_file.hpp"
#include "editor/opening.hpp"
#include "levels/campaign.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/rigs/games.hpp"
#include "tests/rigs/hands.hpp"

namespace moonbeam::test {
namespace {

Level solvable(const std::string& id) {
    return easy_level(id, id);
}

TEST_CASE("the whole campaign is won with the mouse and each replay gives the same bits") {
    const Scratch data;
    std::size_t won = 0;
    for (const Playlist& pack : campaign()) {
        GameScreens screens = game_in({pack}, data.path());
        for (const auto& level : pack.levels) {
            CAPTURE(level.value().name);
            win_next_level(screens);
            REQUIRE(screens.title() == level->name + " - Won - Moonbeam");
            ++won;
        }
    }
    CHECK(won >= 40);
    for (const auto& file : std::filesystem::directory_iterator(data / "replays")) {
        const Replay replay = load_replay(file.path()).value();
        CHECK(run_replay(replay).value().state_hash() == replay.hash);
        --won;
    }
    CHECK(won == 0);
}

TEST_CASE("a play ends with the same bits at any frame rate") {
    Level level = solvable("a");
    level.objects.add(with_motion(box("cloud", Wall{true}, {300, 250}, {60, 30}), {{{400, 0}}, 77.7}));
    std::set<std::uint64_t> hashes;
    for (const double frames_a_second : {4.0, 24.0, 59.94, 60.0, 240.0}) {
        const Scratch data;
        GameScreens screens = game_in({{"p", {level}}}, data.path());
        drag_to_solution(screens);
        wait_for_end(screens, 1 / frames_a_second);
        REQUIRE(shows_win(screens));
        hashes.insert(screens.session()->game().state_hash());
    }
    CHECK(hashes.size() == 1);
}

TEST_CASE("progress unlocks past a broken level and survives a reordered pack") {
    const Scratch data;
    const auto broken = tl::make_unexpected(FileError{"broken"});
    GameScreens first = game_in({{"p", {solvable("a"), broken, solvable("b"), solvable("c")}}}, data.path());
    CHECK_FALSE(first.playthrough().is_unlocked(2));
    win_next_level(first);
    CHECK(first.playthrough().is_unlocked(2));
    CHECK_FALSE(first.playthrough().is_unlocked(3));
    const GameScreens later = game_in({{"p", {solvable("c"), solvable("b"), solvable("a")}}}, data.path());
    CHECK_FALSE(later.playthrough().is_unlocked(1));
    CHECK(later.playthrough().is_unlocked(2));
}

TEST_CASE("damaged progress is set aside and a level's id does not become a path") {
    const Scratch data;
    data.write("progress.json", "{oops");
    GameScreens screens = game_in({{"p", {solvable("../x"), solvable("b")}}}, data.path());
    win_next_level(screens);
    CHECK(data.read("progress-1.damaged") == "{oops");
    CHECK(mentions(data.read("progress.json"), R"({"id": "../x", "stars": 3, "ticks": 120})"));
    CHECK(load_replay(data / "replays/___x-1.json"));
}

TEST_CASE("pause stops the clock and undo takes a drag back and time runs out") {
    Level level = solvable("a");
    level.time_limit = 5;
    const Scratch data;
    GameScreens screens = game_in({{"p", {level}}}, data.path());
    drag_to_solution(screens);
    click_button(screens, "Menu");
    screens.advance(0.2);
    CHECK(screens.session()->game().tick() <= 1);
    click_button(screens, "Resume");
    click_button(screens, "Undo");
    CHECK(screens.session()->game().level().objects[1].angle == 200);
    click_button(screens, "Hint");
    CHECK(shows_words(screens, "glowing ghost"));
    wait_for_end(screens);
    CHECK(screens.title() == "a - Out of time - Moonbeam");
    CHECK(screens.session()->game().tick() == 300);
}

TEST_CASE("the editor scrubs a replay in both directions") {
    EditorRig rig;
    open_file(rig.editor,
              rig.home.write("r.json", replay_text({solvable("a"), {{"m", {}, 225, {}, 700}}, 900})));
    for (const Tick tick : {800, 100, 701, 699}) {
        rig.tab().canvas.playhead.tick = tick;
        CHECK(rig.tab().canvas.shown().trace.all_houses_lit() == (tick > 700));
    }
}

TEST_CASE("the pack panel names a missing level and writes each change") {
    EditorRig rig;
    rig.home.write("a.json", level_text(solvable("a")));
    open_file(rig.editor, rig.home.write("pack.json", pack_text({.levels = {"gone.json", "a.json"}})));
    rig.catch_up();
    REQUIRE(rig.editor.pack);
    editor::OpenPack& pack = *rig.editor.pack;
    CHECK(pack.entries()[0].status == "missing");
    CHECK(pack.entries()[1].status == "solution wins");
    REQUIRE(pack.duplicate(1));
    REQUIRE(pack.move(2, 0));
    REQUIRE(pack.remove(1));
    CHECK(load_pack(rig.home / "pack.json")->pack.levels == std::vector<std::string>{"a-2.json", "a.json"});
    CHECK(load_level(rig.home / "a-2.json")->level.id != "a");
    rig.home.write("pack.json", pack_text({.levels = {"a.json"}}));
    CHECK_FALSE(pack.remove(0));
}

}  // namespace
}  // namespace moonbeam::test
