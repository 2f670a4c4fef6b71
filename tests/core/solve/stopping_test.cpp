#include <doctest/doctest.h>

#include "core/check/check.hpp"
#include "core/solve/analysis.hpp"
#include "tests/support/heavy_levels.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/long_jobs.hpp"

namespace moonbeam::test {
namespace {

// Asks this thread's work to stop once it has had a number of chances to.
class StopAfter {
public:
    explicit StopAfter(std::size_t chances) : chances_(chances) {}

    std::size_t chances_taken() const { return taken_; }

private:
    std::size_t chances_;
    std::atomic<std::size_t> taken_ = 0;
    Supervisor supervisor_{[this] { return ++taken_ > chances_; }};
    Supervision supervision_{&supervisor_};
};

TEST_CASE("every long job can be stopped") {
    for (const LongJob& job : long_jobs(spinning_chain(100))) {
        CAPTURE(job.name);
        const StopAfter stop(2);
        // A search gives what it has.
        CHECK(until_stopped(job.run) == (job.name == "analyse"));
        CHECK(stop.chances_taken() < 10);
    }
}

TEST_CASE("a search that is stopped at any moment gives what it has, and never says impossible") {
    Level level = corner_puzzle();
    level.objects.edit(1, [](Object& piece) { piece.player = {.step = 5}; });
    bool won_before = false;
    bool gave_unpolished_win = false;
    for (std::size_t chances = 0; chances < 1500; chances += 1 + chances / 20) {
        CAPTURE(chances);
        Analysis analysis;
        {
            const StopAfter stop(chances);
            analysis = analyse(level, {.work = 20'000, .threads = 1});
        }
        const std::optional<Win>& win = analysis.solving.win;
        CHECK(analysis.solving.result == (win ? SolveResult::solved : SolveResult::none_found));
        CHECK((win || !won_before));
        if (!win) continue;
        won_before = true;
        gave_unpolished_win = gave_unpolished_win || win->leeways.empty();
        CHECK(play_out(level, win->moves).value().won_at);
    }
    CHECK(gave_unpolished_win);
}

TEST_CASE("a search gives the same win for the same work whether or not it can be cancelled") {
    const Puzzle puzzle(corner_puzzle());
    Meter plain({.work = 3000});
    Meter watched({.work = 3000, .keep_going = [](std::size_t) { return true; }});
    CHECK(solve(puzzle, plain).win.value_or(Win{}).moves == solve(puzzle, watched).win.value_or(Win{}).moves);
    CHECK(plain.done() == watched.done());
}

TEST_CASE("a check that is stopped while it plays keeps what it has found, and says that it is unfinished") {
    Level level = spinning_chain(10);
    level.objects.add(chain("bow", Wall{}, {{10, 10}, {50, 50}, {50, 10}, {10, 50}}, true));
    const StopAfter stop(1000);
    const std::vector<Problem> problems = check_level_until_stopped(level);
    REQUIRE(problems.size() == 2);
    CHECK(problems.front().object == "bow");
    CHECK(mentions(problems.back().message, "the time ran out"));
}

TEST_CASE("the progress of a check rises in small steps to 1") {
    std::vector<double> shares;
    Supervisor supervisor;
    supervisor.wants_stop = [&] {
        if (shares.empty() || shares.back() != supervisor.progress) shares.push_back(supervisor.progress);
        return false;
    };
    const Supervision supervision(&supervisor);
    check_level(spinning_chain(10));
    CHECK(std::ranges::is_sorted(shares));
    CHECK(shares.size() > 50);
    CHECK(supervisor.progress == 1);
}

}  // namespace
}  // namespace moonbeam::test
