#include <doctest/doctest.h>

#include <set>

#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/replay_file.hpp"
#include "editor/opening.hpp"
#include "editor/shell/settings.hpp"
#include "tests/released/files.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("released levels open and are written back to the byte") {
    std::set<std::string_view> kinds;
    for (const std::filesystem::path& file : released_files_in("levels")) {
        if (file.filename() == "pack.json") continue;
        CAPTURE(file);
        const LoadedLevel loaded = load_level(file).value();
        CHECK(level_text(loaded.level) == released_text(file));
        CHECK(loaded.warnings.empty() == (file.filename() != "unknown-keys.json"));
        for (const Object& object : loaded.level.objects) kinds.insert(name_of(object.kind));
    }
    CHECK(kinds.size() == 15);
}

TEST_CASE("a released pack opens with all of its levels") {
    const std::filesystem::path file = released("levels/pack.json");
    const Pack pack = load_pack(file).value().pack;
    CHECK(pack_text(pack) == released_text(file));
    REQUIRE(pack.levels.size() == 3);
    for (const std::string& entry : pack.levels) CHECK(load_playable(path_in_pack(file, entry)).has_value());
}

TEST_CASE("released replays end with the hash that they recorded") {
    const std::vector<std::filesystem::path> files = released_files_in("replays");
    REQUIRE(files.size() == 27);
    for (const std::filesystem::path& file : files) {
        CAPTURE(file);
        const Replay replay = load_replay(file).value();
        CHECK(hash_text(run_replay(replay).value().state_hash()) == hash_text(replay.hash));
    }
}

TEST_CASE("a released replay that shows a fault still plays and says that the rules have changed") {
    const std::vector<std::filesystem::path> files = released_files_in("corrected");
    REQUIRE(files.size() == 4);
    for (const std::filesystem::path& file : files) {
        CAPTURE(file);
        const Finished checked = run_program({MOONBEAM_PROGRAM, "check", file});
        CHECK(checked.status == 0);
        CHECK(mentions(checked.out, "warning: the replay was recorded under earlier rules"));

        EditorRig rig;
        editor::open_file(rig.editor, file);
        REQUIRE(rig.tab().canvas.replay() != nullptr);
        CHECK(run_replay(*rig.tab().canvas.replay()).value().tick() == load_replay(file)->ticks);
        CHECK(mentions(rig.shell.notice.value().text, "recorded under earlier rules"));
    }
}

TEST_CASE("earlier rules do not excuse a released replay that no correction touches") {
    Replay replay = load_replay(released("replays/played-over-the-ridge.json")).value();
    CHECK(replay.rules == 1);
    replay.moves.back().angle = 316;
    CHECK(rerun(replay).value().ending == Rerun::Ending::different);
    replay.moves.back().position = Vec2{5, 5};
    CHECK(rerun(replay).error().reason == "may not be moved");

    Replay recorded_today = load_replay(released("corrected/stadium.json")).value();
    recorded_today.rules = present_rules;
    CHECK(rerun(parse_replay(replay_text(recorded_today), "").value()).value().ending ==
          Rerun::Ending::different);
}

TEST_CASE("released settings keep every value") {
    const editor::Settings stored{.ui_scale = 1.25,
                                  .grid_size = 16,
                                  .wheel_pans = true,
                                  .snap = false,
                                  .snap_to_grid = false,
                                  .snap_to_angles = false,
                                  .snap_to_ends = false,
                                  .snap_to_beam = false,
                                  .show_grid = false,
                                  .show_ghosts = false,
                                  .show_solver = true,
                                  .show_frame_time = true,
                                  .show_normals = true,
                                  .show_angles = true,
                                  .show_surfaces = true,
                                  .show_cells = true,
                                  .show_contacts = false,
                                  .show_velocities = false,
                                  .show_bounds = true,
                                  .show_pair_cells = true,
                                  .window_size = {1300, 820},
                                  .left_width = 220,
                                  .right_width = 300,
                                  .bottom_height = 180,
                                  .recent_files = {"/tmp/over-the-ridge.json"}};
    const editor::LoadedSettings loaded = editor::load_settings(released("settings.json"));
    CHECK_FALSE(loaded.damage);
    CHECK(loaded.settings == stored);
}

TEST_CASE("a released draft is recovered and still knows that its file is unchanged") {
    EditorRig rig;
    const std::filesystem::path draft = released_files_in("recovery").at(0);
    const std::filesystem::path file =
        rig.home.write("ridge.json", released_text("levels/over-the-ridge.json"));
    const std::filesystem::path folder = folders_in(rig.home).state / "recovery" / draft.filename();
    // Only the path is replaced, since the level is somewhere else now.
    const std::string origin = released_text(draft / "1.origin");
    rig.home.write(folder / "1.origin", origin.substr(0, origin.find(' ') + 1) + file.string());
    rig.home.write(folder / "1.json", released_text(draft / "1.json"));

    rig.whole.start({});
    rig.answer("Recover");
    rig.key("Ctrl+S");
    CHECK(rig.question().empty());
    CHECK(rig.home.read("ridge.json") == released_text(draft / "1.json"));
}

}  // namespace
}  // namespace moonbeam::test
