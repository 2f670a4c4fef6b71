#include <doctest/doctest.h>
#include <fmt/core.h>

#include <thread>

#include "core/io/level_file.hpp"
#include "core/play/records/folder_stores.hpp"
#include "tests/released/files.hpp"
#include "tests/rigs/games.hpp"
#include "tests/rigs/hands.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

GameScreens opened(const std::filesystem::path& pack, const Scratch& data) {
    return game_in({load_playlist(pack).value()}, data.path());
}

void win_first_level(const std::filesystem::path& pack, const Scratch& data) {
    GameScreens screens = opened(pack, data);
    win_next_level(screens);
    REQUIRE(shows_win(screens));
}

bool first_is_won(const std::filesystem::path& pack, const Scratch& data) {
    return opened(pack, data).playthrough().is_unlocked(1);
}

PlayerRecords records_in(const Scratch& data) {
    return PlayerRecords(std::make_unique<ProgressFolder>(data.path()));
}

TEST_CASE("two packs whose levels have the same file names or short ids keep their progress apart") {
    for (const char* id : {"", "1"}) {
        CAPTURE(id);
        const Scratch data;
        const Scratch one;
        const Scratch other;
        const auto first = write_game(one, {easy_level(id, "Dawn"), easy_level("", "Noon")});
        const auto second = write_game(other, {easy_level(id, "Dusk"), easy_level("", "Night")});
        win_first_level(first, data);
        CHECK(first_is_won(first, data));
        CHECK_FALSE(first_is_won(second, data));
        win_first_level(second, data);
        CHECK(first_is_won(first, data));
        CHECK(first_is_won(second, data));
    }
}

TEST_CASE("packs with different ids share no stars though their levels have one id and name") {
    // The editor's ids look like the digest of a place.
    for (const auto& [one_id, other_id] :
         {std::pair{"spring", "autumn"}, {"0123456789abcdef", "fedcba9876543210"}}) {
        for (const char* level_id : {"", "dawn", "3fa85f6457174562"}) {
            CAPTURE(one_id);
            CAPTURE(level_id);
            const Scratch data;
            const Scratch here;
            const Scratch there;
            const std::vector<Level> levels{easy_level(level_id, "Dawn"), easy_level("", "Noon")};
            win_first_level(write_game(here, levels, {.id = one_id}), data);
            CHECK_FALSE(first_is_won(write_game(there, levels, {.id = other_id}), data));
            CHECK_FALSE(first_is_won(write_game(here, levels, {.id = other_id}), data));
            CHECK(first_is_won(write_game(there, levels, {.id = one_id}), data));
        }
    }
}

TEST_CASE("what was won before a pack had an id does not count for a copy with another id") {
    const Scratch data;
    const Scratch here;
    const Scratch there;
    const std::vector<Level> levels{easy_level("dawn", "Dawn"), easy_level("", "Noon")};
    win_first_level(write_game(here, levels), data);
    CHECK(first_is_won(write_game(here, levels, {.id = "spring"}), data));
    CHECK_FALSE(first_is_won(write_game(there, levels, {.id = "autumn"}), data));
}

TEST_CASE("a released result stays with its pack's id") {
    const Scratch data;
    data.write("progress.json", released_text("b4c7428/progress.json"));
    const Scratch copy;
    const std::vector<Level> levels{load_level(released("b4c7428/game/courtyard.json")).value().level,
                                    easy_level("", "Noon")};
    CHECK_FALSE(first_is_won(write_game(copy, levels, {.id = "another"}), data));
    CHECK(first_is_won(write_game(copy, levels, {.id = "ada-lanterns"}), data));
}

TEST_CASE("a skip outlasts a new pack id and then a move") {
    const Scratch data;
    const Scratch here;
    const Scratch there;
    const std::vector<Level> levels{easy_level("", "Dawn"), easy_level("", "Noon")};
    GameScreens screens = opened(write_game(here, levels), data);
    for (const char* label : {"Play", "Menu", "Skip level"}) click_button(screens, label);
    CHECK(opened(write_game(here, levels, {.id = "day"}), data).playthrough().is_unlocked(1));
    CHECK(opened(write_game(there, levels, {.id = "day"}), data).playthrough().is_unlocked(1));
}

