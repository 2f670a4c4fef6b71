#include "core/system/parallel.hpp"

#include <doctest/doctest.h>
#include <stdexcept>

namespace moonbeam::test {
namespace {

TEST_CASE("parallel work does each item once, with no two threads under one number") {
    constexpr std::size_t items = 40;
    for (std::size_t call = 0; call < 200; ++call) {
        const std::size_t threads = 1 + call % 5;
        std::vector<std::atomic<int>> users(threads);
        std::vector<int> done(items * items);
        std::atomic<int> faults = 0;
        parallel_for(items, threads, [&](std::size_t thread, std::size_t row) {
            faults += users.at(thread)++;
            parallel_for(items, 2, [&](std::size_t, std::size_t column) { ++done[row * items + column]; });
            --users[thread];
        });
        REQUIRE(faults == 0);
        REQUIRE(done == std::vector<int>(items * items, 1));
    }
}

TEST_CASE("what another thread throws reaches the caller, who can then go on") {
    for (int call = 0; call < 3; ++call) {
        std::atomic<bool> has_helped = false;
        const auto share = [&](std::size_t thread) {
            if (thread == 0) return has_helped.wait(false);
            has_helped = true;
            has_helped.notify_one();
            throw std::runtime_error("no");
        };
        CHECK_THROWS_AS(with_helpers(1, share), std::runtime_error);
        CHECK_NOTHROW(with_helpers(1, [](std::size_t) {}));
    }
}

}  // namespace
}  // namespace moonbeam::test
