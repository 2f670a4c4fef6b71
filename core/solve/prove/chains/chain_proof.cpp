#include "core/solve/prove/chains/chain_proof.hpp"

#include <deque>
#include <map>

#include "core/solve/prove/chains/inquiry.hpp"

namespace moonbeam::chains {
namespace {

class ChainProof : public Proof {
public:
    ChainProof(const Puzzle& puzzle, WantedWins wanted);

    std::optional<Arrangement> advance(Trials& trials, Meter& meter) override;

private:
    std::ptrdiff_t rank_of(const Inquiry& inquiry) const;
    void enqueue(Inquiry inquiry);
    void enqueue(Chain chain, Inquiry about);
    Inquiry dequeue();
    std::optional<Arrangement> run_batch(Trials& trials, Meter& meter);
    void take_in(Turn& turn);
    void give_up_on_a_chain(const Obstacle& why);

    WantedWins wanted_;
    Survey survey_;
    std::deque<Inquirer> inquirers_;  ///< One for each thread.
    std::multimap<std::ptrdiff_t, Inquiry> waiting_;
    std::size_t waiting_links_ = 0;
    std::size_t given_up_ = 0;
};

constexpr std::size_t turns_of_a_batch = 96;

std::size_t links_in(const Inquiry& inquiry) {
    return inquiry.parts.size() * (inquiry.parts.front().links.size() + 1);
}

ChainProof::ChainProof(const Puzzle& puzzle, WantedWins wanted)
    : wanted_(std::move(wanted)), survey_(puzzle) {
    // A pattern that lacks a way is soonest ruled out by the light on that way's goal.
    const std::vector<const Station*>& goals = survey_.needed();
    std::map<std::size_t, std::uint64_t> patterns_by_goal;
    for (std::size_t i = 0; i < wanted_.patterns.size(); ++i) {
        const std::optional<Way>& way = wanted_.patterns[i].missing_way;
        const auto goal = std::ranges::find_if(
            goals, [&](const Station* each) { return way && way->back() == each->object; });
        patterns_by_goal[static_cast<std::size_t>(goal - goals.begin()) % goals.size()] |= only(i);
    }
    for (const auto& [goal, patterns] : patterns_by_goal) {
        for (const PoseBox& box : survey_.first_boxes) enqueue({box, {}, patterns, goal}, {});
    }
}

// Those come first that have served most goals and are nearest to the next, so that a win is found soon.
std::ptrdiff_t ChainProof::rank_of(const Inquiry& inquiry) const {
    constexpr std::size_t worth_of_a_way = 32;
    constexpr std::size_t worth_of_a_hop = 2;
    constexpr std::size_t looks_of_a_link = 16;
    const Chain& chain = inquiry.parts.back();
    return static_cast<std::ptrdiff_t>(chain.links.size() + worth_of_a_hop * chain.hops +
                                       inquiry.looks / looks_of_a_link) -
           static_cast<std::ptrdiff_t>(worth_of_a_way * chain.ways);
}

void ChainProof::enqueue(Inquiry inquiry) {
    waiting_links_ += links_in(inquiry);
    const std::ptrdiff_t rank = rank_of(inquiry);
    waiting_.emplace(rank, std::move(inquiry));
}

void ChainProof::enqueue(Chain chain, Inquiry about) {
    about.parts.push_back(std::move(chain));
    enqueue(std::move(about));
}

Inquiry ChainProof::dequeue() {
    Inquiry inquiry = std::move(waiting_.begin()->second);
    waiting_.erase(waiting_.begin());
    waiting_links_ -= links_in(inquiry);
    return inquiry;
}

void ChainProof::take_in(Turn& turn) {
    count_cases(turn.cases);
    const std::shared_ptr<Fallback> fallback = turn.inquiry.fallback;
    if (turn.falls_back && !std::exchange(fallback->is_taken, true))
        enqueue(fallback->chain, {.may_echo = false});
    for (Chain& chain : turn.longer) enqueue(std::move(chain), {.fallback = fallback});
    // The parts of a complete chain never come together again, so idle threads can share them.
    std::vector<Chain>& parts = turn.inquiry.parts;
    while (parts.size() > 1 && parts.front().is_complete(survey_) && waiting_.size() < turns_of_a_batch) {
        enqueue(std::move(parts.front()), {.fallback = fallback, .looks = turn.inquiry.looks});
        parts.erase(parts.begin());
    }
    if (turn.doubt) {
        give_up_on_a_chain(*turn.doubt);
    } else if (!parts.empty()) {
        enqueue(std::move(turn.inquiry));
    }
}

void ChainProof::give_up_on_a_chain(const Obstacle& why) {
    leave_out(why);
    ++given_up_;
}

std::optional<Arrangement> ChainProof::advance(Trials& trials, Meter& meter) {
    // As much as the boxes do in their turn. Most batches are far smaller.
    constexpr std::size_t work_of_an_advance = 4000;
    const std::size_t enough = meter.done() + work_of_an_advance;
    std::optional<Arrangement> found;
    while (!found && !finished() && meter.done() < enough && !meter.spent()) {
        if (survey_.is_complete()) {
            found = run_batch(trials, meter);
        } else {
            survey_.advance(trials.size(), meter);
        }
    }
    return found;
}

std::optional<Arrangement> ChainProof::run_batch(Trials& trials, Meter& meter) {
    // There can be no proof once a chain is given up, but going on for a little may turn up a win.
    constexpr std::size_t most_given_up = 16;
    constexpr std::size_t most_waiting_links = 100'000'000 / sizeof(Link);
    while (inquirers_.size() < trials.size()) inquirers_.emplace_back(survey_, wanted_);
    std::vector<Turn> turns;
    while (turns.size() < turns_of_a_batch && !waiting_.empty()) {
        Inquiry inquiry = dequeue();
        if (!inquiry.fallback || !inquiry.fallback->is_taken) turns.push_back({std::move(inquiry)});
    }
    parallel_for(turns.size(), trials.size(), [&](std::size_t thread, std::size_t i) {
        inquirers_[thread].take(turns[i], trials[thread]);
    });
    std::optional<Arrangement> found;
    for (Turn& turn : turns) {
        meter.add(turn.work);
        take_in(turn);
        if (!turn.win || found) continue;
        found = wanted_.simplest_form_of(trials.front(), *turn.win);
        if (found && trials.front().confirm(*found, meter)) continue;
        give_up_on_a_chain({found ? Obstacle::Cause::timing : Obstacle::Cause::detour});
        found.reset();
    }
    // The rest of a chain with a win in it has not been looked at.
    if (found) leave_out({Obstacle::Cause::many_cases});
    meter.add(1 + trials.front().take_work());
    while (waiting_links_ > most_waiting_links) {
        leave_out({Obstacle::Cause::many_cases});
        waiting_links_ -= links_in(waiting_.rbegin()->second);
        waiting_.erase(std::prev(waiting_.end()));
    }
    if (given_up_ > most_given_up) waiting_.clear();
    if (waiting_.empty()) finish();
    return found;
}

}  // namespace

std::unique_ptr<Proof> proof_of_any_size(const Puzzle& puzzle, const WantedWins& wanted) {
    if (wanted.patterns.size() > std::numeric_limits<std::uint64_t>::digits || !Survey::suits(puzzle))
        return nullptr;
    return std::make_unique<ChainProof>(puzzle, wanted);
}

}  // namespace moonbeam::chains

namespace moonbeam {

std::unique_ptr<Proof> proof_by_chains(const Puzzle& puzzle, const WantedWins& wanted) {
    // With fewer, the boxes alone take only a few milliseconds.
    constexpr std::ptrdiff_t fewest_turning = 4;
    const auto turns = [&](const Puzzle::Piece& piece) {
        return puzzle.level().objects[piece.object].player.can_turn();
    };
    if (std::ranges::count_if(puzzle.pieces(), turns) < fewest_turning) return nullptr;
    return chains::proof_of_any_size(puzzle, wanted);
}

}  // namespace moonbeam
