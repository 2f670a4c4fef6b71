// `./run web-editor-bench`. It prints figures and judges none of them.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "core/geometry/angle.hpp"
#include "tests/ports/editor_page.hpp"
#include "tests/rigs/window_rig.hpp"

namespace moonbeam::test {
namespace {

// Each turn of the editor is timed from outside: input, tracing, the panels, and the calls to WebGL.
constexpr std::string_view time_turns = R"(
    window.turns = [];
    window.untimed ??= engine._step_editor;
    engine._step_editor = (...surface) => {
        const start = performance.now();
        const result = untimed(...surface);
        turns.push(performance.now() - start);
        return result;
    };)";

// Gives the milliseconds of each frame.
std::vector<double> drag_in_a_circle(EditorPage& page, Vec2 start) {
    constexpr int steps = 40;
    constexpr double radius = 40;
    const auto send = [&](std::string_view type, Vec2 at) {
        page.call("Input.dispatchMouseEvent",
                  fmt::format(R"("type": "{}", "button": "left", "buttons": {:d}, "x": {}, "y": {})", type,
                              type != "mouseReleased", at.x, at.y));
    };
    send("mousePressed", start);
    page.evaluate(std::string(time_turns));
    for (int step = 1; step <= steps; ++step)
        send("mouseMoved", start + (direction_of(step * 360.0 / (steps + 8)) - Vec2{1, 0}) * radius);
    std::vector<double> times(std::stoul(page.evaluate("turns.length")));
    for (std::size_t i = 0; i < times.size(); ++i)
        times[i] = std::stod(page.evaluate(fmt::format("turns[{}]", i)));
    send("mouseReleased", start + Vec2{radius, radius});
    return times;
}

TEST_SUITE("figures") {
    TEST_CASE("from opening the page until its first frame") {
        for (int round = 0; round < 5; ++round) {
            EditorPage page;
            page.open(editor_page_file());
            REQUIRE(page.shows(" - Moonbeam"));
            fmt::print("first frame after {} ms\n", page.evaluate("Math.round(performance.now())"));
        }
    }

    TEST_CASE("a drag of a mirror in each level of the campaign") {
        EditorPage page;
        page.open(editor_page_file());
        std::vector<double> all;
        std::pair<double, std::string> slowest;
        for (const std::filesystem::path& file : shipped_level_files()) {
            if (!mentions(file.string(), "/campaign/")) continue;
            const Level level = load_level(file).value().level;
            const auto dragged = std::ranges::find_if(level.objects, [](const Object& object) {
                return object.is<Mirror>() && object.on_board() && !object.locked;
            });
            if (dragged == level.objects.end()) continue;
            page.evaluate(fmt::format("location.hash = '{}'", link_to_edit(level)));
            REQUIRE(page.shows(level.name + " - "));
            std::vector<double> times =
                drag_in_a_circle(page, pixel_in_window(EditorPage::size, 1, dragged->position, false, level));
            REQUIRE(page.shows(level.name + "* - "));
            all.insert(all.end(), times.begin(), times.end());
            std::ranges::sort(times);
            slowest = std::max(slowest, {times[times.size() / 2], level.name});
        }
        std::ranges::sort(all);
        fmt::print(
            "{} frames: median {:.1f} ms, 95% within {:.1f} ms, 99% within {:.1f} ms, longest {:.1f} ms\n",
            all.size(), all[all.size() / 2], all[all.size() * 95 / 100], all[all.size() * 99 / 100],
            all.back());
        fmt::print("slowest level: {}, median {:.1f} ms\n", slowest.second, slowest.first);
    }
}

}  // namespace
}  // namespace moonbeam::test
