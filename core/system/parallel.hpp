#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <thread>
#include <vector>

#include "core/system/supervision.hpp"

namespace moonbeam {

inline std::size_t core_count() {
    static const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
    return cores;
}

/// Calls `share(0)`, and `share(n)` for n from 1 to `helpers` on other threads, as far as those get to it
/// before the first call has ended. It waits for all that began, and then throws what one of them threw.
void with_helpers(std::size_t helpers, const std::function<void(std::size_t)>& share);

/// Calls `work(thread, item)` for each item below `count`, on up to `threads` threads that are numbered from
/// 0.
template <class Work>
void parallel_for(std::size_t count, std::size_t threads, const Work& work) {
    if (std::min(threads, count) <= 1) {
        for (std::size_t item = 0; item < count; ++item) work(0, item);
        return;
    }
    std::atomic<std::size_t> next = 0;
    with_helpers(std::min(threads, count) - 1, [&, supervisor = Supervision::present()](std::size_t thread) {
        const Supervision supervision(supervisor);
        for (std::size_t item = next++; item < count; item = next++) work(thread, item);
    });
}

}  // namespace moonbeam
