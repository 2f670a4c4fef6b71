#include <doctest/doctest.h>
#include <pthread.h>

#include "core/io/level_file.hpp"
#include "editor/opening.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

// While it lives, each new thread asks for a larger stack than any machine has, so every job fails.
class NoThreads {
public:
    NoThreads() {
        ::pthread_getattr_default_np(&attributes_);
        ::pthread_attr_getstacksize(&attributes_, &usual_stack_);
        use_stacks_of(std::size_t{1} << 60U);
    }
    NoThreads(const NoThreads&) = delete;
    NoThreads& operator=(const NoThreads&) = delete;
    ~NoThreads() {
        use_stacks_of(usual_stack_);
        ::pthread_attr_destroy(&attributes_);
    }

private:
    void use_stacks_of(std::size_t bytes) {
        ::pthread_attr_setstacksize(&attributes_, bytes);
        ::pthread_setattr_default_np(&attributes_);
    }

    pthread_attr_t attributes_{};
    std::size_t usual_stack_ = 0;
};

// How often the status bar gets these words over twenty frames.
int times_warned(EditorRig& rig, std::string_view words) {
    int times = 0;
    for (int frame = 0; frame < 20; ++frame) {
        rig.shell.notice.reset();
        rig.whole.update(rig.now += 0.02);
        if (rig.shell.notice && mentions(rig.shell.notice->text, words)) ++times;
    }
    return times;
}

}  // namespace

TEST_CASE("a job that throws tells why once and can start again") {
    Job<int> job;
    job.start([](Job<int>::Link&) { throw std::runtime_error("no luck"); });
    REQUIRE(eventually([&] { return job.poll(); }));
    CHECK(job.failure() == "no luck");
    CHECK(job.is_idle());
    CHECK_FALSE(job.poll());

    job.start([](Job<int>::Link& link) { link.publish(7); });
    REQUIRE(eventually([&] { return job.poll() && !job.running(); }));
    CHECK(job.result() == 7);
    CHECK_FALSE(job.failure());
}

TEST_CASE("a search for puzzles that fails says so") {
    editor::Gallery gallery;
    const NoThreads no_threads;
    gallery.make_puzzles({}, 1);
    REQUIRE(eventually([&] { return gallery.update(); }));
    CHECK(gallery.offers().reason.starts_with("The search failed: "));
}

TEST_CASE("a failed search is shown once and the next edit searches again") {
    EditorRig rig(corner_puzzle());
    {
        const NoThreads no_threads;
        CHECK(times_warned(rig, "The solver failed") == 1);
        CHECK(rig.editor.advisor().failure_for(rig.tab().edited()));
    }
    rig.drag({400, 400}, {500, 400});
    CHECK(eventually([&] {
        rig.wait(0.02);
        return rig.editor.advisor().advice_for(rig.tab().edited()) != nullptr;
    }));
    CHECK_FALSE(rig.editor.advisor().failure_for(rig.tab().edited()));
}

TEST_CASE("a failed check is a problem and not a clean bill") {
    EditorRig rig(level_of({ball("b", {100, 100}, 10)}));
    const NoThreads no_threads;
    CHECK(times_warned(rig, "could not be checked") == 1);
    REQUIRE(rig.problems().size() == 1);
    CHECK(rig.problems().front().severity == Severity::error);
}

TEST_CASE("light that cannot be finished is not tried for ever") {
    Level level = level_of({chain("room", Mirror{true}, {{10, 20}, {990, 50}, {940, 970}, {60, 900}}, true)});
    for (int i = 1; i <= 8; ++i) level.objects.add(light("l" + std::to_string(i), {100.0 * i, 500}, 37));
    EditorRig rig(level);
    const NoThreads no_threads;
    REQUIRE(rig.tab().canvas.shown().trace.cut_short);
    CHECK(times_warned(rig, "could not be traced") == 1);
}

TEST_CASE("a pack's level on which the solver fails is named once") {
    EditorRig rig;
    rig.home.write("a.json", level_text(corner_puzzle()));
    open_file(rig.editor, rig.home.write("pack.json", pack_text({.levels = {"a.json"}})));
    rig.catch_up();
    const NoThreads no_threads;
    CHECK(times_warned(rig, "The solver failed on a.json") == 1);
    CHECK_FALSE(rig.editor.advisor().busy());
}

}  // namespace moonbeam::test
