#pragma once

#include <atomic>
#include <future>
#include <thread>
#include <vector>

#include "core/system/supervision.hpp"

namespace moonbeam {

inline std::size_t core_count() {
    static const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
    return cores;
}

/// Calls `work(thread, item)` for each item below `count`, on up to `threads` threads that are numbered from
/// 0.
template <class Work>
void parallel_for(std::size_t count, std::size_t threads, const Work& work) {
    if (std::min(threads, count) <= 1) {
        for (std::size_t item = 0; item < count; ++item) work(0, item);
        return;
    }
    std::atomic<std::size_t> next = 0;
    const auto take_items = [&, supervisor = Supervision::present()](std::size_t thread) {
        const Supervision supervision(supervisor);
        for (std::size_t item = next++; item < count; item = next++) work(thread, item);
    };
    std::vector<std::future<void>> helpers;
    // Where no thread can be started, the helper runs in `get` and finds nothing left to do.
    for (std::size_t thread = 1; thread < std::min(threads, count); ++thread)
        helpers.push_back(std::async(std::launch::async | std::launch::deferred, take_items, thread));
    take_items(0);
    for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace moonbeam
