#include "core/solve/puzzle/leeway.hpp"

#include <numbers>

namespace moonbeam {
namespace {

// A level fills a window this wide, and a piece is turned from this far away.
constexpr double window_pixels = 1200;
constexpr double turning_arm_pixels = 150;

Arrangement varied(const Puzzle& puzzle, Arrangement arrangement, const Freedom& freedom, double value) {
    Pose& pose = arrangement.poses[freedom.piece];
    pose = puzzle.with_value(freedom, pose, value);
    return arrangement;
}

// Walks out in growing strides, and then halves the last one.
template <class WinsAt>
double winning_reach(const Freedom& freedom, double most, const WinsAt& wins_at) {
    constexpr int most_steps = 1000;
    constexpr double stride_growth = 1.6;
    constexpr int most_halvings = 7;
    const double span = freedom.span.to - freedom.span.from;
    double good = 0;
    if (freedom.step > 0) {
        for (int steps = 0;
             steps < most_steps && good + freedom.step <= most + 1e-9 && wins_at(good + freedom.step);
             ++steps)
            good += freedom.step;
        return good;
    }
    double bad = std::min(most, span / 2000);
    while (wins_at(bad)) {
        if (bad == most) return most;
        good = bad;
        bad = std::min({most, stride_growth * bad, bad + span / 100});
    }
    for (int halvings = 0; halvings < most_halvings; ++halvings) {
        const double middle = (good + bad) / 2;
        (wins_at(middle) ? good : bad) = middle;
    }
    return good;
}

Leeway leeway_of(Trial& trial, const Arrangement& win, const Freedom& freedom) {
    Arrangement other = win;
    return leeway_where(trial.puzzle(), freedom, win.poses[freedom.piece], [&](const Pose& pose) {
        other.poses[freedom.piece] = pose;
        return trial.wins(other);
    });
}

// For each freedom of each piece that the win moves.
std::vector<Leeway> leeways_of(Trial& trial, const Arrangement& win, Meter& meter) {
    std::vector<Leeway> leeways;
    for (std::size_t piece = 0; piece < win.poses.size() && !meter.cancelled(); ++piece) {
        if (!trial.puzzle().is_moved(win, piece)) continue;
        for (const Freedom& freedom : trial.puzzle().freedoms_of(piece))
            leeways.push_back(leeway_of(trial, win, freedom));
    }
    meter.add(trial.take_work());
    return leeways;
}

// Moves each freedom to the middle of its leeway, and to round numbers.
Arrangement centred(Trial& trial, Arrangement win, Meter& meter) {
    constexpr int passes = 2;
    const Puzzle& puzzle = trial.puzzle();
    for (std::size_t visit = 0; visit < passes * win.poses.size() && !meter.cancelled(); ++visit) {
        const std::size_t piece = win.poses.size() - 1 - visit % win.poses.size();
        if (!puzzle.is_moved(win, piece)) continue;
        for (const Freedom& freedom : puzzle.freedoms_of(piece)) {
            const Leeway leeway = leeway_of(trial, win, freedom);
            double unit = 1;
            while (unit > leeway.width() / 10 && unit > 1e-8) unit /= 10;
            Arrangement better =
                varied(puzzle, win, freedom,
                       tidy(std::round((leeway.wins.from + leeway.wins.to) / 2 / unit) * unit));
            if (trial.wins(better)) win = std::move(better);
        }
    }
    meter.add(trial.take_work());
    return win;
}

}  // namespace

std::optional<Win> confirmed(Trial& trial, Arrangement arrangement, Meter& meter) {
    const std::optional<Tick> won_at = trial.confirm(arrangement, meter);
    meter.add(trial.take_work());
    if (!won_at) return std::nullopt;
    Win win = win_without_leeways(trial, std::move(arrangement), *won_at);
    until_stopped([&] { win.leeways = leeways_of(trial, win.arrangement, meter); });
    return win;
}

std::optional<Win> polished(Trial& trial, const Arrangement& found, Meter& meter) {
    std::optional<Win> win = confirmed(
        trial, without_idle_moves(trial, centred(trial, without_idle_moves(trial, found), meter)), meter);
    return win ? win : confirmed(trial, found, meter);
}

Win win_without_leeways(Trial& trial, Arrangement arrangement, Tick won_at) {
    if (!trial.wins(arrangement)) arrangement.moment = won_at;
    const Trace trace = trial.light_of(arrangement);
    return {arrangement, trial.puzzle().moves_to(arrangement), won_at, route_of(trial.puzzle(), trace),
            useful_legs(trace)};
}

Leeway leeway_where(const Puzzle& puzzle, const Freedom& freedom, const Pose& pose,
                    const std::function<bool(const Pose&)>& wins) {
    const double value = puzzle.value_of(freedom, pose);
    const auto reach = [&](double way, double most) {
        return winning_reach(freedom, most, [&](double offset) {
            return wins(puzzle.with_value(freedom, pose, value + way * offset));
        });
    };
    const double up = reach(1, freedom.wraps() ? 360 - freedom.step : std::max(0.0, freedom.span.to - value));
    const double down =
        reach(-1, freedom.wraps() ? 360 - freedom.step - up : std::max(0.0, value - freedom.span.from));
    Leeway leeway{freedom, {value - down, value + up}};
    const double pixels_per_unit =
        freedom.way == Freedom::Way::angle
            ? turning_arm_pixels * std::numbers::pi / 180
            : window_pixels / std::max(puzzle.level().size.x, puzzle.level().size.y * 16 / 9);
    // The end of a rail or a range stops the piece, however far the mouse goes.
    const bool at_a_stop =
        !freedom.wraps() && (freedom.way == Freedom::Way::angle || freedom.way == Freedom::Way::rail) &&
        (leeway.wins.from <= freedom.span.from + 1e-9 || leeway.wins.to >= freedom.span.to - 1e-9);
    leeway.pixels = at_a_stop ? infinity : leeway.width() * pixels_per_unit;
    return leeway;
}

void find_other_ranges(Trial& trial, Win& win, Meter& meter) {
    constexpr int samples = 1440;
    constexpr std::size_t most_scanned = 24;
    if (!win.steps.empty()) return;
    for (Leeway& leeway : std::span(win.leeways).first(std::min(win.leeways.size(), most_scanned))) {
        const Freedom& freedom = leeway.freedom;
        const double stride = std::max(freedom.step, (freedom.span.to - freedom.span.from) / samples);
        for (int i = 0; stride > 0 && freedom.span.from + i * stride <= freedom.span.to && !meter.spent();
             ++i) {
            const Arrangement other =
                varied(trial.puzzle(), win.arrangement, freedom, freedom.span.from + i * stride);
            const double value = trial.puzzle().value_of(freedom, other.poses[freedom.piece]);
            const auto holds_it = [&](Interval range) {
                const double off = value - (range.from + range.to) / 2;
                return std::abs(freedom.wraps() ? std::remainder(off, 360) : off) <=
                       (range.to - range.from + stride) / 2;
            };
            if (!holds_it(leeway.wins) && std::ranges::none_of(leeway.elsewhere, holds_it) &&
                trial.wins(other))
                leeway.elsewhere.push_back(leeway_of(trial, other, freedom).wins);
            meter.add(trial.take_work());
        }
    }
}

Arrangement without_idle_moves(Trial& trial, Arrangement win) {
    for (bool again = true; std::exchange(again, false);) {
        for (std::size_t piece = 0; piece < win.poses.size(); ++piece) {
            if (!trial.puzzle().is_moved(win, piece)) continue;
            Arrangement fewer = win;
            fewer.poses[piece] = trial.puzzle().start().poses[piece];
            if (!trial.wins(fewer)) continue;
            win = std::move(fewer);
            again = true;
        }
    }
    return win;
}

WinMap map_wins(Trial& trial, const Arrangement& win, const std::array<Freedom, 2>& freedoms, Vec2 extent,
                Meter& meter) {
    const Puzzle& puzzle = trial.puzzle();
    WinMap map{freedoms};
    Arrangement base = win;
    for (const auto& [freedom, axis] : {std::pair{freedoms[0], &Vec2::x}, {freedoms[1], &Vec2::y}}) {
        const double width = std::min(freedom.span.to - freedom.span.from, extent.*axis);
        map.win.*axis = puzzle.value_of(freedom, win.poses[freedom.piece]);
        map.area.min.*axis =
            freedom.wraps()
                ? map.win.*axis - width / 2
                : std::max(freedom.span.from, std::min(map.win.*axis - width / 2, freedom.span.to - width));
        map.area.max.*axis = map.area.min.*axis + width;
        base.poses[freedom.piece].on_board = true;
    }
    const Vec2 cell = map.area.size() / WinMap::side;
    for (std::size_t row = 0; row < WinMap::side && !meter.cancelled(); ++row) {
        bool in_run = false;
        for (std::size_t column = 0; column < WinMap::side; ++column) {
            const Vec2 corner =
                map.area.min + Vec2{cell.x * static_cast<double>(column), cell.y * static_cast<double>(row)};
            const bool wins =
                trial.wins(varied(puzzle, varied(puzzle, base, freedoms[0], corner.x + cell.x / 2),
                                  freedoms[1], corner.y + cell.y / 2));
            if (wins && !in_run) map.winning.push_back({corner, corner});
            if (wins) map.winning.back().max = corner + cell;
            in_run = wins;
        }
        meter.add(trial.take_work());
    }
    return map;
}

}  // namespace moonbeam
