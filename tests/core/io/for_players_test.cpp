#include "core/io/for_players.hpp"

#include <doctest/doctest.h>

#include "core/draw/scene_art.hpp"
#include "core/game/game.hpp"
#include "core/io/level_file.hpp"
#include "core/io/replay_file.hpp"
#include "core/level/scenery.hpp"
#include "core/play/records/sitting_file.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

// Wherever a file has room for something that players do not see, it says "secret".
Level level_full_of_secrets() {
    return level_in(level_file_with(R"("id": "a", "properties": {"a": "secret"}, "secret": 1,
    "theme": {"base": "dusk", "secret": 1},
    "layers": [{"name": "secret-far", "opacity": 0.5, "hidden": true, "secret": 1}, {"name": ""},
               {"name": "secret-off", "opacity": 0}, {"name": "secret-unused", "locked": true}],
    "prefabs": [{"name": "secret-lamp", "secret": 1, "objects": [{"id": "post", "type": "wall", "size": [9, 9], "properties": "secret"}]},
                {"name": "secret-spare", "objects": [{"type": "wall", "size": [9, 9], "picture": "secret.png"}]}],
    "objects": [
      {"id": "moon", "type": "light", "position": [100, 100], "group": "secret", "locked": true, "hidden": true},
      {"id": "m", "type": "mirror", "position": [500, 100], "length": 80, "player": {"rotate": true, "secret": 1}, "secret": 1},
      {"id": "home", "type": "house", "position": [500, 500], "size": [60, 60], "picture": "dark.png", "lit_picture": "lit.png", "properties": ["secret"]},
      {"id": "lamp", "prefab": "secret-lamp", "position": [700, 700], "secret": 1},
      {"type": "wall", "position": [-300, 800], "size": [50, 50], "picture": "cloud.png", "scenery": true, "layer": "secret-far", "motion": {"path": [[900, 0]], "secret": 1}},
      {"type": "wall", "position": [-20, 900], "size": [50, 50], "picture": "edge.png", "lit_picture": "secret.png"},
      {"type": "wall", "position": [-30, 700], "size": [50, 50], "picture": "secret.png"},
      {"type": "wall", "position": [800, 800], "size": [50, 50], "picture": "secret.png", "opacity": 0.001},
      {"type": "wall", "position": [800, 900], "size": [50, 50], "picture": "secret.png", "layer": "secret-off"},
      {"id": "secret", "type": "wall", "position": [500, 500], "size": [900, 900], "picture": "secret.png", "scenery": true, "shown": "editor-only"},
      {"type": "gate", "position": [900, 300], "size": [50, 50], "picture": "secret.png", "lit_picture": "open.png", "open": true, "scenery": true},
      {"type": "note", "position": [200, 300], "text": "secret", "opacity": 0},
      {"type": "note", "position": [200, -100], "text": "a secret in the margin"},
      {"type": "note", "position": [-10, 300], "text": "Turn the mirror", "align": "left"}],
    "solution": [{"object": "m", "angle": 225, "secret": 1}])"));
}

// What is not clear, in order, and where within the level it starts.
std::vector<std::array<double, 3>> strokes_seen(const Level& level) {
    DisplayList list;
    Sketch sketch(list, {.size = level.size, .centre = level.size / 2});
    draw_scene(sketch, level, trace_light(level));
    std::vector<std::array<double, 3>> strokes;
    for (const Command& command : list.commands) {
        const Vec2 start = list.points_of(command).front();
        if (command.color.alpha > 0 && level.bounds().contains(start))
            strokes.push_back({start.x, start.y, static_cast<double>(command.color.alpha)});
    }
    return strokes;
}

}  // namespace

TEST_CASE("the level for players holds what they can see and nothing else") {
    const Level seen = for_players(level_full_of_secrets());
    for (const char* word : {"secret", "locked", "hidden"}) CHECK_FALSE(mentions(level_text(seen), word));
    CHECK(mentions(level_text(seen), "Turn the mirror"));
    std::string pictures;
    for (const PictureUse& use : pictures_in(seen)) pictures += use.path + " ";
    CHECK(pictures == "dark.png lit.png cloud.png edge.png open.png ");
}

TEST_CASE("the level for players plays and looks like the designer's") {
    for (const Level& level : {level_full_of_secrets(), level_in(dressed_level_text())}) {
        const Level seen = level_in(level_text(for_players(level)));
        CHECK(strokes_seen(seen) == strokes_seen(level));
        CHECK(run_replay({seen, seen.solution, 90})->state_hash() ==
              run_replay({level, level.solution, 90})->state_hash());
    }
}

TEST_CASE("replays and playtest files hold only the level for players") {
    const Level level = level_full_of_secrets();
    for (const std::string& text :
         {replay_text({level, {}, 1}), edition_line(*edition_of(level, "a", "A"))}) {
        CHECK(mentions(text, "moon"));
        CHECK_FALSE(mentions(text, "secret"));
        CHECK_FALSE(mentions(text, ".png"));
    }
}

TEST_CASE("plays of a level are of one edition whether or not their page held its properties") {
    const Level level = level_full_of_secrets();
    const std::shared_ptr<const Edition> edition = edition_of(level, "a", "A");
    CHECK(edition_of(edition->level, "a", "A")->digest == edition->digest);
    CHECK(edition_of(for_players(level_in(dressed_level_text())), "a", "A")->digest ==
          edition_of(level_in(dressed_level_text()), "a", "A")->digest);

    Level plain = corner_puzzle();
    const std::string digest = edition_of(plain, "a", "A")->digest;
    plain.properties = level.properties;
    CHECK(edition_of(plain, "a", "A")->digest == digest);
}

}  // namespace moonbeam::test
