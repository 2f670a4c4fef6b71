#include "editor/level/derived/packing.hpp"

#include <doctest/doctest.h>

#include "core/check/check.hpp"
#include "core/io/level_file.hpp"
#include "editor/level/derived/advisor.hpp"
#include "tests/rigs/games.hpp"
#include "tests/support/dressed_levels.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

template <class Value>
Value sent_to_a_worker(const Value& value) {
    return unpacked<Value>(packed(value));
}

TEST_CASE("a level reaches a worker unchanged") {
    std::vector<Level> levels{level_in(dressed_level_text()), ball_gas(5)};
    for (const std::filesystem::path& file : shipped_level_files())
        levels.push_back(load_level(file).value().level);
    for (const Level& level : levels) {
        CHECK(sent_to_a_worker(level) == level);
        CHECK(level_text(sent_to_a_worker(level)) == level_text(level));
    }
}

TEST_CASE("the solver's advice comes back from a worker with its puzzle") {
    const Level level = easy_level("a", "Dawn");
    editor::Advice advice{analyse(level, {.work = usual_analysis_work})};
    advice.health = health_of(advice);
    const editor::Advice back = sent_to_a_worker(advice);
    CHECK(back.puzzle->level() == advice.puzzle->level());
    CHECK(back.puzzle->pieces().size() == 1);
    CHECK(back.intended->arrangement.poses == advice.intended->arrangement.poses);
    CHECK(back.health->headline() == advice.health->headline());
    CHECK(verdict_text(back) == verdict_text(advice));
}

TEST_CASE("a fix that was found in a worker does what it would have done") {
    Level level = easy_level("a", "Dawn");
    level.objects.add(house("lost", {5000, 5000}));
    level.objects.add(house("also lost", {-900, 100}));
    const std::vector<Problem> found = check_level(level);
    const std::vector<Problem> back = sent_to_a_worker(found);
    REQUIRE(back.size() == found.size());
    REQUIRE(std::ranges::count_if(found, [](const Problem& problem) { return problem.fix.has_value(); }) >=
            2);
    for (std::size_t i = 0; i < found.size(); ++i) {
        CHECK(back[i].message == found[i].message);
        REQUIRE(back[i].fix.has_value() == found[i].fix.has_value());
        if (!found[i].fix) continue;
        Level here = level;
        Level there = level;
        found[i].fix->apply(here);
        back[i].fix->apply(there);
        CHECK(there == here);
    }
}

}  // namespace
}  // namespace moonbeam::test
