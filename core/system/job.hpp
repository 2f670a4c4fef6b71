#pragma once

#include <chrono>
#include <future>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "core/system/supervision.hpp"

namespace moonbeam {

/// How long a caller will wait for work before it goes on without the result.
using Grace = std::chrono::milliseconds;

/// Starts `work` on a thread of low priority. One that cannot be started fails like work that throws.
std::future<void> start_in_background(std::function<void()> work);
/// Why work that has ended did not get to its end. Being stopped is no failure.
std::optional<std::string> failure_of(std::future<void> ended);

/// Work on a background thread, of which only the latest counts: a value in, a value out and a way to stop.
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
        /// Whether the work should wind up and publish what it has.
        bool cancelled() const { return cancelled_; }

    private:
        friend Job;

        std::mutex mutex_;
        std::optional<Result> news_;
        std::atomic<bool> cancelled_ = false;
        std::atomic<bool> forgotten_ = false;
        Supervisor supervisor_{[this] { return forgotten_.load(); }};
    };

    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    /// Waits for the work to stop.
    ~Job() { forget(); }

    /// `work` must own what it reads.
    void start(std::function<void(Link&)> work) {
        forget();
        link_ = std::make_shared<Link>();
        threads_.push_back(start_in_background([link = link_, work = std::move(work)] {
            const Supervision supervision(&link->supervisor_);
            work(*link);
        }));
    }
    /// The work winds up, and may still publish what it has.
    void cancel() {
        if (link_) link_->cancelled_ = true;
    }
    /// Stops the work without waiting for it, and drops the result and any failure.
    void forget() {
        if (link_) link_->cancelled_ = link_->forgotten_ = true;
        link_.reset();
        result_.reset();
        failure_.reset();
    }
    /// The same, but it waits.
    void forget_and_wait() {
        forget();
        threads_.clear();
    }

    /// Takes in what the work has published, after waiting up to `grace` for it to end. True if there was
    /// something, or if it has just ended. So `poll() && failure()` holds once for each failure.
    bool poll(Grace grace = {}) {
        const bool ended = link_ && has_ended(threads_.back(), grace);
        bool news = false;
        if (link_) {
            const std::lock_guard lock(link_->mutex_);
            news = link_->news_.has_value();
            if (news) result_ = std::exchange(link_->news_, std::nullopt);
        }
        if (ended) {
            failure_ = failure_of(std::move(threads_.back()));
            threads_.pop_back();
            link_.reset();
        }
        threads_.remove_if([&](const std::future<void>& thread) {
            return (!link_ || &thread != &threads_.back()) && has_ended(thread, {});
        });
        return news || ended;
    }

    bool running() const { return link_ != nullptr; }
    /// As of the last poll, not even forgotten work is still unwinding.
    bool is_idle() const { return threads_.empty(); }
    /// From 0 to 1, as far as the running work reports it.
    double progress() const { return link_ ? link_->supervisor_.progress.load() : 0; }
    const std::optional<Result>& result() const { return result_; }
    /// Why the work did not get to its end. What it had published before stays.
    const std::optional<std::string>& failure() const { return failure_; }

private:
    static bool has_ended(const std::future<void>& thread, Grace grace) {
        return thread.wait_for(grace) == std::future_status::ready;
    }

    std::shared_ptr<Link> link_;
    std::optional<Result> result_;
    std::optional<std::string> failure_;
    std::list<std::future<void>> threads_;
};

}  // namespace moonbeam
