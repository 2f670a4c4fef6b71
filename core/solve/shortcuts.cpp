#include "core/solve/shortcuts.hpp"

#include <deque>
#include <set>

#include "core/solve/until_cancelled.hpp"

namespace moonbeam {
namespace {

std::pair<std::size_t, std::size_t> simplicity(std::size_t moves, const Route& route) {
    std::size_t stops = 0;
    for (const auto& way : route) stops += way.size();
    return {moves, stops};
}

class ShortcutList {
public:
    ShortcutList(Trial& trial, const Win& intended, Meter& meter, std::vector<Shortcut>& found)
        : trial_(trial), intended_(intended), meter_(meter), found_(found) {}

    void offer(const Find& find) {
        constexpr std::size_t most_looks = 24;
        if (++looks_[{find.route, trial_.puzzle().pieces_moved(find.arrangement)}] > most_looks) return;
        const Arrangement lean = without_idle_moves(trial_, find.arrangement);
        trial_.arrange(lean);
        const Trace trace = trial_.light();
        const Route route = route_of(trial_.puzzle(), trace);
        const std::size_t moves = trial_.puzzle().pieces_moved(lean);
        if (!is_shortcut(moves, route)) return;
        const auto known = std::ranges::find(found_, route, &Shortcut::route);
        if (known != found_.end() && known->moves.size() <= moves)
            return known->variants.push_back(useful_legs(trace));
        if (found_.size() == most_shortcuts &&
            simplicity(moves, route) >= simplicity(found_.back().moves.size(), found_.back().route))
            return;
        std::optional<Win> win = polished(trial_, lean, meter_);
        if (win && (win->route != route || !is_shortcut(win->moves.size(), route)))
            win = confirmed(trial_, lean, meter_);
        if (!win || win->route != route) return;
        if (known != found_.end()) found_.erase(known);
        found_.push_back({std::move(*win), {}});
        std::ranges::stable_sort(
            found_, {}, [](const Shortcut& each) { return simplicity(each.moves.size(), each.route); });
        if (found_.size() > most_shortcuts) found_.pop_back();
    }

private:
    bool is_shortcut(std::size_t moves, const Route& route) const {
        return moves < intended_.moves.size() || route != intended_.route;
    }

    Trial& trial_;
    const Win& intended_;
    Meter& meter_;
    std::vector<Shortcut>& found_;
    std::map<std::pair<Route, std::size_t>, std::size_t> looks_;
};

// Runs one freedom through its whole span. Where two neighbouring samples light different things, a narrow
// win may lie between them, so that gap is halved again and again.
void sweep(Trial& trial, const Freedom& freedom, ShortcutList& list, Meter& meter) {
    constexpr int samples = 720;
    constexpr int halvings = 6;
    constexpr std::size_t legs_compared = 8;
    const Puzzle& puzzle = trial.puzzle();
    Arrangement arrangement = puzzle.start();
    const auto look = [&](double value) {
        Pose& pose = arrangement.poses[freedom.piece];
        pose = puzzle.with_value(freedom, puzzle.start().poses[freedom.piece], value);
        pose.on_board = true;
        trial.arrange(arrangement);
        const Trace& trace = trial.light();
        std::uint64_t met = 0;
        for (const Leg& leg : std::span(trace.legs).first(std::min(trace.legs.size(), legs_compared)))
            met = mixed(met, leg.object ? *leg.object + 1 : 0);
        if (trace.meets_goals() && trial.wins(arrangement))
            list.offer({arrangement, route_of(puzzle, trace)});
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

void search_for_shortcuts(const Puzzle& puzzle, const Win& intended, Meter& meter,
                          const std::optional<Win>& also_known, std::vector<Shortcut>& found) {
    Trials trials = make_trials(puzzle, meter.effort());
    ShortcutList list(trials.front(), intended, meter, found);
    if (also_known) list.offer({also_known->arrangement, also_known->route});
    const std::size_t sweeps_end =
        meter.done() + std::min<std::size_t>(
                           40'000, (meter.effort().work - std::min(meter.done(), meter.effort().work)) / 3);
    for (std::size_t piece = 0; piece < puzzle.pieces().size() && meter.done() < sweeps_end; ++piece) {
        if (const std::vector<Freedom>& freedoms = puzzle.freedoms_of(piece); freedoms.size() == 1)
            sweep(trials.front(), freedoms.front(), list, meter);
    }
    const Landmarks landmarks(puzzle);
    const std::size_t fewer = std::max<std::size_t>(intended.moves.size(), 2) - 1;
    std::deque<Exploration> explorations;
    for (const std::size_t most :
         std::set<std::size_t>{1, std::min<std::size_t>(2, fewer), fewer, puzzle.pieces().size()})
        explorations.emplace_back(puzzle, landmarks, most, mixed(meter.effort().seed, most));
    for (std::size_t turn = 0; !meter.spent(); ++turn) {
        for (const Find& find : explorations[turn % explorations.size()].advance(trials, meter)) {
            if (!meter.cancelled()) list.offer(find);
        }
    }
}

}  // namespace

std::vector<Shortcut> find_shortcuts(const Puzzle& puzzle, const Win& intended, Meter& meter,
                                     const std::optional<Win>& also_known) {
    std::vector<Shortcut> found;
    if (!puzzle.pieces().empty())
        until_cancelled(meter, [&] { search_for_shortcuts(puzzle, intended, meter, also_known, found); });
    return found;
}

std::string route_text(const Puzzle& puzzle, const Route& route) {
    std::string text;
    for (const std::vector<ObjectIndex>& way : route) {
        for (std::size_t i = 0; i < way.size(); ++i) {
            const Object& object = puzzle.level().objects[way[i]];
            const std::optional<std::size_t> piece = puzzle.piece_of(way[i]);
            const bool has_twins =
                piece && std::ranges::count(puzzle.pieces(), *piece, &Puzzle::Piece::first_twin) > 1;
            text += (i > 0          ? " → "
                     : text.empty() ? ""
                                    : "; ") +
                    (has_twins ? "a " + std::string(name_of(object.kind)) : object.id);
        }
    }
    return text;
}

}  // namespace moonbeam
