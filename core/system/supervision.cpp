#include "core/system/supervision.hpp"

#include <utility>

namespace moonbeam {
namespace {

thread_local Supervisor* this_threads_supervisor = nullptr;

}  // namespace

Supervision::Supervision(Supervisor* supervisor)
    : outer_(std::exchange(this_threads_supervisor, supervisor)) {}

Supervision::~Supervision() {
    this_threads_supervisor = outer_;
}

Supervisor* Supervision::present() {
    return this_threads_supervisor;
}

bool is_asked_to_stop() {
    return this_threads_supervisor != nullptr && this_threads_supervisor->wants_stop();
}

void stop_if_asked() {
    if (is_asked_to_stop()) throw Stopped{};
}

void report_progress(double share) {
    if (this_threads_supervisor != nullptr) this_threads_supervisor->progress = share;
}

bool until_stopped(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Stopped&) {
        return false;
    }
}

}  // namespace moonbeam
