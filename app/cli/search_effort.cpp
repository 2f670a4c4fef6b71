#include "app/cli/search_effort.hpp"

#include <fmt/core.h>

namespace moonbeam::cli {
namespace {

// However short the search is to be, it has time to confirm the stored solution of an ordinary level.
constexpr double least_search_seconds = 0.02;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace

TimeLimit::TimeLimit(Clock::time_point start, double seconds)
    : supervisor_{[start, seconds] {
          return EndRequests::asked() || (seconds < infinity && seconds_since(start) >= seconds);
      }} {}

SearchEffort::SearchEffort(const Options& options, Clock::time_point start)
    : effort_{.seed = options.seed},
      time_limit_(start, std::max(least_search_seconds, options.seconds.value_or(infinity))) {
    effort_.work = options.work.value_or(effort_.work);
    effort_.keep_going = [this, start](std::size_t done) {
        const double seconds = seconds_since(start);
        if (seconds >= next_report_) {
            next_report_ = is_terminal(Stream::error) ? seconds + 0.2 : infinity;
            reported_ = next_report_ != infinity;
            if (reported_) fmt::print(stderr, "\rsearching: {:.1f} s, {} tries\x1b[K", seconds, done);
        }
        return true;
    };
}

SearchEffort::~SearchEffort() {
    if (reported_) std::fputs("\r\x1b[K", stderr);
}

bool SearchEffort::interrupted() {
    return EndRequests::asked();
}

}  // namespace moonbeam::cli
