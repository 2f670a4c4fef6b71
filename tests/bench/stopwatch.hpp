#pragma once

#include <algorithm>
#include <chrono>

namespace moonbeam::test {

class Stopwatch {
public:
    double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

template <class Work>
double seconds_for(const Work& work) {
    const Stopwatch watch;
    work();
    return watch.seconds();
}

/// The best of several runs, which is the one that the machine disturbed least.
template <class Work>
double best_seconds(int runs, const Work& work) {
    double best = seconds_for(work);
    for (int run = 1; run < runs; ++run) best = std::min(best, seconds_for(work));
    return best;
}

}  // namespace moonbeam::test
