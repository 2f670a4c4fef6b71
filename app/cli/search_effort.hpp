#pragma once

#include "app/cli/commands.hpp"
#include "core/solve/effort.hpp"
#include "core/system/process.hpp"

namespace moonbeam::cli {

/// The limits that the options set on a search, counted from now. On a terminal it shows the progress while
/// it lives, and Ctrl+C ends the search with what it has.
class SearchEffort {
public:
    explicit SearchEffort(const Options& options);
    SearchEffort(const SearchEffort&) = delete;
    SearchEffort& operator=(const SearchEffort&) = delete;
    ~SearchEffort();

    const Effort& effort() const { return effort_; }
    static bool interrupted();

private:
    Effort effort_;
    double next_report_ = 0.3;
    bool reported_ = false;
    EndRequests end_requests_{EndRequests::From::keyboard};
};

}  // namespace moonbeam::cli
