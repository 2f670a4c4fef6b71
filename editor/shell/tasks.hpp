#pragma once

#include <deque>

#include "core/system/job.hpp"

namespace moonbeam::editor {

/// Work that the designer has asked for and waits on, such as an import. It runs in the background, one piece
/// after the other, while the window shows its progress.
class Tasks {
public:
    /// What to do with a task's result, on the window's thread.
    using Sequel = std::function<void()>;

    struct Ended {
        std::string title;
        Sequel sequel;  ///< Empty if the work failed.
        std::string failure;
    };

    /// `work` must own what it reads. `then` gets what it returns.
    template <class Work, class Then>
    void add(std::string title, Work work, Then then) {
        if (waiting_.empty()) since_ = std::chrono::steady_clock::now();
        waiting_.push_back({std::move(title), [work = std::move(work), then = std::move(then)]() -> Sequel {
                                return [then, result = work()] { then(result); };
                            }});
    }

    /// Gives a task that has just ended.
    std::optional<Ended> update(Grace grace) {
        if (waiting_.empty()) return std::nullopt;
        const bool starts = !job_.running();
        if (starts) job_.start([work = waiting_.front().work](auto& link) { link.publish(work()); });
        job_.poll(starts ? grace : Grace{});
        if (job_.running()) return std::nullopt;
        Ended ended{waiting_.front().title, job_.result().value_or(Sequel{}), job_.failure().value_or("")};
        waiting_.pop_front();
        job_.forget();
        return ended;
    }

    void cancel_all() {
        job_.forget();
        waiting_.clear();
    }

    bool empty() const { return waiting_.empty(); }
    const std::string& title() const { return waiting_.front().title; }
    /// Since there was last no task.
    std::chrono::steady_clock::duration waited() const { return std::chrono::steady_clock::now() - since_; }
    /// From 0 to 1. It stays at 0 for work that cannot tell.
    double progress() const { return job_.progress(); }

private:
    struct Waiting {
        std::string title;
        std::function<Sequel()> work;
    };

    std::deque<Waiting> waiting_;
    Job<Sequel> job_;
    std::chrono::steady_clock::time_point since_;
};

}  // namespace moonbeam::editor
