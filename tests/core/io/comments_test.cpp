#include <doctest/doctest.h>
#include <fmt/core.h>

#include <random>

#include "core/io/for_players.hpp"
#include "core/io/json.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/replay_file.hpp"
#include "core/play/records/playlist.hpp"
#include "core/play/records/sitting_file.hpp"
#include "tests/core/io/import_support.hpp"
#include "tests/support/dressed_levels.hpp"

namespace moonbeam::test {
namespace {

constexpr std::string_view commented_by_hand = R"(/*
 Title
   and more
*/
{
  "format": "moonbeam-level", "version": 1,
  "size": [/* wide */ 960, 540], // and low
  // no gravity yet
  "gravity": [0, 0],
  "name": "http://a /* b */ \" //",
  "objects": [ // back to front
    // the moon
    {"type": "light"}, /* a copy */ {"id": "c", "prefab": "p"},
    {"id": "gone", "prefab": "p", "overrides": {"w": null}}, // has no parts
    {"id": "m", "type": "mirror", // inside
     "length": 8, "player": {"rotate": true}} // behind
    // {"type": "wall"}
  ],
  "prefabs": [{"name": "p", "objects": [
    // its wall
    {"id": "w", "type": "wall", "length": 9}]}],
  "solution": [
    {"object": "m", "angle": 5},
    //second
    {"object": "m", "angle": 6}]
}
// the end)";

constexpr std::string_view commented_canonically = R"(// Title
//   and more
{
  "format": "moonbeam-level",
  "version": 1,
  "name": "http://a /* b */ \" //",
  // and low
  // wide
  "size": [960, 540],
  "prefabs": [
    // its wall
    {"name": "p", "objects": [{"id": "w", "type": "wall", "length": 9}]}
  ],
  // back to front
  "objects": [
    // the moon
    {"id": "light1", "type": "light"},
    // a copy
    {"id": "c", "prefab": "p"},
    // inside
    // behind
    {"id": "m", "type": "mirror", "length": 8, "player": {"rotate": true}}
    // has no parts
    // {"type": "wall"}
  ],
  "solution": [
    {"object": "m", "angle": 5},
    //second
    {"object": "m", "angle": 6}
  ]
  // no gravity yet
  // the end
}
)";

// Puts "secret0;", "secret1;" and so on between the tokens of `json`, which has no escapes. Gives how many.
std::size_t plant_comments(std::string& json, std::mt19937& random) {
    constexpr std::array forms{"/*secret{};*/", "//secret{}; */ \"\n", "\r\n// secret{};\r",
                               " /* \"x\": [\rsecret{};\n}} // */\n"};
    std::string planted;
    std::size_t count = 0;
    bool is_in_text = false;
    const auto maybe_plant = [&] {
        if (random() % 4 == 0) planted += fmt::format(fmt::runtime(forms[random() % forms.size()]), count++);
    };
    for (const char character : json) {
        is_in_text = is_in_text != (character == '"');
        const bool is_mark =
            !is_in_text && std::string_view("{}[]:,").find(character) != std::string_view::npos;
        if (is_mark) maybe_plant();
        planted += character;
        if (is_mark) maybe_plant();
    }
    json = planted;
    return count;
}

void check_comments_are_kept(const std::string& clean, const std::function<std::string(std::string)>& saved) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        std::string text = clean;
        const std::size_t count = plant_comments(text, random);
        const std::string once = saved(text);
        for (std::size_t i = 0; i < count; ++i) {
            const std::string mark = fmt::format("secret{};", i);
            REQUIRE(mentions(once, mark));
            REQUIRE(once.find(mark) == once.rfind(mark));
        }
        CHECK(parse_json(once).value().root == parse_json(clean).value().root);
        CHECK(saved(once) == once);
    }
}

}  // namespace

TEST_CASE("comments are saved above what they were beside") {
    const LoadedLevel loaded = parse_level(std::string(commented_by_hand), "").value();
    CHECK(loaded.warnings.empty());
    CHECK(level_text(loaded.level) == commented_canonically);
    CHECK(level_text(level_in(std::string(commented_canonically))) == commented_canonically);
}

TEST_CASE("comments anywhere in a level or a pack are saved once and change nothing else") {
    const Level level = level_in(dressed_level_text());
    check_comments_are_kept(level_text(level),
                            [](const std::string& text) { return level_text(level_in(text)); });
    const auto saved_pack = [](std::string text) {
        return pack_text(parse_pack(std::move(text), "").value().pack);
    };
    check_comments_are_kept(
        pack_text({.levels = {"a", "b", "a"}, .theme = level.theme, .prefabs = level.prefabs}), saved_pack);
    check_comments_are_kept(
        pack_text({.unknown_keys = {{"prefabs", parse_json("[1, [2], []]").value().root}}}), saved_pack);
}

TEST_CASE("no text breaks out of comments") {
    Level level;
    level.comments.closing = "a\r,\"b\": 1\n*/ ,\"c\": 1\xE2\x80\xA8,\"d\": 1\t\x1b\xFF";
    level.comments.closing += '\0';
    const std::string text = level_text(level);
    CHECK(mentions(text, "  //a\\x0d,\"b\": 1\n  //*/ ,\"c\": 1\n  //,\"d\": 1\t\\x1b\xEF\xBF\xBD\\x00\n}"));
    CHECK(without_comments(level_in(text)) == Level{});
    CHECK(level_text(level_in(text)) == text);
}

TEST_CASE("comments reach no player and change no key of their progress") {
    Level clean = level_in(dressed_level_text());
    clean.id.clear();  // Then its progress goes by its text.
    std::string text = level_text(clean);
    std::mt19937 random(1);
    REQUIRE(plant_comments(text, random) > 50);
    const Level commented = level_in(text);
    CHECK(without_comments(commented) == clean);
    CHECK(for_players(commented) == for_players(clean));
    CHECK(edition_line(*edition_of(commented, "a", "A")) == edition_line(*edition_of(clean, "a", "A")));
    CHECK(playlist_of(commented, {}).listing(0).key.likeness ==
          playlist_of(clean, {}).listing(0).key.likeness);
    Replay replay;
    replay.level = commented;
    replay.moves = commented.solution;
    CHECK_FALSE(mentions(replay_text(replay), "secret"));
    CHECK_FALSE(mentions(tmj_text(commented), "secret"));
}

}  // namespace moonbeam::test
