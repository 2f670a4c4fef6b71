// What commit b4c7428 stored, with the keys and the kinds of file that were new in it.
#include <doctest/doctest.h>

#include "core/io/capture/capture_reader.hpp"
#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/replay_file.hpp"
#include "core/pictures/picture_files.hpp"
#include "core/play/records/folder_stores.hpp"
#include "core/play/records/sitting_file.hpp"
#include "editor/opening.hpp"
#include "editor/shell/settings.hpp"
#include "levels/campaign.hpp"
#include "tests/released/files.hpp"
#include "tests/rigs/editor_rig.hpp"

namespace moonbeam::test {
namespace {

Level lantern_level(const std::string& name) {
    return load_level(released("b4c7428/game/" + name)).value().level;
}

const Object& object_in(const ObjectList& objects, std::string_view id) {
    CAPTURE(id);
    REQUIRE(objects.find(id) != nullptr);
    return *objects.find(id);
}

std::string released_fragment(const std::string& name) {
    const std::string address = released_text("b4c7428/links/" + name);
    return address.substr(address.find('#'));
}

Capture released_capture(const std::string& name) {
    ParsedCapture parsed = parse_capture(released_text("b4c7428/captures/" + name));
    CHECK_FALSE(parsed.notes.error);
    CHECK(parsed.notes.warnings.empty());
    CHECK(parsed.notes.cut_line == 0);
    return std::move(parsed.capture);
}

TEST_CASE("b4c7428: levels and packs open without a warning and are written back to the byte") {
    for (const std::string name : {"courtyard.json", "sluice.json", "hard/rockfall.json"}) {
        CAPTURE(name);
        const LoadedLevel loaded = load_level(released("b4c7428/game/" + name)).value();
        CHECK(loaded.warnings.empty());
        CHECK(level_text(loaded.level) == released_text("b4c7428/game/" + name));
    }
    for (const std::string name : {"pack.json", "without-id.json"}) {
        CAPTURE(name);
        const LoadedPack loaded = load_pack(released("b4c7428/game/" + name)).value();
        CHECK(loaded.warnings.empty());
        CHECK(pack_text(loaded.pack) == released_text("b4c7428/game/" + name));
    }
}

TEST_CASE("b4c7428: nested copies are placed and overridden as they were") {
    const ObjectList objects = lantern_level("courtyard.json").objects;
    CHECK(objects.size() == 18);
    const Object& west = object_in(objects, "west/right/cap");
    CHECK(west.position == Vec2{240, 365});
    CHECK(west.look.opacity == 0.25);
    CHECK(west.look.tile == 16);
    CHECK(west.layer == "far");
    CHECK(west.group == "yard/fences");
    CHECK(object_in(objects, "west/left/shaft").look.picture.path == "art/post.png");

    // Flipped, doubled and turned by 90°, (x, y) goes to (820 − 2y, 300 − 2x).
    CHECK(object_in(objects, "east/right/cap").position == Vec2{890, 220});
    CHECK(std::get<BoxShape>(object_in(objects, "east/right/shaft").shape).size == Vec2{20, 120});
    const Object& changed = object_in(objects, "east/left/shaft");
    CHECK(changed.position == Vec2{820, 380});
    CHECK(std::get<BoxShape>(changed.shape).size == Vec2{12, 50});
    CHECK(changed.look.picture.empty());
    CHECK(changed.locked);
    CHECK(objects.find("east/rope") == nullptr);
}

TEST_CASE("b4c7428: a level keeps its theme and layers and looks") {
    const Level level = lantern_level("courtyard.json");
    CHECK(level.theme == ThemeChoice{.base = ThemeName::frost,
                                     .skyline = Skyline::pines,
                                     .sky_top = Tint{0x010203},
                                     .sky_bottom = Tint{0x111213},
                                     .ground = Tint{0x212223},
                                     .ground_edge = Tint{0x313233},
                                     .water = Tint{0x414243},
                                     .beam = Tint{0xF1F2F3},
                                     .mirror = Tint{0x616263},
                                     .house = Tint{0x717273},
                                     .roof = Tint{0x818283},
                                     .gate = Tint{0x919293},
                                     .text = Tint{0xA1A2A3}});
    CHECK(level.layers == std::vector<Layer>{{.name = "far", .locked = true, .opacity = 0.5},
                                             {.name = ""},
                                             {.name = "sketch", .hidden = true}});
    CHECK(level.backdrop.path == "art/sky.jpg");
    CHECK(object_in(level.objects, "home").look ==
          Look{.picture = {"art/post.png"}, .lit_picture = {"art/coping.png"}, .flip_picture = true});
    CHECK(object_in(level.objects, "mist").look == Look{.opacity = 0.3, .shown = Shown::front});
    CHECK(object_in(level.objects, "plan").is_reference());
    CHECK(object_in(level.objects, "pond").as<Mirror>()->water);
    CHECK(*object_in(level.objects, "sign").as<Note>() ==
          Note{"Turn the vane — 月", 24, Tint{0xFFCC66}, Align::left});
}

TEST_CASE("b4c7428: a level keeps its rules") {
    const Level courtyard = lantern_level("courtyard.json");
    CHECK(courtyard.least_pieces == 1);
    CHECK(courtyard.cell == 40);
    CHECK(object_in(courtyard.objects, "vane").must_be_moved);
    CHECK(object_in(courtyard.objects, "vane").must_be_passed);
    CHECK(object_in(courtyard.objects, "pane").as<Filter>()->recolor);
    CHECK(object_in(courtyard.objects, "shutter").as<Filter>()->one_way);
    const Level sluice = lantern_level("sluice.json");
    CHECK(object_in(sluice.objects, "latch").as<Switch>()->latch);
    CHECK(object_in(sluice.objects, "gong").as<Switch>()->linger == 4);
    CHECK(object_in(sluice.objects, "bar").as<Gate>()->needs_all);
    CHECK(lantern_level("hard/rockfall.json").use_whole_tray);
}

TEST_CASE("b4c7428: a pack keeps its id and prefabs and its levels get their themes and pictures") {
    const std::filesystem::path file = released("b4c7428/game/pack.json");
    const Pack pack = load_pack(file).value().pack;
    CHECK(pack.id == "ada-lanterns");
    REQUIRE(pack.prefabs.size() == 2);
    const Object& part = object_in(pack.prefabs[1].objects, "b/shaft");
    CHECK(part.position == Vec2{20, 0});
    CHECK(part.look == Look{.picture = {"art/post.png"}, .opacity = 0.5});

    const Playlist list = load_playlist(file).value();
    REQUIRE(list.levels.size() == 3);
    CHECK(list.levels[1].value().theme == ThemeChoice{.base = ThemeName::forest});
    CHECK(list.levels[2].value().theme ==
          ThemeChoice{.base = ThemeName::dusk, .skyline = Skyline::dunes, .beam = Tint{0xFFF4D6}});
    std::map<std::string, Vec2> sizes;
    for (const auto& level : list.levels) {
        for (const auto& [path, found] : read_pictures(level.value())) {
            REQUIRE_MESSAGE(found.picture, found.fault);
            sizes[std::filesystem::path(path).filename().string()] = found.picture->size();
        }
    }
    CHECK(sizes.size() == 4);
    CHECK(sizes["sky.jpg"] == Vec2{32, 18});
}

TEST_CASE("b4c7428: replays end with the hash that they recorded") {
    const std::vector<std::filesystem::path> files = released_files_in("b4c7428/replays");
    REQUIRE(files.size() == 25);
    for (const std::filesystem::path& file : files) {
        CAPTURE(file);
        const Replay replay = load_replay(file).value();
        CHECK(replay.rules == 2);
        CHECK(hash_text(run_replay(replay).value().state_hash()) == hash_text(replay.hash));
    }
}

TEST_CASE("b4c7428: a playtest file keeps every play with its hints and notes and ratings") {
    const LoadedSittings loaded =
        parse_sittings(released_text(released_files_in("b4c7428/playtests").at(0)), "").value();
    CHECK(loaded.warnings.empty());
    REQUIRE(loaded.sittings.size() == 1);
    CHECK(loaded.sittings[0].tester == "Ada");
    const std::vector<Play>& plays = loaded.sittings[0].plays;
    REQUIRE(plays.size() == 4);
    CHECK(plays[0].end == PlayEnd::reset);
    CHECK(plays[0].hints == std::vector<Tick>{0});
    CHECK(plays[0].waited == 88);
    CHECK(plays[1].notes == std::vector<PinnedNote>{{"Is the pond a mirror?", {360, 500}, 0}});
    CHECK(plays[1].rating == 4);
    CHECK(plays[2].edition->title == "Sluice");
    CHECK(plays[2].moves == std::vector<Move>{{.object = "vane", .angle = 135.071, .tick = 1},
                                              {.object = "vane", .angle = 202.508, .tick = 37},
                                              {.object = "vane", .angle = 225.009, .tick = 73}});
    CHECK(plays[3].moves ==
          std::vector<Move>{{.object = "spare", .position = Vec2{600, 200}, .tray = false}});
    for (const Play& play : plays) {
        const Game game = run_replay(play.replay()).value();
        CHECK(game.state_hash() == play.hash);
        CHECK(game.won_at().has_value() == (play.end == PlayEnd::won));
    }
}

TEST_CASE("b4c7428: a recorder's capture keeps its shapes and the game's answers") {
    enum : std::uint8_t { ground, ledge, hero, coin };
    const Capture capture = released_capture("platformer.jsonl");
    CHECK(capture.header.y_up);
    CHECK(capture.header.tolerance == 0.001);
    CHECK(capture.header.margin == 0.02);
    REQUIRE(capture.size() == 4);
    const CaptureScene start = capture.scene_at(0);
    REQUIRE(start.shapes().size() == 4);
    CHECK(start.find(ground)->traits->is_static);
    CHECK(start.find(ground)->traits->one_sided);
    CHECK(start.find(ground)->traits->skin == 0.01);
    CHECK(start.find(ledge)->traits->facing == Vec2{0, 1});
    CHECK(start.find(coin)->traits->sensor);
    const ShapeTraits& traits = *start.find(hero)->traits;
    CHECK(std::tuple(traits.category, traits.mask, traits.group) == std::tuple(2U, 5U, -1));

    CHECK(capture[1].ignored == std::vector<ShapePair>{{hero, ledge}});
    REQUIRE(capture[1].rays.size() == 2);
    CHECK(capture[1].rays[0].hit == ShapeNumber{ground});
    CHECK(capture[1].rays[0].point == Vec2{3, 0});
    CHECK(capture[1].rays[0].ignored == std::vector<ShapeNumber>{hero});
    CHECK_FALSE(capture[1].rays[1].hit);
    CHECK(capture[2].removed == std::vector<ShapeNumber>{coin});
    CHECK(capture[2].note == "landed");
    CHECK(capture[2].contacts.value().at(0).normal == Vec2{0, 1});
    CHECK(capture[2].contacts.value().at(0).depth == 0.01);
    const ShapeMove& jump = capture[3].moves.at(0);
    CHECK(jump.teleport);
    CHECK(jump.transform.position == Vec2{-5, 4});
    CHECK(jump.transform.angle == doctest::Approx(90));
}

TEST_CASE("b4c7428: a capture of a level's bodies has all its frames") {
    const Capture capture = released_capture("rockfall.jsonl");
    REQUIRE(capture.size() == 91);
    const ShapeMove& last = capture[90].moves.at(0);
    CHECK(capture.ids()[last.shape].text == "stone");
    CHECK(last.transform.position == Vec2{254.21208480784895, 329.24918853656857});
}

TEST_CASE("b4c7428: a link to edit opens the level without its pictures") {
    EditorRig rig;
    editor::open_link(rig.editor, released_fragment("edit.txt"));
    const Level file = lantern_level("courtyard.json");
    CHECK(rig.level().name == "Courtyard");
    CHECK(rig.level().theme == file.theme);
    CHECK(rig.level().layers == file.layers);
    CHECK(rig.level().solution == file.solution);
    CHECK(rig.level().properties == file.properties);
    CHECK(rig.level().prefabs.size() == 2);
    // Six objects were nothing but pictures.
    CHECK(rig.level().objects.size() == 12);
    CHECK(rig.object("east/left/shaft").position == Vec2{820, 380});
}

TEST_CASE("b4c7428: a link to play starts a game that can be won") {
    EditorRig rig;
    editor::open_link(rig.editor, released_fragment("play.txt"));
    REQUIRE(rig.game());
    const Level& level = rig.game()->screens.session()->game().authored();
    CHECK(level.name == "Courtyard");
    CHECK(level.theme.base == ThemeName::frost);
    CHECK(level.objects.size() == 12);
    CHECK(run_replay({level, level.solution, ticks_per_second}).value().won_at() == 29);
}

TEST_CASE("b4c7428: progress and preferences carry over although the packs have moved") {
    const Scratch data;
    for (const std::string name : {"progress.json", "preferences.json"})
        data.write(name, released_text("b4c7428/" + name));
    const PlayerRecords records(std::make_unique<ProgressFolder>(data.path()));
    CHECK_FALSE(records.has_lost_earlier_wins());
    const Playlist lanterns = load_playlist(released("b4c7428/game/pack.json")).value();
    CHECK(records.best_for(lanterns.listing(0).key) == Best{3, 30});
    CHECK(records.best_for(lanterns.listing(1).key) == Best{3, 133});
    CHECK(records.best_for(lanterns.listing(2).key) == Best{3, 174});
    const Playlist sketches = load_playlist(released("b4c7428/game/without-id.json")).value();
    CHECK(records.best_for(sketches.listing(0).key) == Best{3, 174});
    CHECK(records.best_for(sketches.listing(1).key) == Best{3, 133});

    const Playlist lessons = campaign().front();
    CHECK(records.best_for(lessons.listing(0).key) == Best{3, 120});
    CHECK(records.has_skipped(lessons.listing(1).key));
    CHECK(records.was_played_last(lessons.listing(2).key));
    CHECK(records.is_muted());
}

TEST_CASE("b4c7428: settings keep the values that were new") {
    const editor::LoadedSettings loaded = editor::load_settings(released("b4c7428/settings.json"));
    CHECK_FALSE(loaded.damage);
    CHECK(loaded.settings == editor::Settings{.mark_scenery = false,
                                              .show_hit_labels = true,
                                              .recent_files = {"/tmp/lanterns/courtyard.json"}});
}

TEST_CASE("b4c7428: a draft with prefabs and pictures is recovered into its file") {
    EditorRig rig;
    const std::string original = released_text("b4c7428/game/courtyard.json");
    const std::filesystem::path file = rig.home.write("lanterns/courtyard.json", original);
    const std::filesystem::path draft = released_files_in("b4c7428/recovery").at(0);
    for (const std::string name : {"1.json", "1.origin"}) {
        // Only the paths are replaced, since the level is somewhere else now.
        constexpr std::string_view old_folder = "/tmp/lanterns";
        const std::string folder = file.parent_path().string();
        std::string text = released_text(draft / name);
        for (std::size_t at = text.find(old_folder); at != std::string::npos;
             at = text.find(old_folder, at + folder.size()))
            text.replace(at, old_folder.size(), folder);
        rig.home.write(folders_in(rig.home).state / "recovery" / draft.filename() / name, text);
    }

    rig.whole.start({});
    rig.answer("Recover");
    rig.key("Ctrl+S");
    CHECK(rig.question().empty());
    std::string expected = original;
    expected.insert(expected.find("\n  ],\n  \"solution\""),
                    ",\n    "
                    R"({"id": "house1", "type": "house", "position": [760, 160], "size": [28, 28]})");
    CHECK(rig.home.read("lanterns/courtyard.json") == expected);
}

}  // namespace
}  // namespace moonbeam::test
