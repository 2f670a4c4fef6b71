#include "core/solve/prove/boxes/clocks.hpp"

#include "core/game/game.hpp"
#include "core/geometry/angle.hpp"
#include "core/level/limits.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Periods that differ by no more than this share are taken as the same, so they drift apart by at most
// `drift_in_ticks` before the last tick that there is.
constexpr double rounding_of_periods = 1e-14;
constexpr double drift_in_ticks = 3 * rounding_of_periods * max_tick;

bool are_same_period(double a, double b) {
    return std::abs(a - b) <= rounding_of_periods * a;
}

Outline track_of(const Motion& motion) {
    Outline track{{Vec2{}}};
    std::vector<Vec2>& points = track.points;
    for (int laps = motion.repeat == Repeat::once ? 1 : 2; laps > 0; --laps) {
        points.insert(points.end(), motion.path.begin(), motion.path.end());
        if (motion.repeat == Repeat::back_and_forth)
            points.insert(points.end(), motion.path.rbegin() + 1, motion.path.rend());
        if (motion.repeat != Repeat::once) points.emplace_back();
    }
    return track;
}

}  // namespace

void spread_along(const Outline& rail, Interval travelled, LoosePose& pose) {
    const Segment ends{point_along(rail.points, travelled.from), point_along(rail.points, travelled.to)};
    Bounds box = bounds_of(ends);
    bool bends = false;
    double corner = 0;
    for (std::size_t i = 0; i + 1 < rail.edge_count(); ++i) {
        corner += length(rail.edge(i));
        if (corner <= travelled.from || corner >= travelled.to) continue;
        box.add(rail.edge(i).b);
        bends = true;
    }
    pose.position = box.centre();
    pose.shifts = bends ? std::array{Vec2{box.size().x / 2, 0}, Vec2{0, box.size().y / 2}}
                        : std::array{(ends.b - ends.a) / 2, Vec2{}};
}

Clocks::Clocks(const Level& level) : level_(level) {
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        const Motion& motion = level.objects[i].motion;
        if (!motion.any() || level.objects[i].body() != nullptr) continue;
        stop_if_asked();
        Mover mover{i};
        if (motion.spin != 0)
            mover.drive.spin = clock_for({360.0 * ticks_per_second / std::abs(motion.spin)});
        if (!motion.path.empty() && motion.speed > 0) {
            const bool repeats = motion.repeat != Repeat::once;
            mover.track = track_of(motion);
            for (std::size_t edge = 0; edge < mover.track.edge_count() / (repeats ? 2 : 1); ++edge)
                mover.lap += length(mover.track.edge(edge));
            if (mover.lap > 0)
                mover.drive.path = clock_for({mover.lap * ticks_per_second / motion.speed, repeats});
        }
        movers_.push_back(std::move(mover));
    }
    const auto end = static_cast<double>(deadline_of(level).value_or(max_tick));
    for (Clock& clock : clocks_) {
        if (clock.length >= end) clock = {end, false};
        clock.shows_whole_ticks =
            !clock.goes_round || are_same_period(clock.length, std::round(clock.length));
        if (clock.shows_whole_ticks)
            clock.length = clock.goes_round ? std::round(clock.length) : std::ceil(clock.length);
    }
}

std::size_t Clocks::clock_for(Clock own) {
    constexpr int most_laps = 8;
    for (std::size_t number = 0; number < clocks_.size(); ++number) {
        Clock& clock = clocks_[number];
        if (clock.goes_round != own.goes_round) continue;
        if (!own.goes_round) {
            clock.length = std::max(clock.length, own.length);
            return number;
        }
        for (int laps = 1; laps <= most_laps && (laps == 1 || laps * clock.length <= patience); ++laps) {
            const double both = laps * clock.length;
            if (!are_same_period(both, std::round(both / own.length) * own.length)) continue;
            clock.length = both;
            return number;
        }
    }
    clocks_.push_back(own);
    return clocks_.size() - 1;
}

const Clocks::Mover* Clocks::mover_of(ObjectIndex object) const {
    const auto found = std::ranges::lower_bound(movers_, object, {}, &Mover::object);
    return found != movers_.end() && found->object == object ? &*found : nullptr;
}

