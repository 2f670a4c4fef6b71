#include "core/draw/beam_art.hpp"

#include <doctest/doctest.h>

#include <map>

#include "core/draw/object_art.hpp"
#include "core/game/still.hpp"
#include "core/io/level_file.hpp"
#include "core/level/pose.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("beams on one line are drawn as their sum, as far as they share it") {
    const Level level =
        level_of({light("a", {100, 100}, 0, Color::red), light("b", {600, 100}, 180, Color::green),
                  light("beside", {100, 101}, 0, Color::blue)});
    std::map<Color, double> lengths;
    for (const auto& [line, color] : lit_stretches(still_of(level).trace.legs))
        lengths[color] += length(line);
    CHECK(lengths[Color::green] == doctest::Approx(100));
    CHECK(lengths[Color::red | Color::green] == doctest::Approx(500));
    CHECK(lengths[Color::red] == doctest::Approx(400));
    CHECK(lengths[Color::blue] == doctest::Approx(900));
}

TEST_CASE("no beam runs through a note in a shipped level, at the start or solved") {
    for (const std::filesystem::path& file : shipped_level_files()) {
        CAPTURE(file.string());
        const Level level = load_level(file).value().level;
        for (const Still& still : {still_of(level), still_of(solved_state(level))}) {
            for (const Object& note : still.level.objects) {
                if (!note.looks_like<Note>()) continue;
                CHECK(std::ranges::none_of(still.trace.legs, [&](const Leg& leg) {
                    return clip({leg.from, leg.to}, note_area(note)).has_value();
                }));
            }
        }
    }
}

}  // namespace
}  // namespace moonbeam::test
