#pragma once

#include <future>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "core/solve/effort.hpp"
#include "core/system/process.hpp"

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
        bool cancelled() const { return cancelled_; }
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
        threads_.push_back(launch([link = link_, work = std::move(work)] {
            lower_this_threads_priority();
            work(*link);
        }));
    }
    /// The work winds up, and may still publish what it has.
    void cancel() {
        if (link_) link_->cancelled_ = true;
    }
    /// Cancels, and drops the result and any failure.
    void forget() {
        cancel();
        link_.reset();
        result_.reset();
        failure_.reset();
    }

    /// Takes in what the work has published. True if there was something, or if it has just ended.
    /// So `poll() && failure()` holds once for each failure.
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
        if (ended) {
            failure_ = failure_of(std::move(threads_.back()));
            threads_.pop_back();
            link_.reset();
        }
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
    /// Why the work did not get to its end. What it had published before stays.
    const std::optional<std::string>& failure() const { return failure_; }

private:
    // A thread that cannot be started fails in the same way as work that throws.
    static std::future<void> launch(std::function<void()> work) {
        try {
            return std::async(std::launch::async, std::move(work));
        } catch (const std::system_error& error) {
            std::promise<void> failed;
            failed.set_exception(
                std::make_exception_ptr(std::system_error(error.code(), "no thread could start")));
            return failed.get_future();
        }
    }

    static std::optional<std::string> failure_of(std::future<void> ended) {
        try {
            ended.get();
            return std::nullopt;
        } catch (const std::bad_alloc&) {
            return "there is not enough memory";
        } catch (const std::exception& error) {
            return error.what();
        } catch (...) {
            return "an unknown error";
        }
    }

    std::shared_ptr<Link> link_;
    std::optional<Result> result_;
    std::optional<std::string> failure_;
    std::list<std::future<void>> threads_;
};

}  // namespace moonbeam::editor
