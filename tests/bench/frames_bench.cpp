#include <benchmark/benchmark.h>

#include <thread>

#include "core/io/level_file.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/ui_rig.hpp"
#include "tests/support/heavy_levels.hpp"

// Whole frames as the window runs them: the editor's update with its autosave, the input, all that is
// derived, the display list and ImGui. Only the OpenGL driver is left out.
namespace moonbeam::test {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

class FrameTimer {
public:
    explicit FrameTimer(const Level& level) {
        rig_->shell.grace = editor::usual_grace;
        rig_->editor.add_tab(level);
    }

    UiRig& rig() { return *rig_; }
    /// The slowest frame since the last call, in milliseconds.
    double take_slowest() { return std::exchange(slowest_, 0); }

    void frame(const std::optional<ui::InputEvent>& event = {}) {
        constexpr std::chrono::milliseconds frame_time{16};
        const Clock::time_point start = Clock::now();
        if (event) rig_->interface.input().push(*event);
        rig_->whole.update(milliseconds_since(began_) / 1000);
        rig_->frame();
        slowest_ = std::max(slowest_, milliseconds_since(start));
        std::this_thread::sleep_until(start + frame_time);
    }

    /// Drags the last object about.
    void drag() {
        const Object& last = rig_->tab().canvas.shown().level.objects[rig_->level().objects.size() - 1];
        drag_from(rig_->pixel_of(outline_of(last).points.front()));
    }

    /// After letting go, it leaves time for the check and the autosave to start.
    void drag_from(Vec2 pixel) {
        frame(ui::MouseMoved{pixel});
        frame(ui::ButtonChanged{0, true, {}});
        for (int i = 0; i < 20; ++i) frame(ui::MouseMoved{pixel + direction_of(37.0 * i) * 30});
        frame(ui::ButtonChanged{0, false, {}});
        for (int i = 0; i < 20; ++i) frame();
    }

    void scrub() {
        Random random(3);
        for (int i = 0; i < 40 && rig_->tab().has_timeline(); ++i) {
            editor::Tab& tab = *rig_->editor.tab();
            if (i % 4 == 0)
                tab.canvas.playhead.tick =
                    static_cast<Tick>(random.between(0, 1) * static_cast<double>(tab.canvas.timeline_end()));
            frame();
        }
    }

    /// Starts a playtest, and drags the first piece about if there is one.
    void playtest() {
        rig_->key("P");
        while (!rig_->tab().playtest) frame();
        const ObjectList& objects = rig_->level().objects;
        const auto piece =
            std::ranges::find_if(objects, [](const Object& each) { return each.player.any(); });
        drag_from(rig_->pixel_of(piece != objects.end() ? outline_of(*piece).points.front() : Vec2{}));
        rig_->key("P");
    }

    void save() {
        save_tab_as(rig_->editor, rig_->tab());
        rig_->choose_file(rig_->home / "saved.json");
        do frame();
        while (rig_->is_blocked());
    }

    /// From giving up the changes until every job has ended.
    double quit() {
        const Clock::time_point start = Clock::now();
        editor::quit(rig_->editor);
        while (!rig_->question().empty()) rig_->answer("Don't save");
        rig_->whole.store_everything();
        rig_.reset();
        return milliseconds_since(start);
    }

private:
    std::unique_ptr<UiRig> rig_ = std::make_unique<UiRig>();
    Clock::time_point began_ = Clock::now();
    double slowest_ = 0;
};

Level gates_and_motion() {
    Level level = large_level(2000);
    level.objects.add(with_motion(mirror("spinner", level.size / 2, 0), {.spin = 20}));
    level.objects.add(circle("switch", Switch{}, level.size / 3, 20));
    level.objects.add(box("gate", Gate{}, level.size / 4, {60, 60}));
    return level;
}

// Something to drag in a playtest. It comes first, since the editor's drag takes the last object.
Level with_a_piece(Level level) {
    std::vector<ObjectList::Shared> objects = level.objects.shared();
    objects.insert(objects.begin(), std::make_shared<const Object>(with_rights(
                                        mirror("piece", level.size / 7, 30, 4), {.rotate = true})));
    level.objects = ObjectList(std::move(objects));
    return level;
}

void whole_frames(benchmark::State& state, const std::function<Level()>& make) {
    for ([[maybe_unused]] const auto run : state) {
        FrameTimer timer(with_a_piece(make()));
        for (int i = 0; i < 3; ++i) timer.frame();
        state.counters["open_ms"] = timer.take_slowest();
        timer.drag();
        if (timer.rig().tab().document().steps().empty()) state.SkipWithError("nothing was dragged");
        state.counters["edit_ms"] = timer.take_slowest();
        timer.scrub();
        state.counters["scrub_ms"] = timer.take_slowest();
        timer.drag();
        state.counters["late_edit_ms"] = timer.take_slowest();
        timer.playtest();
        state.counters["playtest_ms"] = timer.take_slowest();
        timer.save();
        state.counters["save_ms"] = timer.take_slowest();
        timer.drag();
        state.counters["quit_ms"] = timer.quit();
    }
}

void opening_a_pack(benchmark::State& state) {
    for ([[maybe_unused]] const auto run : state) {
        FrameTimer timer({});
        Pack pack;
        const std::string text = level_text(ball_gas(100));
        for (std::int64_t i = 0; i < state.range(0); ++i)
            timer.rig().home.write(pack.levels.emplace_back(std::to_string(i) + ".json"), text);
        const std::filesystem::path file = timer.rig().home.write("pack.json", pack_text(pack));
        const Clock::time_point start = Clock::now();
        open_file(timer.rig().editor, file);
        timer.frame();
        state.counters["first_frame_ms"] = milliseconds_since(start);
        while (!timer.rig().editor.pack->entries().back().level) timer.frame();
        state.counters["all_cards_ms"] = milliseconds_since(start);
        for (int i = 0; i < 70; ++i) timer.frame();
        state.counters["slowest_frame_ms"] = timer.take_slowest();
        state.counters["quit_ms"] = timer.quit();
    }
}

BENCHMARK_CAPTURE(whole_frames, objects_100000, [] { return large_level(100'000); })->Iterations(1);
BENCHMARK_CAPTURE(whole_frames, nested_glass, [] { return nested_glass(100); })->Iterations(1);
BENCHMARK_CAPTURE(whole_frames, timed_moves, [] { return timed_solution(10'000); })->Iterations(1);
BENCHMARK_CAPTURE(whole_frames, crate, [] { return many_sided_crate(3000); })->Iterations(1);
BENCHMARK_CAPTURE(whole_frames, convex_walls, [] { return convex_walls(30'000); })->Iterations(1);
BENCHMARK_CAPTURE(whole_frames, star, [] { return star_wall(10'000); })->Iterations(1);
BENCHMARK_CAPTURE(whole_frames, spinning_chain, [] { return spinning_chain(10'000); })->Iterations(1);
BENCHMARK_CAPTURE(whole_frames, fans, [] { return fans_in_mirror_room(1000); })->Iterations(1);
BENCHMARK_CAPTURE(whole_frames, gates_and_motion, gates_and_motion)->Iterations(1);
BENCHMARK_CAPTURE(whole_frames, balls_10000, [] { return ball_gas(10'000); })->Iterations(1);
BENCHMARK(opening_a_pack)->Arg(1000)->Iterations(1);

}  // namespace
}  // namespace moonbeam::test
