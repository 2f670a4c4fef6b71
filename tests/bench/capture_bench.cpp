#include <benchmark/benchmark.h>

#include "editor/opening.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/rigs/ui_rig.hpp"
#include "tests/support/captures.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

constexpr std::size_t ten_minutes_of_frames = 36'000;
constexpr std::size_t moving_shapes = 200;
constexpr double bytes_in_a_megabyte = 1e6;

const std::filesystem::path& long_capture_file() {
    static const Scratch folder;
    static const std::filesystem::path file = folder / "long.jsonl";
    if (!std::filesystem::exists(file)) write_long_capture(file, ten_minutes_of_frames, moving_shapes);
    return file;
}

void open_a_long_capture(benchmark::State& state) {
    const std::filesystem::path& file = long_capture_file();
    state.counters["file_MB"] = static_cast<double>(std::filesystem::file_size(file)) / bytes_in_a_megabyte;
    for ([[maybe_unused]] const auto run : state) {
        UiRig rig;
        rig.shell.grace = editor::usual_grace;
        const Stopwatch watch;
        open_file(rig.editor, file);
        editor::CaptureViewer& viewer = *rig.capture();
        const auto wait_for = [&](const auto& is_done) {
            constexpr std::chrono::milliseconds a_frame(16);
            while (!is_done()) {
                std::this_thread::sleep_for(a_frame);
                rig.whole.update(watch.seconds());
                rig.frame();
            }
            return watch.seconds();
        };
        state.counters["first_frame_s"] = wait_for([&] { return viewer.has_frame(); });
        state.counters["all_frames_s"] = wait_for([&] { return !viewer.source().reading(); });
        state.counters["audited_s"] = wait_for([&] { return viewer.source().is_audited(); });
        if (viewer.capture().size() != ten_minutes_of_frames)
            return state.SkipWithError("frames are missing");

        constexpr int jumps = 200;
        Random random(1);
        viewer.pick(1, 0);
        state.counters["jump_ms"] = 1000.0 / jumps * seconds_for([&] {
                                        for (int jump = 0; jump < jumps; ++jump) {
                                            viewer.go_to(random.below(ten_minutes_of_frames));
                                            rig.frame();
                                        }
                                    });
    }
}
BENCHMARK(open_a_long_capture)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);

void audit_a_long_capture(benchmark::State& state) {
    const std::filesystem::path& file = long_capture_file();
    for ([[maybe_unused]] const auto run : state) {
        const Finished audited =
            run_program({"/usr/bin/time", "--format=%e %M", MOONBEAM_PROGRAM, "audit", file});
        if (audited.status != 0) return state.SkipWithError("the audit found something");
        state.SetIterationTime(std::stod(audited.err));
        state.counters["peak_MB"] =
            std::stod(audited.err.substr(audited.err.find(' '))) * 1024 / bytes_in_a_megabyte;
    }
}
BENCHMARK(audit_a_long_capture)->Iterations(1)->UseManualTime()->Unit(benchmark::kSecond);

}  // namespace
}  // namespace moonbeam::test
