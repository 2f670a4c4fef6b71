#pragma once

#include <atomic>
#include <functional>

// The one way to stop long work from outside, with no flag to hand down through every call. The work calls
// `stop_if_asked` every few milliseconds. If a part of its result is of use, it runs in `until_stopped`.
namespace moonbeam {

/// Unwinds work that was asked to stop. It is no error, and so not a `std::exception`.
struct Stopped {};

/// What watches over one piece of work.
struct Supervisor {
    std::function<bool()> wants_stop;  ///< Called from each of the work's threads. Once true, it stays so.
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
bool is_asked_to_stop();
/// Throws `Stopped` if the supervisor wants that.
void stop_if_asked();
/// Only the outermost step of a piece of work should call this.
void report_progress(double share);

/// Calls `work`, and returns false if that is stopped. The caller can then give what the work has found, but
/// whatever it was changing may be half changed. The next `stop_if_asked` throws again.
bool until_stopped(const std::function<void()>& work);

}  // namespace moonbeam
