#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

namespace moonbeam::test {

Process::Process(std::vector<std::string> command, const Environment& environment) : id_(::fork()) {
    if (id_ < 0) throw std::runtime_error("cannot start " + command.front());
    if (id_ > 0) return;
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    ::dup2(::open("/dev/null", O_RDONLY), STDIN_FILENO);
    ::dup2(::creat((logs_ / "out").c_str(), 0600), STDOUT_FILENO);
    ::dup2(::creat((logs_ / "err").c_str(), 0600), STDERR_FILENO);
    for (const auto& [name, value] : environment)
        value.empty() ? ::unsetenv(name.c_str()) : ::setenv(name.c_str(), value.c_str(), 1);
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
    ::execvp(arguments.front(), arguments.data());
    ::_exit(127);
}

Process::~Process() {
    stop(SIGTERM);
}

void Process::reap(int options) {
    int raw = 0;
    if (!status_ && ::waitpid(id_, &raw, options) == id_)
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
}

bool Process::running() {
    reap(WNOHANG);
    return !status_;
}

int Process::wait() {
    reap(0);
    return status_.value_or(-1);
}

void Process::stop(int signal) {
    if (running()) ::kill(id_, signal);
    wait();
}

Finished run_program(std::vector<std::string> command, const Environment& environment) {
    Process process(std::move(command), environment);
    const int status = process.wait();
    return {status, process.out(), process.err()};
}

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 400s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(20ms);
    }
    return true;
}

Environment german_locale(const Scratch& folder) {
    const Finished made =
        run_program({"localedef", "-i", "de_DE", "-f", "UTF-8", (folder / "de_DE.UTF-8").string()});
    if (made.status != 0) throw std::runtime_error("localedef: " + made.err);
    return {{"LOCPATH", folder.path().string()}, {"LC_ALL", "de_DE.UTF-8"}};
}

FileSizeLimit::FileSizeLimit(rlim_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limit);
}

FileSizeLimit::~FileSizeLimit() {
    ::setrlimit(RLIMIT_FSIZE, &before_);
}

}  // namespace moonbeam::test
