#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <malloc.h>

#include <chrono>
#include <thread>

#include "core/io/level_file.hpp"
#include "core/io/picture_folder.hpp"
#include "tests/rigs/ui_rig.hpp"
#include "tests/rigs/window_rig.hpp"
#include "tests/support/dressed_levels.hpp"

namespace moonbeam::test {
namespace {

double megabytes_in_use() {
    const struct mallinfo2 heap = ::mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

// One whole frame while a mirror on a beam is dragged: the edit, the trace, the display list and ImGui.
void time_drag(benchmark::State& state, const Level& level, double zoom_percent) {
    UiRig rig(level);
    const std::size_t dragged = rig.tab().canvas.shown().trace.legs.front().object.value_or(10);
    const Vec2 start = rig.level().objects[dragged].position;
    if (zoom_percent != 0) {
        rig.tab().canvas.camera.is_steered = true;
        rig.tab().canvas.camera.view.centre = start;
        rig.tab().canvas.camera.view.zoom = zoom_percent / 100;
    }
    while (rig.whole.is_busy()) rig.wait(0.01);
    const Vec2 pixel = rig.pixel_of(start);
    rig.send(ui::MouseMoved{pixel});
    rig.send(ui::ButtonChanged{0, true, {}});
    rig.send(ui::MouseMoved{pixel + Vec2{30, 0}});
    rig.problems();
    double angle = 0;
    for ([[maybe_unused]] const auto frame : state) {
        rig.interface.input().push(ui::MouseMoved{pixel + direction_of(angle += 37) * 30});
        rig.frame();
    }
    if (!rig.tab().document().previewing()) state.SkipWithError("nothing was dragged");
    state.counters["heap_MB"] = megabytes_in_use();
    state.counters["legs"] = static_cast<double>(rig.tab().canvas.shown().trace.legs.size());
}

void drag_frame(benchmark::State& state) {
    time_drag(state, large_level(static_cast<std::size_t>(state.range(0))),
              static_cast<double>(state.range(1)));
}

// A thousand copies of a prefab of three parts, one with a picture, and twenty pictures of a million pixels.
Level dressed_town(const Scratch& folder) {
    constexpr int pictures = 20;
    std::string objects = R"({"id": "moon", "type": "light", "position": [2, 500], "angle": 7})";
    for (int i = 0; i < 1000; ++i)
        objects +=
            fmt::format(R"(, {{"prefab": "hut", "position": [{}, {}]}})", 20 + i % 32 * 30, 20 + i / 32 * 30);
    const std::string png = png_of(1024, 1024, red_pixel, blue_pixel);
    for (int i = 0; i < pictures; ++i) {
        folder.write(fmt::format("{}.png", i), png);
        objects += fmt::format(
            R"(, {{"type": "wall", "position": [{}, 500], "size": [200, 200], "scenery": true, "layer": "far", "picture": "{}.png"}})",
            50 * i, i);
    }
    const std::string prefabs =
        R"("prefabs": [{"name": "hut", "objects": [{"type": "mirror", "angle": 40, "length": 24, "two_sided": true},
        {"type": "wall", "position": [8, -8], "size": [8, 8]},
        {"type": "house", "position": [-6, 6], "size": [22, 22], "scenery": true, "picture": "0.png"}]}])";
    return as_read_from(level_in(level_file_with(fmt::format(R"({}, "objects": [{}])", prefabs, objects))),
                        folder / "town.json");
}

void drag_frame_with_prefabs(benchmark::State& state) {
    const Scratch folder;
    time_drag(state, dressed_town(folder), static_cast<double>(state.range(0)));
}

Level heap_on_one_spot() {
    Level level = level_of({});
    for (int i = 0; i < 5000; ++i)
        level.objects.add(mirror("m" + std::to_string(i), {500, 500}, 0.07 * i, 300, true));
    level.objects.add(box("room", Mirror{true}, {500, 500}, {900, 900}));
    for (int i = 0; i < 100; ++i) level.objects.add(light("l" + std::to_string(i), {100, 100.0 + 7 * i}, 20));
    return level;
}

Level hall_of_splitters() {
    Level level = large_level(400);
    for (std::size_t i = 10; i < 400; ++i)
        level.objects.edit(i, [](Object& object) { object.kind = Splitter{}; });
    return level;
}

Level lights_between_mirrors() {
    Level level = level_of({mirror("a", {500, 100}, 0, 1000, true), mirror("b", {500, 900}, 0, 1000, true)});
    for (int i = 0; i < 2000; ++i)
        level.objects.add(light("l" + std::to_string(i), {100 + 0.4 * i, 500}, 90.001));
    return level;
}

void hostile_drag_frame(benchmark::State& state, Level (*make)()) {
    time_drag(state, make(), 0);
}

// Nudges, duplicates and deletions anywhere in the list.
void thousand_edits(benchmark::State& state) {
    for ([[maybe_unused]] const auto run : state) {
        EditorRig rig(large_level(10'000));
        benchmark::DoNotOptimize(rig.tab().canvas.shown());
        Random random(14);
        const double before = megabytes_in_use();
        for (std::size_t i = 0; i < 1000; ++i) {
            rig.tab().edited().select({random.below(rig.level().objects.size())});
            rig.key(std::array{"Right", "Z", "Ctrl+D", "Delete"}[i % 4]);
            benchmark::DoNotOptimize(rig.tab().canvas.shown());
        }
        state.counters["steps"] = static_cast<double>(rig.tab().document().steps().size());
        state.counters["added_MB"] = megabytes_in_use() - before;
    }
}

double processor_seconds(pid_t process) {
    clockid_t clock = 0;
    timespec used{};
    ::clock_getcpuclockid(process, &clock);
    ::clock_gettime(clock, &used);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

// The real window with 10,000 objects, left alone or minimised.
void idle_window(benchmark::State& state) {
    constexpr std::chrono::seconds span{10};
    WindowRig rig;
    const Process& program = rig.launch({rig.home.write("level.json", level_text(large_level(10'000)))});
    rig.set_minimised(state.range(0) != 0);
    std::this_thread::sleep_for(std::chrono::seconds{3});
    for ([[maybe_unused]] const auto run : state) {
        const double before = processor_seconds(program.id());
        std::this_thread::sleep_for(span);
        state.counters["percent_of_core"] = 100 * (processor_seconds(program.id()) - before) / span.count();
    }
}

BENCHMARK(drag_frame_with_prefabs)->Arg(0)->Arg(200)->Unit(benchmark::kMillisecond);
BENCHMARK(drag_frame)
    ->ArgNames({"objects", "zoom"})
    ->ArgsProduct({{10'000, 100'000}, {0, 10, 30, 100}})
    ->Iterations(60)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(hostile_drag_frame, heap, heap_on_one_spot)->Iterations(20)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(hostile_drag_frame, splitters, hall_of_splitters)
    ->Iterations(20)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(hostile_drag_frame, cavity, lights_between_mirrors)
    ->Iterations(20)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(thousand_edits)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(idle_window)->ArgName("minimised")->Arg(0)->Arg(1)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace moonbeam::test
