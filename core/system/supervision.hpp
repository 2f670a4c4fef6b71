#pragma once

#include <atomic>
#include <functional>

// Long work can be stopped from outside without a flag being handed down through every call, which the
// released functions have no room for. The work only calls `stop_if_asked` every few milliseconds.
namespace moonbeam {

/// Unwinds work that was asked to stop. It is no error, and so not a `std::exception`.
struct Stopped {};

/// What watches over one piece of work.
struct Supervisor {
    std::function<bool()> wants_stop;  ///< Called from each of the work's threads.
    std::atomic<double> progress = 0;  ///< From 0 to 1.
};

/// While it lives, this thread's work answers to `supervisor`, which may be null. Whoever makes one catches
/// `Stopped`.
class Supervision {
public:
    explicit Supervision(Supervisor* supervisor);
    Supervision(const Supervision&) = delete;
    Supervision& operator=(const Supervision&) = delete;
    ~Supervision();

    /// Null if this thread's work has no supervisor.
    static Supervisor* present();

private:
    Supervisor* outer_;
};

// Without a supervisor, these do nothing.
/// Throws `Stopped` if the supervisor wants that.
void stop_if_asked();
/// Only the outermost step of a piece of work should call this.
void report_progress(double share);

}  // namespace moonbeam
