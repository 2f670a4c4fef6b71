#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"
#include "tests/support/slow_hand.hpp"

namespace moonbeam::test {
namespace {

std::string rendered(const Level& level, const std::string& format,
                     const std::vector<std::string>& flags = {}) {
    const Scratch scratch;
    std::vector<std::string> command{MOONBEAM_PROGRAM, "render", scratch.write("a.json", level_text(level)),
                                     "-o", scratch / ("a." + format)};
    command.insert(command.end(), flags.begin(), flags.end());
    const Finished run = run_program(command);
    REQUIRE_MESSAGE(run.status == 0, run.err);
    return scratch.read("a." + format);
}

Level level_with_note(const std::string& text) {
    return level_of({{.id = "note", .kind = Note{text}, .position = {160, 160}}}, {320, 320});
}

}  // namespace

TEST_CASE("render draws Chinese characters and not one box for each") {
    for (const std::string format : {"png", "svg"}) {
        // A stand-in would look the same for both.
        CHECK(rendered(level_with_note("Level 一"), format) != rendered(level_with_note("Level 國"), format));
        CHECK(rendered(level_with_note("Level 一"), format) == rendered(level_with_note("Level 一"), format));
    }
}

TEST_CASE("render draws a note whatever characters it holds") {
    const Level level = level_with_note(std::string("\0\x01", 2) + "\u009B\uFDD0\uFFFE\U0001FFFF\U000E0FFF");
    for (const std::string format : {"png", "svg"})
        CHECK(rendered(level, format) != rendered(level_with_note(""), format));
}

TEST_CASE("render waits for the gates unless a tick is given") {
    Level level =
        level_of({light("moon", {100, 100}), with_rights(mirror("m", {400, 100}, 180), {.rotate = true}),
                  box("switch", Switch{}, {400, 400}, {20, 20}), light("second", {100, 700}),
                  box("gate", Gate{}, {500, 700}, {20, 100})});
    level.solution = {{"m", {}, 225}};
    const std::string through_the_gate = "M 100 700 L 1000 700";
    CHECK(mentions(rendered(level, "svg", {"--solved"}), through_the_gate));
    CHECK_FALSE(mentions(rendered(level, "svg", {"--solved", "--tick", "0"}), through_the_gate));
    CHECK_FALSE(mentions(rendered(level, "svg"), through_the_gate));
    level.objects.edit(1, [](Object& piece) { piece.angle = 225; });
    CHECK(mentions(rendered(level, "svg"), through_the_gate));
}

TEST_CASE("render shows a solution in steps at the moment of its win") {
    const Level level = level_in_steps("cloud-and-linger");
    const Tick won_at = play_out(level, level.solution).value().won_at.value();
    CHECK(rendered(level, "png", {"--solved"}) ==
          rendered(level, "png", {"--solved", "--tick", std::to_string(won_at)}));
    CHECK(rendered(level, "png", {"--solved"}) != rendered(level, "png", {"--solved", "--tick", "30"}));
}

}  // namespace moonbeam::test
