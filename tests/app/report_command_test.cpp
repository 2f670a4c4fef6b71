#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/play/records/sitting_file.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"
#include "tests/support/sittings.hpp"

namespace moonbeam::test {

TEST_CASE("report names a damaged file, sums up the rest and writes a page with a picture") {
    const Scratch folder;
    const std::string good =
        folder.write("a.jsonl", sitting_text("a", "Ann", two_way_level(), {meant_win(5), shortcut_win(6)}));
    const std::string bad = folder.write("b.jsonl", "{oops\n");
    const Finished run = run_program({MOONBEAM_PROGRAM, "report", good, bad, good, "--json"});
    CHECK(run.status == 0);
    CHECK(mentions(run.err, "b.jsonl: line "));
    CHECK(mentions(run.out,
                   R"("id": "two-ways", "title": "Two ways", "plays": 2, "wins": 2, "unintended_wins": 1)"));
    CHECK(run_program({MOONBEAM_PROGRAM, "report", bad}).status == 2);

    Level walled = two_way_level();
    walled.objects.add(wall_across_the_shortcut());
    const std::string level = folder.write("level.json", level_text(walled));
    CHECK(mentions(run_program({MOONBEAM_PROGRAM, "report", good, "--levels", level}).out,
                   "1 of 2 recorded wins no longer wins."));
    CHECK(run_program({MOONBEAM_PROGRAM, "report", good, "-o", folder / "r.html"}).status == 0);
    CHECK(mentions(folder.read("r.html"), "data:image/png;base64,iVBOR"));
    CHECK(run_program({MOONBEAM_PROGRAM, "report", good, "-o", good}).status == 2);
}

TEST_CASE("report gives files of one name in two folders a row each and an untouched one is not started") {
    const Scratch folder;
    Level level = two_way_level("");
    std::vector<Play> plays{meant_win(5), Play{.waited = 44}};
    for (const auto& [name, play] : {std::pair{"easy", &plays[0]}, {"hard", &plays[1]}}) {
        level.name = name;
        folder.write(level.name + "/1.json", level_text(level));
        play->edition = edition_of(level, "1.json", name);
    }
    const std::string pack = folder.write("pack.json", pack_text({.levels = {"easy/1.json", "hard/1.json"}}));
    const std::string file = folder.write("a.jsonl", sitting_text("a", "Ann", level, plays));
    const std::string out = run_program({MOONBEAM_PROGRAM, "report", file, "--levels", pack, "--json"}).out;
    CHECK(mentions(out, R"("id": "easy/1.json", "title": "easy", "plays": 1, "wins": 1)"));
    CHECK(mentions(out, R"("id": "hard/1.json", "title": "hard", "plays": 0, "wins": 0)"));
    CHECK(mentions(out, R"("started": 0, "won": 0, "gave_up": 0, "only_looked": 1)"));
}

TEST_CASE("report counts the replays that the release wrote") {
    const Finished run =
        run_program({MOONBEAM_PROGRAM, "report", MOONBEAM_TESTS_FOLDER "/released/files/replays", "--json"});
    CHECK(run.err.empty());
    CHECK(mentions(run.out, R"("plays": 27,)"));
    CHECK(mentions(run.out, R"("title": "Yellow", "plays": 1, "wins": 1, "unintended_wins": 0)"));
}

}  // namespace moonbeam::test
