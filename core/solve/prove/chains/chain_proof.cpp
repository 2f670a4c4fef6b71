#include "core/solve/prove/chains/chain_proof.hpp"

#include <deque>
#include <map>

#include "core/solve/prove/boxes/box_judge.hpp"
#include "core/solve/prove/chains/lengthening.hpp"
#include "core/solve/prove/chains/sample.hpp"

namespace moonbeam::chains {
namespace {

/// A chain that was given an echo. If that seems to let it win, it goes on leg by leg after all.
struct Fallback {
    Chain chain;
    bool is_taken = false;
};

/// The search for real light in one chain.
struct Inquiry {
    std::vector<Chain> parts;            ///< What is left of it. The last is looked at first.
    std::shared_ptr<Fallback> fallback;  ///< For its first echo.
    std::size_t looks = 0;
    bool may_echo = true;
};

/// One turn of an inquiry, and what comes of it.
struct Turn {
    Inquiry inquiry;
    std::vector<Chain> longer;
    bool falls_back = false;
    std::optional<Arrangement> win;
    std::optional<Obstacle> doubt;
    std::size_t cases = 0;
    std::size_t work = 0;
};

/// One thread at a time may use it.
class Inquirer {
public:
    Inquirer(const Survey& survey, const WantedWins& wanted)
        : survey_(survey),
          wanted_(wanted),
          judge_(survey.puzzle, survey.goals, survey.boxes),
          narrowing_(survey),
          sample_(survey, narrowing_) {}

    void take(Turn& turn, Trial& trial) {
        constexpr std::size_t work_of_a_turn = 60;
        std::vector<Chain>& parts = turn.inquiry.parts;
        while (!parts.empty() && turn.work < work_of_a_turn && !turn.win && !turn.doubt) {
            stop_if_asked();
            Chain chain = std::move(parts.back());
            parts.pop_back();
            ++turn.cases;
            ++turn.inquiry.looks;
            if (may_hold_a_win(chain, turn) && !judge_.is_surely_illegal(chain.box) &&
                narrowing_.system().solve()) {
                sample_.take(chain, trial);
                turn.work += chain.links.size() / 4;
                if (chain.is_complete(survey_)) {
                    play(chain, turn, trial);
                } else {
                    go_on(chain, turn, trial);
                }
            }
            turn.work += narrowing_.take_work() + trial.take_work();
        }
    }

private:
    /// After so many, a chain is taken to have real light.
    static constexpr std::size_t most_looks = 40;

    bool may_hold_a_win(Chain& chain, Turn& turn) {
        const auto may_arrive = [&] {
            const std::optional<std::size_t> hops = hops_left(chain, survey_, turn.work);
            chain.hops = hops.value_or(0);
            return hops.has_value();
        };
        return chain.fit(wanted_, survey_) && may_arrive() && narrowing_.narrow(chain);
    }

    static void add(Halves& halves, Turn& turn) {
        for (Chain& half : halves) turn.inquiry.parts.push_back(std::move(half));
    }

    // A chain is only split to learn whether it has real light. It goes on whole, so splits do not multiply.
    void go_on(Chain& chain, Turn& turn, Trial& trial) {
        constexpr std::size_t most_links = 80;
        if (turn.inquiry.looks < most_looks && !chain.links.empty()) {
            if (std::optional<Halves> halves = sample_.split(trial)) return add(*halves, turn);
        }
        if (chain.links.size() >= most_links) {
            turn.doubt = {Obstacle::Cause::long_light};
            return;
        }
        for (Link& link : chain.links) {
            if (!link.is_trusted()) link.trusted_at = link.shaded_at;
        }
        for (const Chain& part : std::exchange(turn.inquiry.parts, {})) chain.join(part);
        if (turn.inquiry.may_echo && circles(chain)) {
            if (!turn.inquiry.fallback) turn.inquiry.fallback = std::make_shared<Fallback>(Fallback{chain});
            turn.longer.push_back(with_echo(std::move(chain)));
            return;
        }
        for (Chain& longer : lengthened(chain, survey_)) {
            if (may_hold_a_win(longer, turn)) turn.longer.push_back(std::move(longer));
            turn.work += narrowing_.take_work();
        }
    }

    void play(const Chain& chain, Turn& turn, Trial& trial) {
        const Puzzle& puzzle = survey_.puzzle;
        const Arrangement& arrangement = sample_.arrangement();
        const bool wins = trial.wins(arrangement);
        const Route route = route_of(puzzle, trial.light());
        if (wins && wanted_.includes(puzzle, arrangement, route)) {
            turn.win = arrangement;
            return;
        }
        std::optional<Halves> halves = sample_.split_by_moves(wanted_);
        if (!halves && !is_real(chain, route, trial)) halves = sample_.split(trial);
        if (turn.inquiry.fallback && (!halves || turn.inquiry.looks >= most_looks)) {
            turn.falls_back = true;
            turn.inquiry.parts.clear();
        } else if (halves) {
            add(*halves, turn);
        } else {
            turn.doubt = {Obstacle::Cause::too_close};
        }
    }

    // Whether the trial's light takes all of the chain's ways, so that only other light keeps it from being a
    // wanted win. No split can rule that out.
    bool is_real(const Chain& chain, const Route& route, Trial& trial) const {
        for (std::size_t piece = 0; piece < chain.box.pieces.size(); ++piece) {
            if (!trial.is_legal(piece)) return false;
        }
        const Trace& light = trial.light();
        const auto is_lit = [&](const Station* goal) { return light.light_on(goal->object)->lit; };
        const auto is_taken = [&](const Way& way) { return std::ranges::count(route, way) > 0; };
        return std::ranges::all_of(survey_.needed(), is_lit) &&
               std::ranges::all_of(chain.route(survey_), is_taken);
    }

    const Survey& survey_;
    const WantedWins& wanted_;
    BoxJudge judge_;
    Narrowing narrowing_;
    Sample sample_;
};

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
    constexpr std::ptrdiff_t fewest_turning = 4;
    const auto turns = [&](const Puzzle::Piece& piece) {
        return puzzle.level().objects[piece.object].player.can_turn();
    };
    if (std::ranges::count_if(puzzle.pieces(), turns) < fewest_turning) return nullptr;
    return chains::proof_of_any_size(puzzle, wanted);
}

}  // namespace moonbeam
