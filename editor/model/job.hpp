#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <future>
#include <list>
#include <mutex>
#include <optional>

#include "core/solve/effort.hpp"

namespace moonbeam::editor {

/// Work on a background thread, of which only the latest counts. Nothing here waits, except the destructor.
template <class Result>
class Job {
public:
    /// What the work sees of the job.
    class Link {
    public:
        void publish(Result result) {
            const std::lock_guard lock(mutex_);
            news_ = std::move(result);
        }
        /// Ends when the job is cancelled, and reports its progress.
        Effort effort(std::size_t work) {
            return {.work = work, .keep_going = [this](std::size_t done) {
                        done_ = done;
                        return !cancelled_;
                    }};
        }

    private:
        friend Job;
        std::mutex mutex_;
        std::optional<Result> news_;
        std::atomic<bool> cancelled_ = false;
        std::atomic<std::size_t> done_ = 0;
    };

    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { cancel(); }

    /// `work` must own what it reads.
    void start(std::function<void(Link&)> work) {
        forget();
        link_ = std::make_shared<Link>();
        threads_.push_back(std::async(std::launch::async, [link = link_, work = std::move(work)] {
            constexpr int background_niceness = 10;
            ::setpriority(PRIO_PROCESS, static_cast<id_t>(::gettid()), background_niceness);
            work(*link);
        }));
    }
    /// The work winds up, and may still publish what it has.
    void cancel() {
        if (link_) link_->cancelled_ = true;
    }
    /// Cancels, and drops the result.
    void forget() {
        cancel();
        link_.reset();
        result_.reset();
    }

    /// Takes in what the work has published. True if there was something, or if it has just ended.
    bool poll() {
        const auto has_ended = [](const std::future<void>& thread) {
            return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        };
        const bool ended = link_ && has_ended(threads_.back());
        bool news = false;
        if (link_) {
            const std::lock_guard lock(link_->mutex_);
            news = link_->news_.has_value();
            if (news) result_ = std::exchange(link_->news_, std::nullopt);
        }
        if (ended) link_.reset();
        threads_.remove_if([&](const std::future<void>& thread) {
            return (!link_ || &thread != &threads_.back()) && has_ended(thread);
        });
        return news || ended;
    }

    bool running() const { return link_ != nullptr; }
    /// As of the last poll, not even cancelled work is still winding up.
    bool is_idle() const { return threads_.empty(); }
    std::size_t work_done() const { return link_ ? link_->done_.load() : 0; }
    const std::optional<Result>& result() const { return result_; }

private:
    std::shared_ptr<Link> link_;
    std::optional<Result> result_;
    std::list<std::future<void>> threads_;
};

}  // namespace moonbeam::editor
