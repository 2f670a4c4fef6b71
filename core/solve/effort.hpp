#pragma once

#include <functional>
#include <limits>

#include "core/system/parallel.hpp"

namespace moonbeam {

/// How much a search may do. Work is counted in traces of the light. The same seed and work give the same
/// answer, on any number of threads.
struct Effort {
    std::uint64_t seed = 1;
    std::size_t work = std::numeric_limits<std::size_t>::max();
    std::size_t threads = core_count();
    /// Asked between tries, every few milliseconds, with the work done so far. False ends the search with
    /// what it has.
    std::function<bool(std::size_t)> keep_going;
};

/// Counts work against an effort.
class Meter {
public:
    explicit Meter(Effort effort) : effort_(std::move(effort)) {}

    const Effort& effort() const { return effort_; }
    std::size_t done() const { return done_; }
    void add(std::size_t work) { done_ += work; }
    void allow(std::size_t work) { effort_.work = std::max(effort_.work, work); }
    /// Whether the search should end now, because its effort or this thread's supervisor says so.
    bool cancelled() {
        cancelled_ = cancelled_ || (effort_.keep_going && !effort_.keep_going(done_)) || is_asked_to_stop();
        return cancelled_;
    }
    bool spent() { return done_ >= effort_.work || cancelled(); }

private:
    Effort effort_;
    std::size_t done_ = 0;
    bool cancelled_ = false;
};

}  // namespace moonbeam
