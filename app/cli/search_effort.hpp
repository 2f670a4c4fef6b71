#pragma once

#include <chrono>

#include "app/cli/commands.hpp"
#include "core/solve/effort.hpp"
#include "core/system/end_requests.hpp"
#include "core/system/process.hpp"

namespace moonbeam::cli {

using Clock = std::chrono::steady_clock;

/// While it lives, this thread's work is stopped once `seconds` have passed since `start`, or by Ctrl+C.
class TimeLimit {
public:
    TimeLimit(Clock::time_point start, double seconds);

private:
    EndRequests end_requests_{EndRequests::From::keyboard};
    Supervisor supervisor_;
    Supervision supervision_{&supervisor_};
};

/// The limits that the options set on a search, with its seconds counted from `start`. On a terminal it shows
/// the progress while it lives, and Ctrl+C ends the search with what it has.
class SearchEffort {
public:
    explicit SearchEffort(const Options& options, Clock::time_point start = Clock::now());
    SearchEffort(const SearchEffort&) = delete;
    SearchEffort& operator=(const SearchEffort&) = delete;
    ~SearchEffort();

    const Effort& effort() const { return effort_; }
    static bool interrupted();

private:
    Effort effort_;
    double next_report_ = 0.3;
    bool reported_ = false;
    TimeLimit time_limit_;
};

}  // namespace moonbeam::cli
