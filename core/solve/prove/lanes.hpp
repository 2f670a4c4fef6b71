#pragma once

#include <deque>
#include <memory>

#include "core/solve/prove/proof.hpp"

// How a search that goes depth first is spread over threads. It is cut into lanes, whose number does not
// depend on the threads. In a batch each lane does a fixed amount of work by itself. Between batches, those
// that have run dry take over a part of another's.
namespace moonbeam {

/// What has come of some work.
struct LaneFindings {
    std::vector<Arrangement> wins;
    std::optional<Obstacle> doubt;
    std::size_t work = 0;
    std::size_t cases = 0;

    void leave_out(const Obstacle& why) { doubt = doubt.value_or(why); }
};

inline constexpr std::size_t usual_lanes = 32;

/// A `Lane` has `is_idle()`, `run(trial, meter)`, which gives its findings, `parts_to_spare()` and
/// `share_with(idle)`.
template <class Lane>
class SearchLanes {
public:
    /// `make` gives a lane that is idle.
    explicit SearchLanes(std::function<std::unique_ptr<Lane>()> make, std::size_t most = usual_lanes)
        : make_(std::move(make)), most_(most) {
        lanes_.push_back(make_());
    }

    Lane& first() { return *lanes_.front(); }
    const std::vector<std::unique_ptr<Lane>>& all() const { return lanes_; }
    bool are_idle() const { return std::ranges::all_of(lanes_, &Lane::is_idle); }

    LaneFindings run_batch(Trials& trials, Meter& meter) {
        LaneFindings all{.work = trials.front().take_work()};
        share_out();
        std::vector<Lane*> busy;
        for (const std::unique_ptr<Lane>& lane : lanes_) {
            if (!lane->is_idle()) busy.push_back(lane.get());
        }
        std::vector<LaneFindings> parts(busy.size());
        parallel_for(busy.size(), trials.size(), [&](std::size_t thread, std::size_t i) {
            // A lane's meter only tells it to stop, and an effort may be asked that by one thread alone.
            Meter of_a_helper({.threads = 1});
            parts[i] = busy[i]->run(trials[thread], thread == 0 ? meter : of_a_helper);
        });
        for (LaneFindings& part : parts) {
            std::ranges::move(part.wins, std::back_inserter(all.wins));
            if (part.doubt) all.leave_out(*part.doubt);
            all.work += part.work;
            all.cases += part.cases;
        }
        work_ += all.work;
        return all;
    }

private:
    void share_out() {
        // A lane costs something to set up, which a short search would not get back.
        constexpr std::size_t work_for_a_lane = 256;
        const std::size_t width = std::min({most_, 2 * lanes_.size(), 1 + work_ / work_for_a_lane});
        for (std::size_t i = 0; i < width; ++i) {
            if (i < lanes_.size() && !lanes_[i]->is_idle()) continue;
            Lane& richest = **std::ranges::max_element(lanes_, {}, &Lane::parts_to_spare);
            if (richest.parts_to_spare() == 0) return;
            if (i == lanes_.size()) lanes_.push_back(make_());
            richest.share_with(*lanes_[i]);
        }
    }

    std::function<std::unique_ptr<Lane>()> make_;
    std::size_t most_;
    std::vector<std::unique_ptr<Lane>> lanes_;
    std::size_t work_ = 0;
};

/// A proof that may come upon many wins in one batch, and gives them one by one.
class ProofInLanes : public Proof {
public:
    std::optional<Arrangement> advance(Trials& trials, Meter& meter) final {
        if (wins_.empty() && !is_through_) work(trials, meter);
        std::optional<Arrangement> win;
        if (!wins_.empty()) {
            win = std::move(wins_.front());
            wins_.pop_front();
        }
        if (wins_.empty() && is_through_) finish();
        return win;
    }

protected:
    virtual void work(Trials& trials, Meter& meter) = 0;

    void take(LaneFindings findings, Meter& meter) {
        std::ranges::move(findings.wins, std::back_inserter(wins_));
        if (findings.doubt) leave_out(*findings.doubt);
        meter.add(findings.work);
        count_cases(findings.cases);
    }
    /// No case is left to look at.
    void be_through() { is_through_ = true; }
    bool has_news() const { return is_through_ || !wins_.empty(); }

private:
    std::deque<Arrangement> wins_;
    bool is_through_ = false;
};

}  // namespace moonbeam
