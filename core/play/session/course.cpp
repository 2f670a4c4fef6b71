#include "core/play/session/course.hpp"

#include <utility>

#include "core/geometry/angle.hpp"

namespace moonbeam {
namespace {

// For one stage, or for one reading of the solution.
constexpr std::size_t work_per_try = most_watching_work / 5;
constexpr Tick between_tries = ticks_per_second / 2;
// A player who is told to move now has two seconds to do so, if the level allows it.
constexpr Tick easy_window = 2 * ticks_per_second;

Tick ticks_up_to_patience(double seconds) {
    return std::llround(std::min<double>(seconds * ticks_per_second, patience));
}

Tick period_of(const Level& level) {
    constexpr double seconds_for_bodies = 10;
    double seconds = has_bodies(level) ? seconds_for_bodies : 0;
    for (const Object& object : level.objects) {
        const Motion& motion = object.motion;
        if (!motion.any() || object.scenery) continue;
        double length = 0;
        Vec2 from;
        for (const Vec2 to : motion.path) length += distance(std::exchange(from, to), to);
        if (motion.speed > 0) seconds = std::max(seconds, 2 * length / motion.speed);
        if (motion.spin != 0) seconds = std::max(seconds, 360 / std::abs(motion.spin));
    }
    return ticks_up_to_patience(seconds);
}

Tick longest_linger(const Level& level) {
    double seconds = 0;
    for (const Object& object : level.objects) {
        if (const auto* control = object.as<Switch>(); control != nullptr && !control->latch)
            seconds = std::max(seconds, control->linger);
    }
    return ticks_up_to_patience(seconds);
}

/// `played` has made the steps and won, or is null.
Course course_through(const Level& level, const Steps& steps, const Rehearsal* played) {
    const auto indices = index_by_id(level.objects);
    const Tick linger = longest_linger(level);
    Course course{.period = period_of(level)};
    ObjectList objects = level.objects;
    for (std::size_t i = 0; i < (played != nullptr ? played->rung().size() : steps.size()); ++i) {
        Course::Stage& stage = course.stages.emplace_back();
        for (const Move& move : steps[i].moves) {
            stage.pieces.push_back(indices.at(move.object));
            objects.edit(stage.pieces.back(), [&](Object& piece) { apply_move(piece, move); });
        }
        stage.objects = objects;
        stage.gap = steps[i].tick - (i > 0 ? steps[i - 1].tick : 0);
        if (played == nullptr) continue;
        stage.switches = played->rung()[i].switches;
        const bool is_last = i + 1 == played->rung().size();
        const Tick over_at = is_last ? played->game().won_at().value_or(0) : played->rung()[i].tick;
        // Things that move at different rates can take many rounds to leave the way clear.
        const Tick spare = is_last && linger == 0 && course.period > 0 ? patience : course.period + linger;
        stage.longest = over_at - steps[i].tick + spare + longest_hold(level) + gate_settling_ticks;
    }
    if (played == nullptr) return course;
    Course::Stage& last = course.stages.back();
    for (const ObjectIndex control : running_out(played->game())) {
        const auto is_lit_in = [&](const Course::Stage& stage) {
            return std::ranges::count(stage.switches, control) > 0;
        };
        if (!is_lit_in(last) && std::ranges::any_of(course.stages, is_lit_in) &&
            !played->game().trace().light_on(control)->lit)
            course.races.push_back(control);
    }
    if (!course.races.empty()) last.longest = linger + gate_settling_ticks;
    return course;
}

class WayFinder {
public:
    WayFinder(const Game& now, const Course& course, Forecasts& forecasts)
        : now_(now), course_(course), pace_(course.pace.value_or(0)), forecasts_(forecasts) {}

