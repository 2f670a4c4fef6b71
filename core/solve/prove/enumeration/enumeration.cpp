#include "core/game/freedom.hpp"
#include "core/solve/prove/coverage.hpp"
#include "core/solve/prove/methods.hpp"

namespace moonbeam {
namespace {

// It decides a piece only once the light can reach it, because the others cannot change the light.
class Enumeration : public Proof {
public:
    explicit Enumeration(const Puzzle& puzzle);

    /// Looks at a batch of cases, and stops early at one that wins in the real game.
    std::optional<Arrangement> advance(Trials& trials, Meter& meter) override;

private:
    struct Options {
        std::optional<std::vector<Pose>> poses;  ///< None if there are too many.
        Bounds reach;
    };
    struct Choice {
        std::size_t piece = 0;
        std::size_t pose = 0;
    };

    std::optional<std::size_t> first_within_reach(const Trace& trace) const;
    void branch_on(std::size_t piece);
    void next_case();

    const Puzzle& puzzle_;
    std::vector<Options> options_;
    std::vector<Choice> choices_;
    std::vector<bool> decided_;
    Arrangement present_;  ///< What is undecided is off the board.
};

Enumeration::Enumeration(const Puzzle& puzzle)
    : puzzle_(puzzle), decided_(puzzle.pieces().size()), present_(puzzle.start()) {
    constexpr std::size_t most_pieces = 200;
    constexpr std::size_t most_poses = 20'000;
    if (const std::optional<ProofGap> gap = gap_in_proofs(puzzle.level());
        gap && gap->cover > Coverage::traced)
        leave_out({Obstacle::Cause::option, gap->object});
    if (puzzle.is_timed()) leave_out({Obstacle::Cause::timing});
    if (puzzle.pieces().size() > most_pieces) {
        leave_out({Obstacle::Cause::many_cases});
        finish();
        return;
    }
    for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece) {
        const Object& object = puzzle.authored(piece);
        Bounds places{object.position, object.position};
        if (!object.player.rail.empty()) places.add(bounds_of(rail_of(object)));
        // A light matters wherever it is.
        const bool anywhere = object.is<Light>() || (object.player.can_move() && object.player.rail.empty());
        options_.push_back(
            {poses_of(puzzle, piece, most_poses), (anywhere ? puzzle.level().bounds() : places)
                                                      .grown(puzzle.pieces()[piece].reach * 1.01 + 1e-3)});
        present_.poses[piece].on_board = false;
    }
}

std::optional<std::size_t> Enumeration::first_within_reach(const Trace& trace) const {
    for (std::size_t piece = 0; piece < decided_.size(); ++piece) {
        if (!decided_[piece] && (puzzle_.authored(piece).is<Light>() ||
                                 puzzle_.authored(piece).facts().material == Material::glass))
            return piece;
    }
    for (const Leg& leg : trace.legs) {
        std::optional<std::size_t> nearest;
        double nearest_at = infinity;
        for (std::size_t piece = 0; piece < decided_.size(); ++piece) {
            const Interval inside = clip_line(leg.from, leg.to - leg.from, {0, 1}, options_[piece].reach);
            if (decided_[piece] || inside.empty() || inside.from >= nearest_at) continue;
            nearest = piece;
            nearest_at = inside.from;
        }
        if (nearest) return nearest;
    }
    return std::nullopt;
}

void Enumeration::branch_on(std::size_t piece) {
    if (!options_[piece].poses) {
        leave_out({Obstacle::Cause::many_cases});
        return next_case();
    }
    choices_.push_back({piece});
    decided_[piece] = true;
    present_.poses[piece] = options_[piece].poses->front();
}

void Enumeration::next_case() {
    for (; !choices_.empty(); choices_.pop_back()) {
        Choice& last = choices_.back();
        const std::vector<Pose>& poses = *options_[last.piece].poses;
        if (++last.pose < poses.size()) {
            present_.poses[last.piece] = poses[last.pose];
            return;
        }
        decided_[last.piece] = present_.poses[last.piece].on_board = false;
    }
    finish();
}

std::optional<Arrangement> Enumeration::advance(Trials& trials, Meter& meter) {
    constexpr int batch = 64;
    Trial& trial = trials.front();
    for (int cases = 0; cases < batch && !finished(); ++cases) {
        trial.arrange(present_);
        meter.add(trial.take_work() + 1);
        if (!choices_.empty() && trial.is_out_of_reach(choices_.back().piece)) {
            next_case();
            continue;
        }
        const Trace& trace = trial.light();
        if (!trace.is_whole()) leave_out({Obstacle::Cause::long_light});
        if (const std::optional<std::size_t> piece = first_within_reach(trace)) {
            branch_on(*piece);
            continue;
        }
        if (!trace.meets_goals()) {
            next_case();
            continue;
        }
        Arrangement whole = present_;
        for (std::size_t piece = 0; piece < decided_.size(); ++piece) {
            if (!decided_[piece]) whole.poses[piece] = puzzle_.start().poses[piece];
        }
        if (trial.wins(whole) && trial.confirm(whole, meter)) {
            next_case();
            return whole;
        }
        // The light is right, so a piece that it never reaches may be in another's way.
        const auto undecided = std::ranges::find(decided_, false);
        if (undecided != decided_.end()) {
            branch_on(static_cast<std::size_t>(undecided - decided_.begin()));
            continue;
        }
        // Unless a piece can never get there, moves made one after the other might still win.
        if (!trial.has_piece_out_of_reach()) leave_out({Obstacle::Cause::timing});
        next_case();
    }
    return std::nullopt;
}

}  // namespace

std::unique_ptr<Proof> enumeration_of(const Puzzle& puzzle) {
    return std::make_unique<Enumeration>(puzzle);
}

}  // namespace moonbeam
