#include "core/system/process.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace moonbeam {
namespace {

std::atomic<bool> asked_to_end = false;

}  // namespace

std::filesystem::path program_folder() {
    std::error_code error;
    return std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
}

bool is_terminal(Stream stream) {
    return ::isatty(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO) != 0;
}

void lower_this_threads_priority() {
    // On Linux, niceness belongs to the calling thread.
    constexpr int background_niceness = 10;
    ::setpriority(PRIO_PROCESS, 0, background_niceness);
}

void survive_file_size_limit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

EndRequests::EndRequests(From from) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (signal == SIGINT || from == From::anywhere)
            earlier_handlers_.emplace_back(signal, std::signal(signal, [](int) { asked_to_end = true; }));
    }
}

EndRequests::~EndRequests() {
    for (const auto& [signal, handler] : earlier_handlers_) std::signal(signal, handler);
}

bool EndRequests::asked() {
    return asked_to_end;
}

}  // namespace moonbeam