    std::optional<WayOn> from_stage(std::size_t stage) {
        forecasts_.allow(work_per_try);
        const std::vector<Move> moves = moves_to_stage(now_, course_, stage);
        const Tick far = std::ranges::count_if(moves, [&](const Move& move) {
            return !stands_like(*now_.arranged().objects.find(move.object),
                                *course_.stages[stage].objects.find(move.object));
        });
        const bool is_next = stage == 0 || is_in_stage(stage - 1);
        if (course_.period > 0 && (is_next || has_switches_before(stage)))
            return in_best_window(stage, moves, pace_ * std::max<Tick>(0, far - 1), is_next ? 0 : pace_);
        for (const Game* game = &now_; game != nullptr;
             game = is_next ? later(*game, now_, stage) : nullptr) {
            std::optional<WayOn> way = through(*game, stage, {game->tick() + pace_ * far, moves});
            if (!way) continue;
            way->waits = game != &now_;
            return way;
        }
        return std::nullopt;
    }

private:
    bool is_in_stage(std::size_t stage) const {
        return std::ranges::all_of(course_.stages[stage].pieces, [&](std::size_t i) {
            return stands_like(now_.arranged().objects[i], course_.stages[stage].objects[i]);
        });
    }

    bool has_switches_before(std::size_t stage) const {
        return std::ranges::all_of(course_.stages[stage - 1].switches,
                                   [&](ObjectIndex control) { return is_switched_on(now_, control); });
    }

    /// The game at the next time that is worth trying for a stage, with the pieces left alone since `first`.
    const Game* later(const Game& game, const Game& first, std::size_t stage) {
        const Tick gap = course_.stages[stage].gap;
        const Tick waited = game.tick() - first.tick();
        if (course_.period > 0 ? waited > std::max(gap, course_.period + easy_window)
                               : waited > 0 || gap == 0)
            return nullptr;
        const Tick until = game.tick() + (course_.period > 0 ? between_tries : gap);
        const Rehearsal* idle =
            forecasts_.rehearse(game, {Step{until - 1}}, until, std::vector<ObjectIndex>{});
        return idle != nullptr ? &idle->game() : nullptr;
    }

    /// Makes `step`, which ends in `stage`, and then goes on through the later stages.
    std::optional<WayOn> through(const Game& from, std::size_t stage, const Step& step) {
        const Course::Stage& present = course_.stages[stage];
        const bool is_last = stage + 1 == course_.stages.size();
        if (is_last &&
            !std::ranges::all_of(course_.races, [&](ObjectIndex i) { return is_switched_on(from, i); }))
            return std::nullopt;
        const Rehearsal* made = forecasts_.rehearse(from, {step}, step.tick + present.longest,
                                                    is_last ? std::nullopt : std::optional(present.switches));
        if (made == nullptr) return std::nullopt;
        if (const std::optional<Tick> won_at = made->game().won_at()) return WayOn{stage, {step}, *won_at};
        const Course::Stage& next = course_.stages[stage + 1];
        std::vector<Move> moves;
        moves.reserve(next.pieces.size());
        for (const std::size_t i : next.pieces)
            moves.push_back(move_to(now_.authored().objects[i], next.objects[i]));
        for (const Game* game = &made->game(); game != nullptr;
             game = later(*game, made->game(), stage + 1)) {
            std::optional<WayOn> way =
                through(*game, stage + 1, {game->tick() + pace_ * std::ssize(moves), moves});
            if (!way) continue;
            way->stage = stage;
            way->steps.insert(way->steps.begin(), step);
            return way;
        }
        return std::nullopt;
    }

    /// The start of the first stretch of time that is easy to hit, or else of the longest of at least
    /// `least`.
    std::optional<WayOn> in_best_window(std::size_t stage, const std::vector<Move>& moves, Tick lead,
                                        Tick least) {
        std::optional<WayOn> best;
        std::optional<WayOn> opening;
        Tick longest = least - 1;
        for (const Game* game = &now_; game != nullptr; game = later(*game, now_, stage)) {
            std::optional<WayOn> way = through(*game, stage, {game->tick() + lead, moves});
            if (way) way->waits = game != &now_;
            if (!way || !opening) opening = std::move(way);
            const Tick length = opening ? game->tick() + lead - opening->steps.front().tick : -1;
            if (length > longest) best = opening;
            longest = std::max(longest, length);
            if (longest >= easy_window) break;
        }
        return best;
    }

