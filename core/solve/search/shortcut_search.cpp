#include "core/solve/search/shortcut_search.hpp"

#include <set>

#include "core/solve/plays/stepped_win.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_sweeping_work = 40'000;

}  // namespace

ShortcutSearch::ShortcutSearch(const Puzzle& puzzle, const Win& intended, const Effort& effort,
                               std::vector<Shortcut>& found)
    : puzzle_(puzzle),
      wanted_(shortcuts_of(puzzle, intended.moves.size(), intended.route)),
      found_(found),
      trials_(make_trials(puzzle, effort)),
      sweeping_work_left_(std::min(most_sweeping_work, effort.work / 4)),
      landmarks_(puzzle) {
    const std::size_t fewer = std::max<std::size_t>(intended.moves.size(), 2) - 1;
    for (const std::size_t most :
         std::set<std::size_t>{1, std::min<std::size_t>(2, fewer), fewer, puzzle.pieces().size()})
        explorations_.emplace_back(puzzle, landmarks_, most, mixed(effort.seed, most));
    // A cheat often borrows a part of the intended win.
    constexpr std::size_t most_borrowed = 16;
    for (Exploration& exploration : explorations_) {
        exploration.start_from(puzzle.start(), trials_.front());
        for (std::size_t piece = 0; piece < std::min(puzzle.pieces().size(), most_borrowed); ++piece) {
            Arrangement only = puzzle.start();
            Arrangement all_but = intended.arrangement;
            std::swap(only.poses[piece], all_but.poses[piece]);
            exploration.start_from(only, trials_.front());
            exploration.start_from(all_but, trials_.front());
        }
    }
}

void ShortcutSearch::try_out(const Arrangement& arrangement, Meter& meter) {
    Trial& trial = trials_.front();
    Arrangement win = arrangement;
    if (puzzle_.is_timed() && !trial.wins(win)) win.moment = trial.confirm(win, meter).value_or(0);
    if (trial.wins(win)) offer({win, route_of(puzzle_, trial.light())}, meter);
    meter.add(trial.take_work());
}

void ShortcutSearch::try_out(std::span<const Move> moves, Meter& meter) {
    std::optional<Win> win = lean_win(trials_.front(), moves, meter);
    if (!win || !wanted_.includes(puzzle_, footprint_of(puzzle_, *win), win->route) ||
        !is_worth_listing(found_, win->route, win->step_count(), win->pieces()))
        return;
    list_shortcut(found_, with_leeways(trials_.front(), std::move(*win), meter));
}

void ShortcutSearch::offer(const Find& find, Meter& meter) {
    constexpr std::size_t most_looks = 24;
    if (++looks_[{find.route, puzzle_.pieces_moved(find.arrangement)}] > most_looks) return;
    Trial& trial = trials_.front();
    const std::optional<Arrangement> lean = wanted_.simplest_form_of(trial, find.arrangement);
    if (!lean) return;
    const Route route = route_of(puzzle_, trial.light_of(*lean));
    const std::size_t pieces = puzzle_.pieces_moved(*lean);
    if (!is_worth_listing(found_, route, std::min<std::size_t>(pieces, 1), pieces)) return;
    std::optional<Win> win = polished(trial, *lean, meter);
    if (win && (win->route != route || !wanted_.includes(puzzle_, win->arrangement, route)))
        win = confirmed(trial, *lean, meter);
    if (win && win->route == route) list_shortcut(found_, std::move(*win));
}

// Where two neighbouring samples light different things, a narrow win may lie between them, so that gap is
// halved again and again.
void ShortcutSearch::sweep(const Freedom& freedom, Meter& meter) {
    Trial& trial = trials_.front();
    constexpr int samples = 720;
    constexpr int halvings = 6;
    constexpr std::size_t legs_compared = 8;
    Arrangement arrangement = puzzle_.start();
    const auto look = [&](double value) {
        Pose& pose = arrangement.poses[freedom.piece];
        pose = puzzle_.with_value(freedom, puzzle_.start().poses[freedom.piece], value);
        pose.on_board = true;
        const Trace& trace = trial.light_of(arrangement);
        std::uint64_t met = 0;
        for (const Leg& leg : std::span(trace.legs).first(std::min(trace.legs.size(), legs_compared)))
            met = mixed(met, leg.object ? *leg.object + 1 : 0);
        if (trace.meets_goals() && trial.wins(arrangement))
            offer({arrangement, route_of(puzzle_, trace)}, meter);
        return met;
    };
    const auto refine = [&](const auto& again, Interval gap, std::uint64_t low, std::uint64_t high,
                            int left) -> void {
        if (low == high || left == 0) return;
        const double middle = (gap.from + gap.to) / 2;
        const std::uint64_t met = look(middle);
        again(again, {gap.from, middle}, low, met, left - 1);
        again(again, {middle, gap.to}, met, high, left - 1);
    };
    const double stride = std::max(freedom.step, (freedom.span.to - freedom.span.from) / samples);
    std::uint64_t before = look(freedom.span.from);
    for (int i = 0; freedom.span.from + i * stride < freedom.span.to && !meter.spent(); ++i) {
        const Interval gap{freedom.span.from + i * stride, freedom.span.from + (i + 1) * stride};
        const std::uint64_t after = look(gap.to);
        refine(refine, gap, std::exchange(before, after), after, stride == freedom.step ? 0 : halvings);
        meter.add(trial.take_work());
    }
}

void ShortcutSearch::advance(Meter& meter) {
    if (!prover_) prover_.emplace(puzzle_, wanted_);
    if (found_.empty() && prover_->is_due(meter)) {
        if (const std::optional<Arrangement> found = prover_->advance(trials_, meter)) {
            looks_.clear();
            try_out(*found, meter);
        }
        if (const std::vector<Move> play = prover_->take_play(); !play.empty()) try_out(play, meter);
    } else if (next_swept_ < puzzle_.pieces().size() && sweeping_work_left_ > 0) {
        const std::size_t before = meter.done();
        if (const std::vector<Freedom>& freedoms = puzzle_.freedoms_of(next_swept_++); freedoms.size() == 1)
            sweep(freedoms.front(), meter);
        sweeping_work_left_ -= std::min(sweeping_work_left_, meter.done() - before);
    } else {
        explore(meter);
    }
}

void ShortcutSearch::explore(Meter& meter) {
    // One that has run out of new things to do leaves most of its turns to the others.
    constexpr std::size_t turns_of_rest = 7;
    turns_to_sit_out_.resize(explorations_.size());
    const std::size_t number = turn_++ % explorations_.size();
    if (turns_to_sit_out_[number] > 0) {
        --turns_to_sit_out_[number];
        return;
    }
    Exploration& exploration = explorations_[number];
    const std::size_t known = exploration.outcomes();
    for (const Find& find : exploration.advance(trials_, meter)) {
        if (!meter.cancelled()) offer(find, meter);
    }
    if (exploration.outcomes() == known) turns_to_sit_out_[number] = turns_of_rest;
}

}  // namespace moonbeam