TEST_CASE("a new tester starts without stars and skips and other games keep theirs") {
    const Scratch data;
    const Scratch game;
    const Scratch other_game;
    const std::vector<Level> levels{easy_level("dawn", "Dawn"), easy_level("", "Noon"),
                                    easy_level("", "Dusk")};
    const auto pack = write_game(game, levels);
    const auto other = write_game(other_game, levels);
    GameScreens screens = opened(pack, data);
    win_next_level(screens);
    screens.advance(3);
    for (const char* label : {"Next level", "Menu", "Skip level", "Menu", "Levels", "Back"})
        click_button(screens, label);
    REQUIRE(first_is_won(other, data));
    PlayerRecords stale = records_in(data);

    click_button(screens, "Playtest file");
    screens.advance(1);
    const Vec2 pixel = button_named(screens, "New tester");
    for (int half_of_a_double_click = 0; half_of_a_double_click < 2; ++half_of_a_double_click) {
        screens.press(pixel, {});
        screens.release();
    }
    CHECK(shows_words(screens, "This clears the stars"));
    CHECK(screens.playthrough().is_unlocked(1));
    for (const char* label : {"New tester", "Back"}) click_button(screens, label);
    stale.record_win(load_playlist(pack).value().listing(0).key, {3, 1});
    for (const std::size_t level : {1U, 2U}) {
        CHECK_FALSE(screens.playthrough().is_unlocked(level));
        CHECK_FALSE(opened(pack, data).playthrough().is_unlocked(level));
    }
    CHECK(first_is_won(other, data));
    CHECK_FALSE(first_is_won(write_game(game, levels, {.id = "day"}), data));

    win_first_level(pack, data);
    CHECK(records_in(data).best_for(load_playlist(pack).value().listing(0).key).value().ticks > 1);
    CHECK_FALSE(opened(pack, data).playthrough().is_unlocked(2));
}

TEST_CASE("a replay that cannot be saved is reported until the next one is saved") {
    const Scratch data;
    const Scratch game;
    const auto in_the_way = data.write("replays", "");
    GameScreens screens = opened(write_game(game, {easy_level("", "Dawn"), easy_level("", "Noon")}), data);
    win_next_level(screens);
    screens.advance(3);
    CHECK(shows_words(screens, "The replay of your last play"));
    std::filesystem::remove(in_the_way);
    win_next_level(screens);
    screens.advance(3);
    CHECK_FALSE(shows_words(screens, "The replay of your last play"));
}

TEST_CASE("files of one name in two folders of a pack are two levels") {
    const Scratch data;
    const Scratch game;
    for (const char* folder : {"easy", "hard", "worst"}) {
        std::filesystem::create_directory(game / folder);
        game.write(std::string(folder) + "/1.json", level_text(easy_level("", folder)));
    }
    const auto pack =
        game.write("pack.json", pack_text({.levels = {"easy/1.json", "hard/1.json", "worst/1.json"}}));
    win_first_level(pack, data);
    CHECK(opened(pack, data).playthrough().is_unlocked(1));
    CHECK_FALSE(opened(pack, data).playthrough().is_unlocked(2));
}

TEST_CASE("progress outlasts an edit and a new level and a new name and a move and a new pack id in turn") {
    const Scratch data;
    const Scratch here;
    const Scratch there;
    const Scratch elsewhere;
    std::vector<Level> levels{easy_level("", "Dawn"), easy_level("", "Noon")};
    win_first_level(write_game(here, levels), data);
    levels[0].name = "Sunrise";
    levels.push_back(easy_level("", "Dusk"));
    CHECK(first_is_won(write_game(here, levels, {.name = "A day"}), data));
    CHECK(first_is_won(write_game(there, levels, {.name = "A day"}), data));
    levels[0].time_limit = 30;
    CHECK(first_is_won(write_game(there, levels, {.name = "A day", .id = "day"}), data));
    levels[0].time_limit = 40;
    CHECK(first_is_won(write_game(elsewhere, levels, {.name = "Days", .id = "day"}), data));
}

