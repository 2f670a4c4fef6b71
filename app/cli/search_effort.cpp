#include "app/cli/search_effort.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <csignal>

namespace moonbeam::cli {
namespace {

volatile std::sig_atomic_t search_interrupted = 0;

}  // namespace

SearchEffort::SearchEffort(const Options& options)
    : effort_{.seed = options.seed},
      earlier_handler_(std::signal(SIGINT, [](int) { search_interrupted = 1; })) {
    effort_.work = options.work.value_or(effort_.work);
    effort_.keep_going = [this, limit = options.seconds.value_or(infinity),
                          start = std::chrono::steady_clock::now()](std::size_t done) {
        const double seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        if (seconds >= next_report_) {
            next_report_ = ::isatty(STDERR_FILENO) != 0 ? seconds + 0.2 : infinity;
            reported_ = next_report_ != infinity;
            if (reported_) fmt::print(stderr, "\rsearching: {:.1f} s, {} tries\x1b[K", seconds, done);
        }
        return seconds < limit && !interrupted();
    };
}

SearchEffort::~SearchEffort() {
    std::signal(SIGINT, earlier_handler_);
    if (reported_) std::fputs("\r\x1b[K", stderr);
}

bool SearchEffort::interrupted() {
    return search_interrupted != 0;
}

}  // namespace moonbeam::cli
