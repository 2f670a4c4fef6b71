#pragma once

#include <list>
#include <mutex>
#include <tuple>
#include <utility>

#include "core/system/background.hpp"
#include "core/system/parcel.hpp"
#include "core/system/platform.hpp"

namespace moonbeam {

/// Work in the background, of which only the latest counts: a value in, a value out and a way to stop.
template <class Result>
class Job {
public:
    /// What the work sees of the job.
    class Link {
    public:
        Link(StopSignals& signals, std::function<void(Result)> publish)
            : signals_(signals), publish_(std::move(publish)) {}

        void publish(Result result) const { publish_(std::move(result)); }
        /// Whether the work should wind up and publish what it has.
        bool cancelled() const { return signals_.is_set(signals_.cancelled); }

    private:
        StopSignals& signals_;
        std::function<void(Result)> publish_;
    };

    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    /// Waits for the work to stop.
    ~Job() { forget(); }

    /// `work` must own what it reads. In a browser it holds up the page, so it should be short, or be
    /// something that the designer waits for anyway.
    void start(std::function<void(Link&)> work) {
        start_in_steps([work = std::move(work)](Link& link) {
            work(link);
            return false;
        });
    }
    /// For long work on something that cannot be packed. `step` is called again for as long as it returns
    /// true, and a browser draws between the calls.
    void start_in_steps(std::function<bool(Link&)> step) { run(prepared(std::move(step))); }
    /// Calls `work(link, inputs...)`, which captures nothing, so that a browser can run it in a worker. The
    /// inputs and the result must fit in a `Parcel`.
    template <class Function, class... Inputs>
    void start_portable(Function work, Inputs... inputs) {
        static_assert(std::is_empty_v<Function>, "what the work captures would not reach a worker");
        const auto all = std::make_shared<const std::tuple<Inputs...>>(std::move(inputs)...);
        Work whole = prepared([work, all](Link& link) {
            std::apply([&](const Inputs&... each) { work(link, each...); }, *all);
            return false;
        });
        if constexpr (is_in_browser) {
            whole.packed = {run_packed<Function, Inputs...>, [all] { return packed(*all); },
                            [box = box_](std::string_view bytes) { box->put(unpacked<Result>(bytes)); }};
        }
        run(std::move(whole));
    }

    /// The work winds up, and may still publish what it has. In a worker it just ends.
    void cancel() {
        if (box_) box_->signals.cancelled = true;
    }
    /// Stops the work without waiting for it, and drops the result and any failure.
    void forget() {
        if (box_) box_->signals.cancelled = box_->signals.forgotten = true;
        box_.reset();
        result_.reset();
        failure_.reset();
        if (latest_) unwinding_.push_back(std::move(latest_));
        drop_unwound();
    }
    /// The same, but it waits.
    void forget_and_wait() {
        forget();
        unwinding_.clear();
    }

    /// Takes in what the work has published, after waiting up to `grace` for it to end. True if there was
    /// something, or if it has just ended. So `poll() && failure()` holds once for each failure.
    bool poll(Grace grace = {}) {
        drop_unwound();
        if (!latest_) return false;
        const bool ended = latest_->has_ended(grace);
        std::optional<Result> news = box_->take();
        const bool has_news = news.has_value();
        if (has_news) result_ = std::move(news);
        if (ended) {
            failure_ = latest_->failure();
            latest_.reset();
            box_.reset();
        }
        return has_news || ended;
    }

    bool running() const { return latest_ != nullptr; }
    /// As of the last poll, not even forgotten work is still unwinding.
    bool is_idle() const { return !running() && unwinding_.empty(); }
    /// From 0 to 1, as far as the running work reports it.
    double progress() const { return box_ ? box_->signals.supervisor.progress.load() : 0; }
    const std::optional<Result>& result() const { return result_; }
    /// Why the work did not get to its end. What it had published before stays.
    const std::optional<std::string>& failure() const { return failure_; }

private:
    /// What the job and one run of its work share.
    class Mailbox {
    public:
        void put(Result result) {
            const std::lock_guard lock(mutex_);
            news_ = std::move(result);
        }
        std::optional<Result> take() {
            const std::lock_guard lock(mutex_);
            return std::exchange(news_, std::nullopt);
        }

        StopSignals signals;

    private:
        std::mutex mutex_;
        std::optional<Result> news_;
    };

    template <class Function, class... Inputs>
    static void run_packed(std::string_view inputs, StopSignals& signals, const PackedWork::Send& send) {
        Link link(signals, [&](const Result& result) { send(packed(result)); });
        std::apply([&](const Inputs&... each) { Function{}(link, each...); },
                   unpacked<std::tuple<Inputs...>>(inputs));
    }

    Work prepared(std::function<bool(Link&)> step) {
        forget();
        box_ = std::make_shared<Mailbox>();
        Link link(box_->signals, [box = box_](Result result) { box->put(std::move(result)); });
        return {[link, step = std::move(step)]() mutable { return step(link); }, {}, {box_, &box_->signals}};
    }
    void run(Work work) { latest_ = start_in_background(std::move(work)); }
    void drop_unwound() {
        unwinding_.remove_if([](const std::unique_ptr<Background>& work) { return work->has_ended({}); });
    }

    std::shared_ptr<Mailbox> box_;
    std::optional<Result> result_;
    std::optional<std::string> failure_;
    std::unique_ptr<Background> latest_;
    std::list<std::unique_ptr<Background>> unwinding_;
};

}  // namespace moonbeam
