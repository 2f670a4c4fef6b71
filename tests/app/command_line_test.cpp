#include <doctest/doctest.h>

#include <set>

#include "core/io/json.hpp"
#include "core/io/level_file.hpp"
#include "tests/support/captures.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"
#include "tests/support/puzzles/key_levels.hpp"

namespace moonbeam::test {
namespace {

Finished moonbeam_says(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), MOONBEAM_PROGRAM);
    return run_program(std::move(arguments), {{"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}});
}

std::string json_at(const Finished& run, std::string_view key) {
    const Data root = parse_json(run.out).value().root;
    const Data* value = find_entry(std::get<Data::Map>(root.value), key);
    return value != nullptr ? json_text(*value) : "missing";
}

std::string write_puzzle(const Scratch& scratch, double solved_angle = 225) {
    Level level = corner_puzzle();
    level.solution = {{"m", {}, solved_angle}};
    return scratch.write("a level.json", level_text(level));
}

}  // namespace

TEST_CASE("trace prints the path for people and for scripts") {
    const Scratch scratch;
    const std::string file = write_puzzle(scratch);
    const Finished solved = moonbeam_says({"trace", file, "--solved", "--json"});
    CHECK(mentions(
        json_at(solved, "segments"),
        R"({"light": "moon", "from": [400, 100], "to": [400, 370], "object": "home", "event": "absorb", "color": "white")"));
    CHECK(json_at(solved, "lit") == R"(["home"])");
    CHECK(mentions(moonbeam_says({"trace", file, "--json"}).out, R"("object": null, "event": "edge")"));
    CHECK(mentions(moonbeam_says({"trace", file, "--max-bounces", "0"}).out, "limit at m"));
}

TEST_CASE("audit has status 1 for a finding and 0 for a cut line and 2 for a bad one") {
    const Scratch scratch;
    const std::string overlap =
        R"("shapes": [{"id": 7, "points": [[0, 0]], "radius": 1}, )" + ball_json("b", {1, 0}, 1) + "]";
    const Finished found = moonbeam_says(
        {"audit", scratch.write("a.jsonl", capture_of({overlap, R"("contacts": [])"})), "--json"});
    CHECK(found.status == 1);
    CHECK(json_at(found, "findings")
              .starts_with(R"([{"frame": 1, "kind": "missed-contact", "shapes": [7, "b"],)"));
    const Finished cut = moonbeam_says(
        {"audit", scratch.write("b.jsonl", capture_of({overlap}) + R"({"frame": 1, "con)"), "--json"});
    CHECK(cut.status == 0);
    CHECK(json_at(cut, "findings") == "[]");
    CHECK(mentions(cut.err, "b.jsonl: line 3: the last line is cut off"));
    const Finished bad =
        moonbeam_says({"audit", scratch.write("c.jsonl", capture_of({overlap, R"("shapes": 3)", ""}))});
    CHECK(bad.status == 2);
    CHECK(mentions(bad.err, R"(c.jsonl: line 3: "shapes" must be a list, not 3)"));
}

TEST_CASE("simulate logs the bodies' contacts and saves a capture that audit reads") {
    const Scratch scratch;
    const std::string file =
        scratch.write("ball.json", level_text(level_of({ball("b", {100, 100}, 25, {-600, 0})})));
    const Finished run = moonbeam_says(
        {"simulate", file, "--ticks", "20", "--contacts", "--json", "--capture", scratch / "run.jsonl"});
    CHECK(
        json_at(run, "contacts") ==
        R"([{"tick": 7, "kind": "hit", "body": "b", "other": null, "point": [0, 100], "normal": [1, 0], "speed": 600, "depth": 0}])");
    CHECK(json_at(run, "hash") ==
          json_at(moonbeam_says({"simulate", file, "--ticks", "20", "--json"}), "hash"));
    CHECK(moonbeam_says({"audit", scratch / "run.jsonl"}).out ==
          "no findings in 21 frames with 0 contacts and 0 rays\n");
    CHECK(moonbeam_says({"simulate", file, "--ticks", "1", "--capture", file}).status == 2);
}

TEST_CASE("simulate has status 0 whether won or not") {
    const Scratch scratch;
    const std::string file = write_puzzle(scratch);
    const Finished early = moonbeam_says({"simulate", file, "--solved", "--ticks", "119", "--json"});
    CHECK(early.status == 0);
    CHECK(json_at(early, "won") == "false");
    CHECK(json_at(early, "won_at") == "null");
    CHECK(json_at(early, "bodies") == "[]");
    CHECK(json_at(moonbeam_says({"simulate", file, "--solved", "--ticks", "120", "--json"}), "won_at") ==
          "119");
}

TEST_CASE("check tells errors from unreadable files and goes on past both") {
    const Scratch scratch;
    CHECK(moonbeam_says({"check", write_puzzle(scratch)}).status == 0);
    const Finished wrong = moonbeam_says({"check", write_puzzle(scratch, 190), "--json"});
    CHECK(wrong.status == 1);
    CHECK(mentions(
        json_at(wrong, "problems"),
        R"(a level.json", "object": "home", "severity": "error", "message": "the stored solution does not win)"));
    scratch.write("a folder/broken.json", "{");
    const Finished folder = moonbeam_says({"check", scratch.path()});
    CHECK(folder.status == 2);
    CHECK(mentions(folder.out, "2 files checked: 2 errors"));
}

TEST_CASE("fmt writes the canonical form and can do so in place") {
    const Scratch scratch;
    const std::string file =
        scratch.write("a.json", R"({"size":[9,9.0],"version":1,"format":"moonbeam-level"})");
    const std::string expected =
        "{\n  \"format\": \"moonbeam-level\",\n  \"version\": 1,\n  \"size\": [9, 9],\n  \"objects\": "
        "[]\n}\n";
    CHECK(moonbeam_says({"fmt", file}).out == expected);
    CHECK(moonbeam_says({"fmt", file, "-o", file}).out.empty());
    CHECK(scratch.read("a.json") == expected);
}

TEST_CASE("render writes PNG or SVG by the ending") {
    const Scratch scratch;
    const std::string file = write_puzzle(scratch);
    CHECK(moonbeam_says({"render", file, "-o", scratch / "a.png"}).status == 0);
    CHECK(scratch.read("a.png").substr(12, 12) == std::string("IHDR\0\0\x03\xC0\0\0\x02\x1C", 12));
    moonbeam_says({"render", file, "-o", scratch / "start.svg"});
    moonbeam_says({"render", file, "--solved", "-o", scratch / "solved.SVG"});
    CHECK(mentions(scratch.read("solved.SVG"), "M 400 100 L 400 370"));
    CHECK_FALSE(mentions(scratch.read("start.svg"), "M 400 100 L 400 370"));
    CHECK(moonbeam_says({"render", file, "-o", scratch / "a.gif"}).status == 2);
}

TEST_CASE("wrong usage and unreadable input have status 2") {
    const Scratch scratch;
    const std::string file = write_puzzle(scratch);
    for (const std::vector<std::string>& arguments :
         std::vector<std::vector<std::string>>{{"trace"},
                                               {"tarce", file},
                                               {"trace", file, file},
                                               {"trace", file, "--max-bounces", "-1"},
                                               {"simulate", file},
                                               {"simulate", file, "--ticks", "1.5"},
                                               {"fmt", scratch / "none.json"},
                                               {"fmt", file, "-o", scratch / "no/such.json"}}) {
        const Finished run = moonbeam_says(arguments);
        CHECK(run.status == 2);
        CHECK(run.out.empty());
        CHECK_FALSE(run.err.empty());
    }
    CHECK(mentions(moonbeam_says({"--help"}).out, "simulate"));
    CHECK(moonbeam_says({"--version"}).out.starts_with("moonbeam 0."));
}

TEST_CASE("without a display the editor names the commands that work") {
    const Finished run = moonbeam_says({});
    CHECK(run.status == 2);
    CHECK(mentions(run.err, "no display"));
    CHECK(mentions(run.err, "trace, check, fmt, render, simulate"));
}

TEST_CASE("the shipped levels are canonical and free of problems") {
    CHECK(moonbeam_says({"check", MOONBEAM_LEVELS "/samples", MOONBEAM_LEVELS "/campaign"})
              .out.ends_with("0 errors, 0 warnings\n"));
    for (const std::filesystem::path& file : shipped_level_files())
        CHECK(moonbeam_says({"fmt", file}).out == Scratch().read(file));
}

TEST_CASE("check on a pack names a missing level and still replays the others") {
    const Scratch scratch;
    write_puzzle(scratch, 190);
    const Finished run = moonbeam_says(
        {"check",
         scratch.write(
             "pack.json",
             R"({"format": "moonbeam-pack", "version": 1, "levels": ["gone.json", "a level.json"]})")});
    CHECK(run.status == 1);
    CHECK(mentions(run.out, "gone.json: error: cannot read"));
    CHECK(mentions(run.out, "the stored solution does not win"));
}

TEST_CASE("simulate lists bodies and collide lists overlaps and flags invalid shapes") {
    const Scratch scratch;
    Level level = level_of({box("big", Wall{}, {5, 5}, {10, 10}), box("small", Wall{}, {2, 5}, {2, 2}),
                            ball("b", {500, 500}, 5, {60, 0})});
    const std::string file = scratch.write("a.json", level_text(level));
    CHECK(json_at(moonbeam_says({"simulate", file, "--ticks", "3", "--json"}), "bodies") ==
          R"([{"id": "b", "position": [503, 500], "velocity": [60, 0]}])");
    CHECK(json_at(moonbeam_says({"collide", file, "--json"}), "contacts") ==
          R"([{"a": "big", "b": "small", "depth": 3, "normal": [-1, 0]}])");
    level.objects.add(chain("bow", Wall{}, {{0, 0}, {10, 10}, {10, 0}, {0, 10}}, true));
    const Finished flagged = moonbeam_says({"collide", scratch.write("b.json", level_text(level))});
    CHECK(flagged.status == 1);
    CHECK(mentions(flagged.err, R"("bow": the polygon crosses itself at (5, 5))"));
    CHECK(flagged.out.ends_with("1 contact\n"));
}

TEST_CASE("solve gives the steps of a win, and says whether one can be skipped or a player locked out") {
    const Scratch scratch;
    const std::string file = scratch.write("key.json", level_text(key_and_door({.latch = true})));
    const std::string said = moonbeam_says({"solve", file, "--shortcuts"}).out;
    CHECK(said.starts_with("solved with 1 piece in 2 steps: "));
    CHECK(mentions(said, "Step 1, at 0 s, sets off key."));
    CHECK(mentions(said, "It is proved that no step can be skipped."));
    const Finished run = moonbeam_says({"solve", file, "--shortcuts", "--json"});
    CHECK(json_at(run, "verdict") == R"("proved")");
    CHECK(mentions(json_at(run, "steps"), R"("sets_off": ["key"])"));
    CHECK(mentions(json_at(run, "lock_out"), R"("answer": "no")"));
    CHECK(mentions(moonbeam_says({"check", file, "--deep"}).out, "a step can be skipped: no"));
}

TEST_CASE("solve answers with its status and check --deep tells of what cannot be won") {
    const Scratch scratch;
    const Finished run = moonbeam_says({"solve", write_puzzle(scratch, 190), "--json"});
    CHECK(run.status == 0);
    CHECK(json_at(run, "solution") == R"([{"object": "m", "angle": 225}])");
    CHECK(json_at(run, "shortcuts") == "[]");
    Level level = corner_puzzle();
    level.objects.edit(1, [](Object& piece) { piece.player = {.step = 90}; });
    const std::string file = scratch.write("never.json", level_text(level));
    CHECK(json_at(moonbeam_says({"solve", file, "--seconds", "30.5", "--json"}), "result") ==
          R"("impossible")");
    CHECK(moonbeam_says({"solve", file}).status == 1);
    CHECK(moonbeam_says({"solve", file, "--seconds", "-1"}).status == 2);
    CHECK(moonbeam_says({"check", file}).status == 0);
    CHECK(moonbeam_says({"check", file, "--deep"}).status == 1);
}

TEST_CASE("generate repeats by its seed and the finder sees no shortcut in its puzzle") {
    const Scratch scratch;
    CHECK(moonbeam_says({"generate", "--pieces", "2", "--seed", "5", "-o", scratch / "a.json"}).status == 0);
    CHECK(moonbeam_says({"generate", "--pieces", "2", "--seed", "5"}).out == scratch.read("a.json"));
    CHECK(moonbeam_says({"check", "--deep", scratch / "a.json"}).out.ends_with("0 errors, 0 warnings\n"));
}

TEST_CASE("solve lists the solutions that it counts, and each of them wins") {
    const std::string file = MOONBEAM_TESTS_FOLDER "/core/solve/rated/corridor.json";
    const Finished run = moonbeam_says({"solve", file, "--json"});
    // Each of the two branches can leave the first beam in three columns.
    CHECK(json_at(run, "solutions") == "9");
    const Data counted = parse_json(json_at(run, "counted")).value().root;
    const Scratch scratch;
    Level level = load_level(file).value().level;
    level.solution.clear();
    std::set<std::string> solutions;
    for (const Data& each : std::get<Data::List>(counted.value)) {
        const std::string moves = json_text(*find_entry(std::get<Data::Map>(each.value), "solution"));
        solutions.insert(moves);
        const std::string solved =
            scratch.write("a.json", "{\"solution\": " + moves + "," + level_text(level).substr(1));
        CHECK(json_at(moonbeam_says({"simulate", solved, "--solved", "--ticks", "200", "--json"}), "won") ==
              "true");
    }
    CHECK(solutions.size() == 9);
    CHECK(json_at(moonbeam_says({"solve", write_puzzle(scratch), "--json"}), "counted") == "null");
}

TEST_CASE("generate takes a style and pieces, and check gives thinking beside precision") {
    const Scratch scratch;
    const std::string file = scratch / "a.json";
    CHECK(moonbeam_says({"generate", "--style", "board", "--difficulty", "1", "--pieces", "2", "--with",
                         "mirrors", "-o", file})
              .status == 0);
    CHECK(load_level(file).value().level.solution.size() == 2);
    const std::string levels = json_at(moonbeam_says({"check", "--deep", "--json", file}), "levels");
    CHECK(mentions(levels, R"("verdict": "proved")"));
    CHECK(mentions(levels, R"("thinking": {"rating": 1, "dead_ends": 0,)"));
    CHECK(mentions(levels, R"("precision": null)"));
    CHECK(moonbeam_says({"generate", "--style", "board", "--with", "water"}).status == 2);
}

TEST_CASE("harden writes a proved level, and has status 1 where it cannot") {
    const Scratch scratch;
    Level level = corner_puzzle();
    level.objects.add(with_rights(mirror("far", {800, 300}, 0), {.rotate = true, .step = 1}));
    const std::string unsolved = scratch.write("unsolved.json", level_text(level));
    level.solution = {{"m", {}, 193.283}, {"far", {}, 276}};
    const std::string file = scratch.write("a.json", level_text(level));
    REQUIRE(mentions(moonbeam_says({"check", "--deep", file}).out, "a.json: 1 shortcut"));
    const Finished run = moonbeam_says({"harden", file, "-o", scratch / "b.json"});
    CHECK(run.status == 0);
    CHECK(mentions(run.out, "repair 1 (written)"));
    CHECK(mentions(moonbeam_says({"check", "--deep", scratch / "b.json"}).out, "b.json: proved"));
    CHECK(moonbeam_says({"harden", unsolved, "-o", scratch / "c.json"}).status == 1);
    CHECK(moonbeam_says({"harden", file, "-o", file}).status == 2);
    CHECK(scratch.read("a.json") == level_text(level));
}

TEST_CASE("a level comes back whole after Tiled itself has converted it") {
    const Scratch scratch;
    for (const char* name : {"/campaign/3-night-watch/before-dawn.json",
                             "/campaign/3-night-watch/whispering-gallery.json", "/sandboxes/tumble.json"}) {
        for (const auto& [ours, theirs] : {std::pair{"a.tmx", "b.tmj"}, {"a.tmj", "b.tmx"}}) {
            const std::string file = MOONBEAM_LEVELS + std::string(name);
            REQUIRE(moonbeam_says({"export", file, "-o", scratch / ours}).status == 0);
            REQUIRE(run_program(
                        {"tiled", "--export-map", std::string_view(theirs).ends_with("tmj") ? "json" : "tmx",
                         scratch / ours, scratch / theirs},
                        {{"QT_QPA_PLATFORM", "offscreen"}, {"HOME", scratch.path()}})
                        .status == 0);
            const Finished back = moonbeam_says({"import", scratch / theirs});
            CHECK(back.out == scratch.read(file));
            CHECK(back.err.empty());
        }
    }
}

TEST_CASE("the schema is current and accepts the shipped files and not a slip") {
    const Scratch scratch;
    const std::string schema = MOONBEAM_LEVELS "/../docs/moonbeam.schema.json";
    CHECK(moonbeam_says({"schema"}).out == scratch.read(schema));
    std::vector<std::string> command{"/usr/bin/python3", "-m", "jsonschema", schema};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(MOONBEAM_LEVELS)) {
        if (entry.path().extension() == ".json") command.insert(command.end(), {"-i", entry.path()});
    }
    CHECK(run_program(command).status == 0);
    std::string slip = level_text(corner_puzzle());
    slip.replace(slip.find("rotate"), 6, "rotat");
    command.insert(command.end(), {"-i", scratch.write("slip.json", slip)});
    CHECK(mentions(run_program(command).err, "'rotat' was unexpected"));
}

}  // namespace moonbeam::test
