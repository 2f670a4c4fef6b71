#include "core/solve/prove/enumeration.hpp"

#include "core/game/freedom.hpp"
#include "core/solve/prove/coverage.hpp"
#include "core/solve/puzzle/poses.hpp"

namespace moonbeam {

Enumeration::Enumeration(const Puzzle& puzzle)
    : puzzle_(puzzle),
      decided_(puzzle.pieces().size()),
      present_(puzzle.start()),
      complete_(!puzzle.is_timed() &&
                gap_in_proofs(puzzle.level()).value_or(ProofGap{.cover = Coverage::modelled}).cover <=
                    Coverage::traced) {
    constexpr std::size_t most_pieces = 200;
    constexpr std::size_t most_poses = 20'000;
    if (puzzle.pieces().size() > most_pieces) {
        finished_ = true;
        complete_ = false;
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
        complete_ = false;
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
    finished_ = true;
}

std::optional<Arrangement> Enumeration::advance(Trial& trial, Meter& meter) {
    constexpr int batch = 64;
    for (int cases = 0; cases < batch && !finished_; ++cases) {
        trial.arrange(present_);
        meter.add(trial.take_work() + 1);
        if (!choices_.empty() && trial.is_out_of_reach(choices_.back().piece)) {
            next_case();
            continue;
        }
        const Trace& trace = trial.light();
        if (!trace.is_whole()) complete_ = false;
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
        if (!has_piece_out_of_reach(trial)) complete_ = false;
        next_case();
    }
    return std::nullopt;
}

}  // namespace moonbeam