    const Game& now_;
    const Course& course_;
    Tick pace_;
    Forecasts& forecasts_;
};

}  // namespace

Course course_of(const Game& start, const Steps& all, Forecasts& forecasts) {
    // Each stage is tried for each hint, and nobody could follow more.
    constexpr std::size_t most_stages = 50;
    const Level& level = start.authored();

    const auto play = [&](const Steps& steps) {
        forecasts.allow(work_per_try);
        return forecasts.rehearse(start, steps, steps.back().tick + longest_hold(level) + patience);
    };
    const Rehearsal* whole = all.empty() ? nullptr : play(all);
    if (!forecasts.are_whole()) return {};
    const Steps keys = whole != nullptr ? whole->key_steps() : Steps{};
    for (const Steps* steps : {&keys, &all}) {
        if (keys.empty() || steps->size() > most_stages) continue;
        const Rehearsal* played = *steps == all ? whole : play(*steps);
        if (played == nullptr || played->rung().empty()) continue;
        Course course = course_through(level, *steps, played);
        for (const Tick pace : {ticks_per_second, ticks_per_second / 3, Tick{0}}) {
            course.pace = pace;
            if (WayFinder(start, course, forecasts).from_stage(0)) return course;
        }
    }
    Step last;
    for (std::size_t step = all.size(); step-- > 0;) take_over(last, all[step]);
    return course_through(level, {last}, nullptr);
}

std::optional<WayOn> way_on(const Game& now, const Course& course, Forecasts& forecasts) {
    WayFinder finder(now, course, forecasts);
    for (std::size_t stage = course.stages.size(); stage-- > 0 && forecasts.are_whole();) {
        if (std::optional<WayOn> way = finder.from_stage(stage)) return way;
    }
    return std::nullopt;
}

double miss_between(const Object& piece, const Object& pose) {
    constexpr double near_units = 4;
    constexpr double near_degrees = 1;
    if (!piece.on_board() || !pose.on_board()) return piece.on_board() == pose.on_board() ? 0 : infinity;
    return std::max(distance(piece.position, pose.position) / near_units,
                    std::abs(turn_between(piece.angle, pose.angle)) / near_degrees);
}

Move move_to(const Object& authored, const Object& pose) {
    Move move{authored.id};
    if (authored.player.tray) move.tray = !pose.on_board();
    if (pose.on_board() && authored.player.can_move()) move.position = pose.position;
    if (pose.on_board() && authored.player.can_turn()) move.angle = pose.angle;
    return move;
}

std::vector<Move> moves_to_stage(const Game& now, const Course& course, std::size_t stage) {
    const ObjectList& goal = course.stages[stage].objects;
    std::vector<std::size_t> order;
    const auto add = [&](std::size_t i) {
        if (goal[i].is_piece() && miss_between(now.arranged().objects[i], goal[i]) > 0 &&
            std::ranges::count(order, i) == 0)
            order.push_back(i);
    };
    for (std::size_t i = 0; i <= stage; ++i) std::ranges::for_each(course.stages[i].pieces, add);
    goal.for_each_difference(now.arranged().objects, add);
    std::vector<Move> moves;
    moves.reserve(order.size());
    for (const std::size_t i : order) moves.push_back(move_to(now.authored().objects[i], goal[i]));
    return moves;
}

bool is_switched_on(const Game& game, ObjectIndex control) {
    const std::vector<Reception>& sensors = game.trace().sensors;
    const auto i =
        static_cast<std::size_t>(std::ranges::find(sensors, control, &Reception::object) - sensors.begin());
    const std::vector<double> charges = game.switch_charges();
    return i < sensors.size() && (sensors[i].lit || (i < charges.size() && charges[i] > 0));
}

std::vector<ObjectIndex> running_out(const Game& game) {
    std::vector<ObjectIndex> switches;
    for (const Reception& sensor : game.trace().sensors) {
        const auto* control = game.level().objects[sensor.object].as<Switch>();
        if (control != nullptr && !control->latch && control->linger > 0 &&
            is_switched_on(game, sensor.object))
            switches.push_back(sensor.object);
    }
    return switches;
}

}  // namespace moonbeam
