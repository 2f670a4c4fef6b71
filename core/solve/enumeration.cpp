#include "core/solve/enumeration.hpp"

#include "core/game/freedom.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_poses = 20'000;

std::optional<std::vector<Vec2>> places_of(const Puzzle& puzzle, std::size_t piece) {
    const Object& object = puzzle.authored(piece);
    std::vector<Vec2> places;
    if (object.on_board()) places.push_back(object.position);
    if (!object.player.can_move()) return places;
    const Freedom last = puzzle.freedoms_of(piece).back();
    const bool on_rail = last.way == Freedom::Way::rail;
    // A shape may lie far from its position, which can then be outside the level.
    const double beyond = on_rail || last.step == 0 ? 0 : std::ceil(puzzle.pieces()[piece].reach / last.step);
    const double rows = last.span.to / last.step + 1 + 2 * beyond;
    const double columns = on_rail ? 1 : puzzle.level().size.x / last.step + 1 + 2 * beyond;
    if (last.step == 0 || rows * columns > most_poses) return std::nullopt;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            places.push_back(
                puzzle.with_value(last, {{(column - beyond) * last.step, 0}}, (row - beyond) * last.step)
                    .position);
    }
    return places;
}

std::optional<std::vector<Pose>> poses_of(const Puzzle& puzzle, std::size_t piece) {
    const auto angles = legal_angles(puzzle.authored(piece), most_poses);
    const auto places = places_of(puzzle, piece);
    if (!angles || !places || angles->size() * places->size() > most_poses) return std::nullopt;
    std::vector<Pose> poses;
    if (!puzzle.authored(piece).on_board()) poses.push_back(puzzle.start().poses[piece]);
    for (const Vec2 place : *places) {
        for (const double angle : *angles) poses.push_back({place, angle});
    }
    return poses;
}

bool has_piece_out_of_reach(Trial& trial) {
    for (std::size_t piece = 0; piece < trial.puzzle().pieces().size(); ++piece) {
        if (trial.is_out_of_reach(piece)) return true;
    }
    return false;
}

}  // namespace

Enumeration::Enumeration(const Puzzle& puzzle)
    : puzzle_(puzzle),
      decided_(puzzle.pieces().size()),
      present_(puzzle.start()),
      complete_(!puzzle.is_timed()) {
    constexpr std::size_t most_pieces = 200;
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
        options_.push_back({poses_of(puzzle, piece), (anywhere ? puzzle.level().bounds() : places)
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
        if (trace.cut_short || std::ranges::count(trace.legs, Event::limit, &Leg::event) > 0)
            complete_ = false;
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
