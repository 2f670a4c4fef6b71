#include "app/cli/search_effort.hpp"

#include <fmt/core.h>

#include <chrono>

namespace moonbeam::cli {

SearchEffort::SearchEffort(const Options& options) : effort_{.seed = options.seed} {
    effort_.work = options.work.value_or(effort_.work);
    effort_.keep_going = [this, limit = options.seconds.value_or(infinity),
                          start = std::chrono::steady_clock::now()](std::size_t done) {
        const double seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        if (seconds >= next_report_) {
            next_report_ = is_terminal(Stream::error) ? seconds + 0.2 : infinity;
            reported_ = next_report_ != infinity;
            if (reported_) fmt::print(stderr, "\rsearching: {:.1f} s, {} tries\x1b[K", seconds, done);
        }
        return seconds < limit && !interrupted();
    };
}

SearchEffort::~SearchEffort() {
    if (reported_) std::fputs("\r\x1b[K", stderr);
}

bool SearchEffort::interrupted() {
    return EndRequests::asked();
}

}  // namespace moonbeam::cli
