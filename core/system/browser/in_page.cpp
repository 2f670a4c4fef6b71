// A page's side of its jobs. app/browser/workers.js carries the messages, and in_worker.cpp is the other
// side.

#include <emscripten.h>

#include <map>
#include <utility>

#include "core/system/background.hpp"

// clang-format off
EM_JS(int, page_start_job, (moonbeam::PackedWork::Run run, const char* inputs, std::size_t size), { return startJob(run, HEAPU8.slice(inputs, inputs + size)); });
EM_JS(void, page_stop_job, (int job), { stopJob(job); });
// clang-format on

namespace moonbeam {
namespace {

using Clock = std::chrono::steady_clock;

// How long work in steps may take of a frame, if its owner gives it no longer.
constexpr Grace least_turn{5};

class InPage;

std::map<int, InPage*>& jobs_in_workers() {
    static std::map<int, InPage*> jobs;
    return jobs;
}

class InPage : public Background {
public:
    explicit InPage(Work work) : work_(std::move(work)) {}
    InPage(const InPage&) = delete;
    InPage& operator=(const InPage&) = delete;
    ~InPage() override {
        if (job_ && jobs_in_workers().erase(*job_) > 0) page_stop_job(*job_);
    }

    bool has_ended(Grace grace) override {
        if (has_ended_ || work_.signals->forgotten) return true;
        // A worker cannot be asked to wind up, so what it has published so far has to do.
        if (job_ && work_.signals->cancelled) return true;
        if (!work_.packed) {
            take_a_turn(std::max(grace, least_turn));
        } else if (!job_ && !ends_within(grace)) {
            const std::string inputs = work_.packed->inputs();
            job_ = page_start_job(work_.packed->run, inputs.data(), inputs.size());
            jobs_in_workers()[*job_] = this;
        }

        return has_ended_;
    }
    std::optional<std::string> failure() override { return failure_; }

    void take_progress(double share) const { work_.signals->supervisor.progress = share; }
    void take_result(std::string_view bytes) {
        if (auto why = failure_of([&] { work_.packed->receive(bytes); })) end(std::move(why));
    }
    void end(std::optional<std::string> why) {
        if (!std::exchange(has_ended_, true)) failure_ = std::move(why);
    }

private:
    void take_a_turn(Grace time) {
        const Clock::time_point until = Clock::now() + time;
        const Supervision supervision(&work_.signals->supervisor);
        for (bool more = true; more && Clock::now() < until;) {
            more = false;
            std::optional<std::string> why = failure_of([&] { more = work_.step(); });
            if (!more) end(std::move(why));
        }
    }

    // A page cannot wait for a worker, so the work is tried here for as long as its owner would have waited.
    bool ends_within(Grace time) {
        if (time == Grace{}) return false;
        const Clock::time_point until = Clock::now() + time;
        bool was_stopped = false;
        Supervisor supervisor{[&] { return was_stopped = was_stopped || Clock::now() > until; }};
        const Supervision supervision(&supervisor);
        std::optional<std::string> why = failure_of([&] { work_.step(); });
        if (!was_stopped) end(std::move(why));
        return has_ended_;
    }

    Work work_;
    std::optional<int> job_;
    bool has_ended_ = false;
    std::optional<std::string> failure_;
};

InPage* job_numbered(int job) {
    const auto found = jobs_in_workers().find(job);
    return found != jobs_in_workers().end() ? found->second : nullptr;
}

}  // namespace

std::unique_ptr<Background> start_in_background(Work work) {
    return std::make_unique<InPage>(std::move(work));
}

extern "C" {

EMSCRIPTEN_KEEPALIVE void take_job_progress(int job, double share) {
    if (const InPage* work = job_numbered(job)) work->take_progress(share);
}

EMSCRIPTEN_KEEPALIVE void take_job_result(int job, const char* bytes, std::size_t size) {
    if (InPage* work = job_numbered(job)) work->take_result({bytes, size});
}

/// `failure` is empty if there was none.
EMSCRIPTEN_KEEPALIVE void end_job(int job, const char* failure, std::size_t size) {
    if (InPage* work = job_numbered(job))
        work->end(size > 0 ? std::optional(std::string(failure, size)) : std::nullopt);
}
}

}  // namespace moonbeam