Clocks::Drive Clocks::drive_of(ObjectIndex object) const {
    const Mover* mover = mover_of(object);
    return mover != nullptr ? mover->drive : Drive{};
}

double Clocks::reading_at(std::size_t clock, Tick tick) const {
    const auto ticks = static_cast<double>(tick);
    return clocks_[clock].goes_round ? std::fmod(ticks, length_of(clock)) : std::min(ticks, length_of(clock));
}

std::vector<Interval> Clocks::all_times() const {
    std::vector<Interval> times;
    times.reserve(clocks_.size());
    for (const Clock& clock : clocks_) times.push_back({0, clock.length});
    return times;
}

Interval Clocks::times_round(std::size_t clock, Tick tick) const {
    const double half = clocks_[clock].shows_whole_ticks ? 0 : 0.5;
    return {static_cast<double>(tick) - half, static_cast<double>(tick) + half};
}

std::array<Interval, 2> Clocks::halves(std::size_t clock, Interval times) const {
    const double middle = (times.from + times.to) / 2;
    if (!clocks_[clock].shows_whole_ticks) return {{{times.from, middle}, {middle, times.to}}};
    return {{{times.from, std::floor(middle)}, {std::floor(middle) + 1, times.to}}};
}

Tick Clocks::tick_among(std::span<const Interval> times) const {
    const auto middle_on = [&](std::size_t clock) { return (times[clock].from + times[clock].to) / 2; };
    const auto share_of = [&](std::size_t clock) {
        return (times[clock].to - times[clock].from) / clocks_[clock].length;
    };
    const auto miss_of = [&](Tick tick) {
        double miss = 0;
        for (std::size_t clock = 0; clock < times.size(); ++clock) {
            const double off = reading_at(clock, tick) - reading_at(clock, std::llround(middle_on(clock)));
            miss += std::max(0.0, std::abs(off) / length_of(clock) - share_of(clock) / 2);
        }
        return miss;
    };
    if (times.empty()) return 0;
    std::size_t tightest = 0;
    for (std::size_t clock = 1; clock < times.size(); ++clock) {
        if (share_of(clock) < share_of(tightest)) tightest = clock;
    }
    constexpr int most_laps = 24;
    Tick best = std::llround(middle_on(tightest));
    for (int lap = 1; lap <= most_laps && miss_of(best) > 0; ++lap) {
        const Tick tick = std::llround(middle_on(tightest) + lap * clocks_[tightest].length);
        if (tick <= patience && miss_of(tick) < miss_of(best)) best = tick;
    }
    return best;
}

void Clocks::add_motion(ObjectIndex object, std::span<const Interval> times, LoosePose& pose) const {
    const Mover* mover = mover_of(object);
    if (mover == nullptr) return;
    const Motion& motion = level_.objects[object].motion;
    const auto seconds_on = [&](std::size_t clock) {
        const Interval ticks = times.empty() ? Interval{0, clocks_[clock].length} : times[clock];
        return Interval{(ticks.from - drift_in_ticks) / ticks_per_second,
                        (ticks.to + drift_in_ticks) / ticks_per_second};
    };
    if (mover->drive.spin) {
        const auto [from, to] = seconds_on(*mover->drive.spin);
        pose.angle = wrap_degrees(wrap_degrees(pose.angle) + motion.spin * (from + to) / 2);
        pose.swing = std::min(180.0, pose.swing + std::abs(motion.spin) * (to - from) / 2);
    }
    if (!mover->drive.path) return;
    const auto [from, to] = seconds_on(*mover->drive.path);
    Interval travelled{std::max(0.0, motion.speed * from), motion.speed * to};
    if (motion.repeat != Repeat::once) {
        travelled.from = std::fmod(std::fmod(motion.speed * from, mover->lap) + mover->lap, mover->lap);
        travelled.to = travelled.from + std::min(mover->lap, motion.speed * (to - from));
    }
    LoosePose offset;
    spread_along(mover->track, travelled, offset);
    pose.position = pose.position + offset.position;
    if (pose.most_shift() == 0) {
        pose.shifts = offset.shifts;
    } else {
        const Vec2 half = half_size_round(pose.shifts, half_size_round(offset.shifts));
        pose.shifts = {Vec2{half.x, 0}, Vec2{0, half.y}};
    }
}

}  // namespace moonbeam
