#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/io/replay_file.hpp"
#include "core/play/records/sitting_file.hpp"
#include "core/publish/report_files.hpp"
#include "core/report/gather.hpp"
#include "core/report/report_words.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/puzzles/key_levels.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/sittings.hpp"

namespace moonbeam::test {
namespace {

Gathered gathered_from(const Scratch& folder) {
    return gather_plays(std::array{folder.path()});
}

LevelReport only_level_in(const Scratch& folder, const std::optional<Level>& present = {}) {
    std::vector<PresentLevel> levels;
    if (present) levels.push_back({present->id, present->name, *present});
    const Report report = make_report(gathered_from(folder).pile, levels);
    REQUIRE(report.levels.size() == 1);
    return *report.levels.front();
}

void write_three_testers(const Scratch& folder, const Level& level = two_way_level()) {
    Play hinted = meant_win(20);
    hinted.hints = {60};
    hinted.rating = 4;
    Play stuck = lost_play(90, PlayEnd::skipped);
    stuck.notes = {{"no idea", {400, 300}, 600}};
    stuck.rating = 1;
    folder.write("a.jsonl",
                 sitting_text("a", "Ann", level, {lost_play(10, PlayEnd::reset), hinted, meant_win(5)}));
    folder.write("b.jsonl", sitting_text("b", "", level, {shortcut_win(8)}));
    folder.write("c.jsonl", sitting_text("c", "Cy", level, {stuck}));
}

TEST_CASE("a report counts each tester once, and times them to their first win") {
    const Scratch folder;
    write_three_testers(folder);
    const LevelReport level = only_level_in(folder);
    CHECK(level.plays.size() == 5);
    CHECK(level.wins() == 3);
    CHECK(level.resets() == 1);
    CHECK(level.turnout.times_to_win == std::vector<Tick>{8 * ticks_per_second, 30 * ticks_per_second});
    CHECK(level.turnout.times_to_give_up == std::vector<Tick>{90 * ticks_per_second});
    CHECK(median_of(level.turnout.times_to_win) == 19 * ticks_per_second);
    CHECK(level.turnout.skipped == 1);
    CHECK(level.turnout.took_hints == 1);
    CHECK(level.turnout.mean_rating() == 2.5);
    CHECK(level.plays[level.notes.at(0).play].tester == "Cy");
    CHECK(level.thinking.has_value());
    CHECK(hardest_level_text(make_report(gathered_from(folder).pile)) == "Most gave up at Two ways: 1 of 3.");
}

TEST_CASE("a win that only nudges a piece that it should need is not meant") {
    const Scratch folder;
    write_three_testers(folder);
    const LevelReport level = only_level_in(folder);
    REQUIRE(level.routes.size() == 2);
    CHECK(level.routes[0].ruling.route == "moon → m1 → home");
    CHECK(level.routes[0].ruling.ways == std::vector<std::string>{"moon → m1 → home"});
    CHECK(level.routes[0].ruling.reason == "It needs 1 piece, and the stored solution moves 2.");
    CHECK(route_headline(level, level.routes[1]) == "2 wins, as meant");
    CHECK(level.unintended_wins() == 1);
}

TEST_CASE("an edit decides which wins still win, and a new solution which are meant") {
    const Scratch folder;
    write_three_testers(folder);
    Level edited = two_way_level();
    CHECK(still_winning_text(only_level_in(folder, edited)) == "All 3 recorded wins still win.");
    edited.objects.add(wall_across_the_shortcut());
    const LevelReport walled = only_level_in(folder, edited);
    CHECK(still_winning_text(walled) == "1 of 3 recorded wins no longer wins.");
    CHECK(route_headline(walled, walled.routes[0]) == "1 win, not meant; now closed");

    edited = two_way_level();
    edited.solution = {{"m1", {}, shortcut_win(8).moves.back().angle}};
    CHECK(only_level_in(folder, edited).unintended_wins() == 2);
}

TEST_CASE("a recorded move snaps to new steps, and a shortcut that snaps away is closed") {
    Play rough = meant_win(20);
    for (Move& move : rough.moves) move.angle = move.angle.value() + 0.2;
    const Scratch folder;
    folder.write("a.jsonl", sitting_text("a", "", two_way_level(), {rough, shortcut_win(8)}));
    Level stepped = two_way_level();
    // The steps start from the angle that the designer has given the piece.
    stepped.objects.edit(1, [](Object& piece) {
        piece.angle = 90;
        piece.player.step = 45;
    });
    const LevelReport level = only_level_in(folder, stepped);
    CHECK(level.plays.at(0).still_wins == true);
    CHECK(level.plays.at(1).still_wins == false);
    CHECK_FALSE(level.has_open_shortcut());
}

TEST_CASE("plays of a page without solutions are judged only beside the level") {
    Level bare = two_way_level();
    bare.solution.clear();
    const Scratch folder;
    write_three_testers(folder, bare);
    CHECK(only_level_in(folder).routes[0].ruling.meant == Meant::unknown);
    Level walled = two_way_level();
    walled.objects.add(wall_across_the_shortcut());
    CHECK(only_level_in(folder, walled).unintended_wins() == 1);
}

TEST_CASE("a win that needs its timing is judged with its timing") {
    Level level = two_way_level();
    level.time_limit = 30;
    level.objects.add(with_motion(box("cloud", Wall{true}, {100, 480}, {60, 30}), {{{400, 0}}, 50}));
    const Scratch folder;
    folder.write("a.jsonl", sitting_text("a", "", level, {meant_win(20), shortcut_win(8)}));
    CHECK(only_level_in(folder).unintended_wins() == 1);
    level.time_limit = 10;
    CHECK(only_level_in(folder, level).still_winning() == 1);
}

// The mirror of `key_and_door` is turned a degree in each tick, from each of these angles to the next.
LevelReport report_on_turning(Level level, const std::vector<int>& angles) {
    Play play{.end = PlayEnd::won};
    for (int angle = angles.front(); const int next : angles) {
        for (const int way = next > angle ? 1 : -1; angle != next;)
            play.moves.push_back({"m", {}, angle += way, {}, std::ssize(play.moves) + 1});
    }
    play.ticks = play_out(level, play.moves).value().won_at.value() + 1;
    level.id = "keyed";
    const Scratch folder;
    folder.write("a.jsonl", sitting_text("a", "", level, {play}));
    return only_level_in(folder);
}

TEST_CASE("a win in steps is judged by its ways to the key and by its steps") {
    const Level level = key_and_door({.latch = true});
    const Ruling fair = report_on_turning(level, {200, 245, 208}).routes.at(0).ruling;
    CHECK(fair.meant == Meant::yes);
    CHECK(fair.route == "moon → m → key; moon → m → home");

    const Level with_a_slit = key_and_door({.latch = true}, 25);
    const Ruling keyless = report_on_turning(with_a_slit, {200, 207}).routes.at(0).ruling;
    CHECK(keyless.meant == Meant::no);
    CHECK(keyless.reason == "It needs 1 step, and the stored solution takes 2.");

    Level with_a_spare = level;
    with_a_spare.objects.add(circle("spare", Switch{.latch = true}, {400, 400}, 20));
    const Ruling other = report_on_turning(with_a_spare, {200, 225, 208}).routes.at(0).ruling;
    CHECK(other.reason == "Its light takes another way than that of the stored solution.");
    CHECK(play_out(with_a_spare, other.placing).value().won_at);
}

TEST_CASE("a switch that every win must pass may have been set off before the win") {
    Level level = key_and_door({.latch = true}, 25);
    level.objects.edit(2, [](Object& key) { key.must_be_passed = true; });
    CHECK(report_on_turning(level, {200, 207}).unintended_wins() == 1);
    level = key_and_door({.latch = true});
    level.objects.edit(2, [](Object& key) { key.must_be_passed = true; });
    CHECK(report_on_turning(level, {200, 245, 208}).routes.at(0).ruling.meant == Meant::yes);
}

TEST_CASE("a play that claims a win without one is named and not counted") {
    const Scratch folder;
    folder.write("a.jsonl", sitting_text("a", "", two_way_level(), {lost_play(10, PlayEnd::won)}));
    const LevelReport level = only_level_in(folder);
    CHECK(level.wins() == 0);
    CHECK(mentions(level.warnings.at(0).message(), "a.jsonl: a play of \"Two ways\" is recorded as won"));
}

TEST_CASE("a file given twice, an earlier copy of it and a replay of one of its plays count once") {
    const Level level = two_way_level();
    Play play = meant_win(10);
    Replay replay{level, play.moves, play.ticks};
    play.hash = replay.hash = run_replay(replay).value().state_hash();
    const Scratch folder;
    folder.write("whole.jsonl", sitting_text("a", "Ann", level, {lost_play(5, PlayEnd::reset), play}));
    folder.write("whole (1).jsonl", folder.read("whole.jsonl"));
    folder.write("early.jsonl", sitting_text("a", "", level, {lost_play(3, PlayEnd::unfinished)}));
    folder.write("replay.json", replay_text(replay));
    folder.write("level.json", level_text(level));
    CHECK(only_level_in(folder).turnout.times_to_win == std::vector<Tick>{15 * ticks_per_second});

    replay.ticks += 60;
    replay.hash = run_replay(replay).value().state_hash();
    folder.write("other.json", replay_text(replay));
    folder.write("other again.json", " " + replay_text(replay));
    CHECK(only_level_in(folder).turnout.times_to_win ==
          std::vector<Tick>{10 * ticks_per_second, 15 * ticks_per_second});
    CHECK(gathered_from(folder).skipped.empty());
}

TEST_CASE("a playtest file that is cut off anywhere keeps its whole lines, and a damaged line is named") {
    const std::string text = sitting_text("a", "Ann", two_way_level(), {meant_win(5), meant_win(6)});
    for (std::size_t length = text.find('\n') + 1; length <= text.size(); length += 7) {
        const std::string cut = text.substr(0, length);
        const auto loaded = parse_sittings(cut, "cut");
        REQUIRE(loaded);
        const bool has_first_end = cut.find("\"won\"}") != std::string::npos;
        CHECK(has_first_end ==
              (!loaded->sittings[0].plays.empty() && loaded->sittings[0].plays[0].end == PlayEnd::won));
    }
    const Scratch folder;
    folder.write("good.jsonl", text);
    folder.write("bad.jsonl", std::string(text).replace(text.find("\"start\""), 7, "\"strat\""));
    const Gathered gathered = gathered_from(folder);
    CHECK(mentions(gathered.skipped.at(0).message(), "bad.jsonl: line 4: "));
    CHECK(gathered.pile.plays().size() == 2);
}

TEST_CASE("the heat map is hottest where a piece lay longest") {
    Level level = two_way_level();
    level.objects.edit(1, [](Object& piece) { piece.player = {.move = true}; });
    const Play play{.moves = {{"m1", Vec2{205, 405}, {}, {}, 0}, {"m1", Vec2{805, 105}, {}, {}, 15}},
                    .ticks = 75};
    const Scratch folder;
    folder.write("a.jsonl", sitting_text("a", "", level, {play}));
    const std::vector<HeatMap::Spot> heat = only_level_in(folder).heat;
    REQUIRE(heat.size() == 2);
    CHECK(heat[0].centre == Vec2{205, 405});
    CHECK(heat[0].heat == 0.25);
    CHECK(heat[1].centre == Vec2{805, 105});
}

TEST_CASE("what a tester has typed stays text in the table and in the page") {
    Play play = meant_win(5);
    play.notes = {{"<script>alert(1)</script> \"a\", b\n&amp;", {1, 2}, 3}};
    const Scratch folder;
    folder.write("a.jsonl", sitting_text("a", " =1+1", two_way_level(), {play}));
    const Report report = make_report(gathered_from(folder).pile);
    const std::string table = report_csv(report);
    CHECK(std::ranges::count(table, '\n') == 2);
    CHECK(mentions(
        table, R"("' =1+1",1,5.00,won,0,,"moon → m1 → m2 → home",yes,,"<script>alert(1)</script> ""a"", b)"));
    const std::string page =
        report_page(report, [](const DisplayList& /*list*/, Vec2 /*size*/) { return ""; });
    CHECK_FALSE(mentions(page, "<script"));
    CHECK(mentions(page, "&lt;script&gt;alert(1)&lt;/script&gt;"));
    CHECK(mentions(page, "&amp;amp;"));
}

}  // namespace
}  // namespace moonbeam::test