TEST_CASE("a level with an id keeps its result when it is edited and moved at once") {
    for (const auto& [id, later_name] : {std::pair{"dawn", "Dawn"}, {"3fa85f6457174562", "Sunrise"}}) {
        const Scratch data;
        const Scratch here;
        const Scratch there;
        win_first_level(write_game(here, {easy_level(id, "Dawn"), easy_level("", "Noon")}), data);
        Level edited = easy_level(id, later_name);
        edited.time_limit = 30;
        CHECK(first_is_won(write_game(there, {edited, easy_level("", "Noon")}), data));
    }
}

TEST_CASE("a result that was saved under a file's name alone still counts") {
    const Scratch data;
    const Scratch game;
    data.write("progress.json", R"({"format": "moonbeam-progress", "version": 1, "levels": [
        {"id": "1.json", "stars": 2, "ticks": 500, "game": 7}, {"id": "other", "stars": 1, "ticks": 9}]})");
    const auto pack = write_game(game, {easy_level("", "Dawn"), easy_level("", "Noon")});
    CHECK(first_is_won(pack, data));
    win_first_level(pack, data);
    CHECK(records_in(data).best_for({"1.json"}) == Best{2, 500});
    CHECK(records_in(data).best_for({"other"}) == Best{1, 9});
}

TEST_CASE("the progress that the release wrote carries over") {
    const Scratch data;
    data.write("progress.json", released_text("progress.json"));
    CHECK(opened(released("levels/pack.json"), data).playthrough().is_unlocked(2));
    const Playlist list = load_playlist(released("levels/pack.json")).value();
    const PlayerRecords records = records_in(data);
    CHECK(records.best_for(list.listing(0).key) == Best{3, 1065});
    CHECK(records.best_for(list.listing(1).key) == Best{3, 292});
    CHECK_FALSE(records.best_for(list.listing(2).key));
}

TEST_CASE("games that save at the same moment lose no win and no replay") {
    constexpr int games = 6;
    constexpr int wins = 10;
    const Scratch data;
    {
        std::vector<std::jthread> players;
        players.reserve(games);
        for (int game = 0; game < games; ++game) {
            players.emplace_back([&data, game] {
                PlayerRecords records = records_in(data);
                for (int win = 0; win < wins; ++win) {
                    records.record_win({fmt::format("{}-{}", game, win)}, {3, 100});
                    records.keep_replay({easy_level("same", "")});
                }
            });
        }
    }
    const PlayerRecords records = records_in(data);
    for (int i = 0; i < games * wins; ++i)
        CHECK(records.best_for({fmt::format("{}-{}", i / wins, i % wins)}));
    CHECK(std::distance(std::filesystem::directory_iterator(data / "replays"), {}) == games * wins);
}

TEST_CASE("a worse result from a stale window takes nothing away") {
    const Scratch data;
    PlayerRecords stale = records_in(data);
    records_in(data).record_win({"a"}, {3, 400});
    stale.record_win({"a"}, {1, 300});
    CHECK(records_in(data).best_for({"a"}) == Best{3, 300});
}

TEST_CASE("the level select shows what another window wins") {
    const Scratch data;
    const Scratch game;
    const auto pack = write_game(game, {easy_level("", "Dawn"), easy_level("", "Noon")});
    GameScreens waiting = opened(pack, data);
    win_first_level(pack, data);
    CHECK(waiting.advance(1));
    CHECK(waiting.playthrough().is_unlocked(1));
    CHECK_FALSE(waiting.advance(1));
}

TEST_CASE("a win that could not be saved is saved later") {
    const Scratch data;
    PlayerRecords records = records_in(data);
    {
        const FileSizeLimit full_disk(10);
        records.record_win({"a"}, {3, 100});
    }
    CHECK(records.has_unsaved_win());
    records.refresh();
    CHECK_FALSE(records.has_unsaved_win());
    CHECK(records_in(data).best_for({"a"}));
}

TEST_CASE("progress that is damaged during a game is filled again with all that it held") {
    const Scratch data;
    records_in(data).record_win({"earlier"}, {2, 100});
    PlayerRecords records = records_in(data);
    data.write("progress.json", "{oops");
    records.record_win({"later"}, {3, 100});
    CHECK(records_in(data).best_for({"earlier"}) == Best{2, 100});
    CHECK(records_in(data).best_for({"later"}) == Best{3, 100});
}

}  // namespace
}  // namespace moonbeam::test
