#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "tests/support/scratch.hpp"

namespace moonbeam::test {

/// Changes to the environment; an empty value removes the variable.
using Environment = std::map<std::string, std::string>;

/// A child process, run without a shell. It does not outlive this object or this program.
class Process {
public:
    explicit Process(std::vector<std::string> command, const Environment& environment = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    pid_t id() const { return id_; }
    bool running();
    /// The exit status, or 128 plus the signal.
    int wait();
    void stop(int signal);

    std::string out() const { return logs_.read("out"); }
    std::string err() const { return logs_.read("err"); }

private:
    void reap(int options);

    Scratch logs_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

struct Finished {
    int status = 0;
    std::string out;
    std::string err;
};

Finished run_program(std::vector<std::string> command, const Environment& environment = {});

/// Polls until `condition` holds. The time limit only keeps a failing test from hanging.
bool eventually(const std::function<bool()>& condition);

/// Compiles the German locale into `folder`, and gives the environment that selects it.
Environment german_locale(const Scratch& folder);

/// While it lives, this process cannot write a file longer than `bytes`, as on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes);
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;
    ~FileSizeLimit();

private:
    rlimit before_{};
};

}  // namespace moonbeam::test
