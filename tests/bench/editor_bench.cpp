#include <benchmark/benchmark.h>
#include <malloc.h>

#include <chrono>
#include <thread>

#include "core/io/level_file.hpp"
#include "tests/rigs/ui_rig.hpp"
#include "tests/rigs/window_rig.hpp"

namespace moonbeam::test {
namespace {

// One whole frame while a mirror on a beam is dragged: the edit, the trace, the display list and ImGui.
void drag_frame(benchmark::State& state) {
    UiRig rig(large_level(static_cast<std::size_t>(state.range(0))));
    const Vec2 start = rig.level().objects[rig.tab().shown().trace.legs.front().object.value_or(10)].position;
    if (state.range(1) != 0) {
        rig.tab().needs_fit = false;
        rig.tab().view.centre = start;
        rig.tab().view.zoom = static_cast<double>(state.range(1)) / 100;
    }
    const Vec2 pixel = rig.pixel_of(start);
    rig.send(ui::MouseMoved{pixel});
    rig.send(ui::ButtonChanged{0, true, {}});
    rig.send(ui::MouseMoved{pixel + Vec2{30, 0}});
    double angle = 0;
    for ([[maybe_unused]] const auto frame : state) {
        rig.interface.input().push(ui::MouseMoved{pixel + direction_of(angle += 37) * 30});
        rig.frame();
    }
    if (!rig.tab().document().previewing()) state.SkipWithError("nothing was dragged");
    state.counters["legs"] = static_cast<double>(rig.tab().shown().trace.legs.size());
}

double megabytes_in_use() {
    const struct mallinfo2 heap = ::mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

// Nudges, duplicates and deletions anywhere in the list.
void thousand_edits(benchmark::State& state) {
    for ([[maybe_unused]] const auto run : state) {
        EditorRig rig(large_level(10'000));
        benchmark::DoNotOptimize(rig.tab().shown());
        Random random(14);
        const double before = megabytes_in_use();
        for (std::size_t i = 0; i < 1000; ++i) {
            rig.tab().select({random.below(rig.level().objects.size())});
            rig.key(std::array{"Right", "Z", "Ctrl+D", "Delete"}[i % 4]);
            benchmark::DoNotOptimize(rig.tab().shown());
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

BENCHMARK(drag_frame)
    ->ArgNames({"objects", "zoom"})
    ->Args({10'000, 0})
    ->Args({10'000, 30})
    ->Args({10'000, 100})
    ->Unit(benchmark::kMillisecond);
BENCHMARK(thousand_edits)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(idle_window)->ArgName("minimised")->Arg(0)->Arg(1)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace moonbeam::test
