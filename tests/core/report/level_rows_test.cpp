#include <doctest/doctest.h>
#include <fmt/format.h>

#include "core/play/records/results.hpp"
#include "core/play/records/sitting_file.hpp"
#include "core/report/report_words.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/sittings.hpp"

namespace moonbeam::test {
namespace {

// A level without an id of its own. The hard one has a wall more.
Level first_level(bool is_hard) {
    Level level = two_way_level("1.json");
    if (is_hard) level.objects.add(wall_across_the_shortcut());
    return level;
}

// Files of version 0.1.0 record no folder.
Play played_at(Play play, const Level& level, const std::string& title, const char* entry = nullptr) {
    play.edition = edition_of(level, level.id, title);
    if (entry != nullptr) play.folder = folder_mark(entry);
    return play;
}

Report report_on(const std::vector<std::vector<Play>>& sittings,
                 const std::vector<PresentLevel>& present = {}) {
    PlayPile pile;
    for (std::size_t i = 0; i < sittings.size(); ++i) {
        const std::string text = sitting_text(std::to_string(i), "", two_way_level(), sittings[i]);
        for (KeptPlay& kept : kept_plays(parse_sittings(text, "").value().sittings.at(0), ""))
            pile.add(std::move(kept));
    }
    return make_report(pile, present);
}

// Each row as its id, its title and "won/started".
std::string rows_of(const Report& report) {
    std::vector<std::string> rows;
    rows.reserve(report.levels.size());
    for (const auto& level : report.levels)
        rows.push_back(fmt::format("{} {} {}/{}", level->id, level->shown.title, level->turnout.won(),
                                   level->turnout.started()));
    return fmt::format("{}", fmt::join(rows, ", "));
}

TEST_CASE("files of one name in two folders are two rows by their titles or their objects") {
    const Level easy = first_level(false);
    const Level hard = first_level(true);
    const Play lost = lost_play(9, PlayEnd::left);
    const std::vector named{played_at(meant_win(5), easy, "Easy"), played_at(lost, hard, "Hard")};
    CHECK(rows_of(report_on({named})) == "1.json Easy 1/1, 1.json #2 Hard 0/1");
    CHECK(rows_of(report_on({{named[0]}, {named[1]}})) == "1.json Easy 1/1, 1.json #2 Hard 0/1");
    CHECK(rows_of(report_on(
              {named}, {{"1.json", "Hard", hard, "hard/1.json"}, {"1.json", "Easy", easy, "easy/1.json"}})) ==
          "hard/1.json Hard 0/1, easy/1.json Easy 1/1");

    const std::vector unnamed{played_at(meant_win(5), easy, "1"), played_at(lost, hard, "1")};
    CHECK(rows_of(report_on({unnamed},
                            {{"1.json", "1", hard, "hard/1.json"}, {"1.json", "1", easy, "1.json"}})) ==
          "hard/1.json 1 0/1, 1.json 1 1/1");
}

TEST_CASE("recorded folders tell apart levels that are the same in all else") {
    const Level level = first_level(false);
    const std::vector plays{played_at(meant_win(5), level, "1", "easy/1.json"),
                            played_at(lost_play(9, PlayEnd::left), level, "1", "hard/1.json")};
    CHECK(rows_of(report_on({plays})) == "1.json 1 1/1, 1.json #2 1 0/1");
    CHECK(rows_of(report_on({plays}, {{"1.json", "A", first_level(true), "hard/1.json"},
                                      {"1.json", "B", first_level(true), "easy/1.json"}})) ==
          "hard/1.json A 0/1, easy/1.json B 1/1");
}

TEST_CASE("a level that is renamed and edited or moved stays one row") {
    const Level before = first_level(false);
    const Level after = first_level(true);
    CHECK(report_on({{played_at(meant_win(5), before, "Old", "a/1.json")},
                     {played_at(meant_win(5), after, "New", "a/1.json")}})
              .levels.size() == 1);
    CHECK(rows_of(report_on({{played_at(meant_win(5), before, "Old")}},
                            {{"1.json", "New", after, "a/1.json"}})) == "1.json New 1/1");
    CHECK(rows_of(report_on({{played_at(meant_win(5), before, "Old", "a/1.json")},
                             {played_at(meant_win(5), before, "Old", "b/1.json")}},
                            {{"1.json", "Old", before, "b/1.json"}})) == "1.json Old 2/2");
    CHECK(report_on({{played_at(meant_win(5), two_way_level(), "Old")},
                     {played_at(meant_win(5), two_way_level(), "New")}})
              .levels.size() == 1);
}

TEST_CASE("a level that was only opened is not started and not given up") {
    const Report report = report_on({{Play{.waited = 44}}, {Play{.ticks = 1, .end = PlayEnd::left}, Play{}}});
    CHECK(rows_of(report) == "two-ways Two ways 0/0");
    CHECK(report.plays == 0);
    CHECK(hardest_level_text(report).empty());
    CHECK(summary_of(*report.levels.at(0)) ==
          std::vector<std::string>{"Nobody started it. 2 players opened it and touched nothing."});
}

TEST_CASE("a skip or a hint or a note or a rating starts a level and a look before a win counts as time") {
    for (const Play& play : {Play{.end = PlayEnd::skipped}, Play{.hints = {0}}, Play{.notes = {{"why?"}}},
                             Play{.rating = 1}, lost_play(3, PlayEnd::unfinished)})
        CHECK(rows_of(report_on({{play}, {Play{}}})) == "two-ways Two ways 0/1");
    const Report report = report_on({{Play{.waited = 60, .end = PlayEnd::left}, meant_win(5)}});
    CHECK(report.levels.at(0)->turnout.times_to_win == std::vector<Tick>{360});
}

}  // namespace
}  // namespace moonbeam::test
