#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/system/supervision.hpp"

// Where a job's work runs. A desktop gives it a thread. A page has no threads that share its memory: there,
// work whose values can be packed goes to a worker, and other work takes turns with the frames.
namespace moonbeam {

/// How long a caller will wait for work before it goes on without the result.
using Grace = std::chrono::milliseconds;

/// What the owner of some work wants of it.
struct StopSignals {
    std::atomic<bool> cancelled = false;  ///< It should wind up and publish what it has.
    std::atomic<bool> forgotten = false;  ///< It should stop.
    /// In a worker, brings those two up to date. Elsewhere the owner sets them, and this is empty.
    std::function<void()> listen;
    Supervisor supervisor{[this] { return is_set(forgotten); }};

    bool is_set(const std::atomic<bool>& signal) const {
        if (listen) listen();
        return signal;
    }
};

/// Work as bytes. A worker runs the same program, so `run` has the same address there.
struct PackedWork {
    using Send = std::function<void(std::string_view result)>;
    using Run = void (*)(std::string_view inputs, StopSignals& signals, const Send& send);

    Run run = nullptr;
    std::function<std::string()> inputs;
    Send receive;
};

struct Work {
    /// Called again for as long as it returns true.
    std::function<bool()> step;
    std::optional<PackedWork> packed;
    std::shared_ptr<StopSignals> signals;
};

/// Work that has been started. Its destructor waits for a thread to end.
class Background {
public:
    Background() = default;
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    virtual ~Background() = default;

    /// Waits up to `grace` for that.
    virtual bool has_ended(Grace grace) = 0;
    /// Why work that has ended did not get to its end. It is asked once.
    virtual std::optional<std::string> failure() = 0;
};

/// Work that cannot be started fails like work that throws.
std::unique_ptr<Background> start_in_background(Work work);

/// Calls `work`, and gives the cause if it throws. Being stopped is no failure.
inline std::optional<std::string> failure_of(const std::function<void()>& work) {
    try {
        work();
        return std::nullopt;
    } catch (const Stopped&) {
        return std::nullopt;
    } catch (const std::bad_alloc&) {
        return "there is not enough memory";
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return "an unknown error";
    }
}

}  // namespace moonbeam
