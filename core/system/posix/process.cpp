#include "core/system/process.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <pthread/qos.h>
#endif

namespace moonbeam {

std::vector<std::string> start_process(int argc, const char* const* argv) {
    // A limit on the size of files should fail the one write, not end a process with unsaved work in it.
    std::signal(SIGXFSZ, SIG_IGN);
    return {argv, argv + argc};
}

void leave_own_console() {}

void show_error_without_console(const std::string& /*message*/) {}

bool is_terminal(Stream stream) {
    return ::isatty(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO) != 0;
}

#ifdef __APPLE__

std::filesystem::path program_folder() {
    std::uint32_t size = 0;
    ::_NSGetExecutablePath(nullptr, &size);
    std::string path(size, '\0');
    ::_NSGetExecutablePath(path.data(), &size);
    std::error_code error;
    return std::filesystem::canonical(path.c_str(), error).parent_path();
}

void lower_this_threads_priority() {
    ::pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
}

#else

std::filesystem::path program_folder() {
    std::error_code error;
    return std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
}

void lower_this_threads_priority() {
    // On Linux, niceness belongs to the calling thread.
    constexpr int background_niceness = 10;
    ::setpriority(PRIO_PROCESS, 0, background_niceness);
}

#endif

}  // namespace moonbeam
