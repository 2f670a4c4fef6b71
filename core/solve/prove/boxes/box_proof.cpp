#include "core/solve/prove/boxes/hold_watch.hpp"
#include "core/solve/prove/methods.hpp"

namespace moonbeam {
namespace {

// It first looks for the last tick of a win. In a level that moves, each question that this leaves open then
// gets a `HoldWatch`.
class BoxProof : public Proof {
public:
    BoxProof(const Puzzle& puzzle, WantedWins wanted);

    std::optional<Arrangement> advance(Trials& trials, Meter& meter) override;

private:
    std::optional<Arrangement> search_last_ticks(Trials& trials, Meter& meter);
    std::optional<Arrangement> watch_a_hold(Trials& trials, Meter& meter);
    /// The form of a hit that is wanted and that wins by waiting, or else why there is none.
    tl::expected<Arrangement, Obstacle> win_from(const Arrangement& hit, Trial& trial, Meter& meter) const;
    bool moves() const { return search_.boxes().clocks().size() > 0; }
    void give_up_on_a_box(const Obstacle& why);

    const Puzzle& puzzle_;
    WantedWins wanted_;
    BoxSearch search_;
    std::vector<PoseBox> first_;
    std::map<std::size_t, Obstacle> open_questions_;  ///< With what is to be said if they stay open.
    std::optional<HoldWatch> watch_;                  ///< For the first of those.
    std::optional<Obstacle> left_open_;
    std::size_t given_up_ = 0;
};

BoxProof::BoxProof(const Puzzle& puzzle, WantedWins wanted)
    : puzzle_(puzzle), wanted_(std::move(wanted)), search_(puzzle, wanted_) {
    if (std::optional<std::vector<PoseBox>> first = search_.boxes().covering(wanted_)) {
        first_ = std::move(*first);
        search_.start(first_, BoxAim::win);
    } else {
        leave_out({Obstacle::Cause::many_cases});
    }
}

void BoxProof::give_up_on_a_box(const Obstacle& why) {
    // There can be no proof now, but going on for a little may turn up a win.
    constexpr std::size_t most_given_up = 200;
    leave_out(why);
    if (++given_up_ > most_given_up) search_.start({}, BoxAim::win);
}

tl::expected<Arrangement, Obstacle> BoxProof::win_from(const Arrangement& hit, Trial& trial,
                                                       Meter& meter) const {
    const auto failure = [](Obstacle::Cause cause) { return tl::make_unexpected(Obstacle{cause}); };
    if (moves() && !trial.wins(hit)) return failure(Obstacle::Cause::steering);
    const std::optional<Arrangement> win = wanted_.simplest_form_of(trial, hit);
    if (!win) return failure(Obstacle::Cause::detour);
    if (!trial.confirm(*win, meter))
        return failure(moves() ? Obstacle::Cause::steering : Obstacle::Cause::timing);
    return *win;
}

std::optional<Arrangement> BoxProof::search_last_ticks(Trials& trials, Meter& meter) {
    std::optional<Arrangement> found;
    for (const BoxSearch::Finding& finding : search_.advance(trials, meter)) {
        if (open_questions_.contains(finding.question) || (found && finding.hit)) continue;
        const tl::expected<Arrangement, Obstacle> win =
            finding.hit ? win_from(*finding.hit, trials.front(), meter) : tl::make_unexpected(finding.doubt);
        if (win) {
            found = *win;
        } else if (moves()) {
            open_questions_.emplace(finding.question, win.error());
            search_.drop(finding.question);
        } else {
            give_up_on_a_box(win.error());
        }
    }
    // The rest of a box with a win in it has not been looked at.
    if (found) leave_out({Obstacle::Cause::many_cases});
    return found;
}

std::optional<Arrangement> BoxProof::watch_a_hold(Trials& trials, Meter& meter) {
    const auto open = open_questions_.begin();
    if (!watch_) {
        std::vector<PoseBox> boxes = first_;
        std::erase_if(boxes, [&](const PoseBox& box) { return box.question != open->first; });
        watch_.emplace(puzzle_, search_, std::move(boxes));
    }
    std::optional<Arrangement> found;
    if (const std::optional<Arrangement> hit =
            watch_->has_ended() ? std::nullopt : watch_->advance(trials, meter)) {
        if (const tl::expected<Arrangement, Obstacle> win = win_from(*hit, trials.front(), meter))
            found = *win;
    }
    if (found) leave_out({Obstacle::Cause::many_cases});
    if (!watch_->has_ended()) return found;
    if (!watch_->is_proved() && !left_open_) left_open_ = open->second;
    if (!watch_->play().empty()) offer_play(watch_->play());
    watch_.reset();
    open_questions_.erase(open);
    search_.start({}, BoxAim::win);
    return found;
}

std::optional<Arrangement> BoxProof::advance(Trials& trials, Meter& meter) {
    if (finished()) return std::nullopt;
    const bool watches = watch_ || (search_.is_done() && !open_questions_.empty());
    std::optional<Arrangement> found =
        watches ? watch_a_hold(trials, meter) : search_last_ticks(trials, meter);
    count_cases(search_.take_cases());
    meter.add(trials.front().take_work());
    if (!search_.is_done() || !open_questions_.empty()) return found;
    // This comes last, since the watch on another question may yet settle the level with a win.
    if (left_open_) leave_out(*left_open_);
    finish();
    return found;
}

}  // namespace

std::unique_ptr<Proof> proof_by_boxes(const Puzzle& puzzle, const WantedWins& wanted) {
    return std::make_unique<BoxProof>(puzzle, wanted);
}

}  // namespace moonbeam
