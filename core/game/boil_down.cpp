#include "core/game/boil_down.hpp"

#include "core/game/freedom.hpp"
#include "core/geometry/angle.hpp"

namespace moonbeam {
namespace {

constexpr Tick easy_gap = ticks_per_second;
constexpr Tick easy_slack = ticks_per_second / 2;

// How far `holds` stays true from 0 on, to within `fine`. Nothing if it still does at `most`.
template <class Holds>
std::optional<double> edge_of_truth(double fine, double most, const Holds& holds) {
    double inside = 0;
    double outside = fine;
    while (holds(outside)) {
        if (outside >= most) return std::nullopt;
        inside = outside;
        outside = std::min(2 * outside, most);
    }
    while (outside - inside > fine) {
        const double middle = (inside + outside) / 2;
        (holds(middle) ? inside : outside) = middle;
    }
    return inside;
}

bool lights_the_same(const Trace& a, const Trace& b) {
    const auto same = [](const std::vector<Reception>& one, const std::vector<Reception>& other) {
        return std::equal(one.begin(), one.end(), other.begin(), other.end(),
                          [](const Reception& x, const Reception& y) { return x.lit == y.lit; });
    };
    return same(a.houses, b.houses) && same(a.sensors, b.sensors);
}

bool step_moves(const Step& step, const std::string& piece) {
    return std::ranges::count(step.moves, piece, &Move::object) > 0;
}

/// Holds steps that win, and exchanges them only for others that do.
class Boiler {
public:
    Boiler(const Level& level, Steps winning, Tick longest_wait, std::size_t most_work)
        : start_(level), steps_(std::move(winning)), longest_wait_(longest_wait), most_work_(most_work) {}

    const Steps& steps() const { return steps_; }
    std::size_t work() const { return work_; }

    bool accept(Steps steps) {
        std::erase_if(steps, [](const Step& step) { return step.moves.empty(); });
        const std::optional<Rehearsal> won = win_of(steps);
        if (!won) return false;
        steps.resize(won->rung().size());
        steps_ = std::move(steps);
        return true;
    }

    void simplify() {
        for (std::size_t count = steps_.size() / 2; count > 1; count /= 2) merge_steps(count);
        while (merge_steps(1) || drop_moves() || bring_moves_forward()) {
        }
    }

    void centre_poses() {
        for (std::size_t step = 0; step < steps_.size(); ++step) {
            for (std::size_t move = 0; step < steps_.size() && move < steps_[step].moves.size(); ++move)
                centre_pose(step, move);
        }
    }

    void space_out() {
        for (std::size_t step = 0; step < steps_.size(); ++step) {
            if (!put_on_an_early_second(step)) put_in_the_middle_of_its_time(step);
        }
    }

private:
    bool has_work_left() const { return work_ < most_work_; }

    std::optional<Rehearsal> win_of(const Steps& steps) {
        if (!has_work_left()) return std::nullopt;
        Rehearsal rehearsal(start_, steps, (steps.empty() ? 0 : steps.back().tick) + longest_wait_);
        rehearsal.advance(most_work_ - work_);
        work_ += rehearsal.work();
        return rehearsal.has_succeeded() ? std::optional(std::move(rehearsal)) : std::nullopt;
    }

    /// Tries to make one step of each `count` steps and the next, at the tick of the last or of the first.
    bool merge_steps(std::size_t count) {
        const std::size_t before = steps_.size();
        for (std::size_t first = 0; first + count < steps_.size() && has_work_left();) {
            Steps merged = steps_;
            for (std::size_t i = first + count; i-- > first;) take_over(merged[first + count], steps_[i]);
            const auto from = merged.begin() + static_cast<std::ptrdiff_t>(first);
            merged.erase(from, from + static_cast<std::ptrdiff_t>(count));
            if (accept(merged)) continue;
            merged[first].tick = steps_[first].tick;
            if (count > 1 || !accept(merged)) first += count;
        }
        return steps_.size() < before;
    }

    Steps without_move(std::size_t step, std::size_t move) const {
        Steps fewer = steps_;
        fewer[step].moves.erase(fewer[step].moves.begin() + static_cast<std::ptrdiff_t>(move));
        return fewer;
    }

    /// Calls `change(step, move)` for each move, and again for the one that takes its place if it is true.
    template <class Change>
    bool change_each_move(const Change& change) {
        bool has_changed = false;
        for (std::size_t step = 0; step < steps_.size(); ++step) {
            for (std::size_t move = 0;
                 step < steps_.size() && move < steps_[step].moves.size() && has_work_left();) {
                if (change(step, move)) {
                    has_changed = true;
                } else {
                    ++move;
                }
            }
        }
        return has_changed;
    }

    bool drop_moves() {
        return change_each_move(
            [&](std::size_t step, std::size_t move) { return accept(without_move(step, move)); });
    }

    /// What is aimed beforehand takes no time once a switch is running out.
    bool bring_moves_forward() {
        return change_each_move([&](std::size_t step, std::size_t move) {
            const Move early = steps_[step].moves[move];
            std::size_t first = step;
            while (first > 0 && !step_moves(steps_[first - 1], early.object)) --first;
            for (; first < step; ++first) {
                Steps sooner = without_move(step, move);
                sooner[first].moves.push_back(early);
                if (accept(std::move(sooner))) return true;
            }
            return false;
        });
    }

    /// The game wherever a switch is set off or the level is won while a piece stays as `step` has left it.
    std::vector<Game> moments_of(std::size_t step, const std::string& piece) {
        const std::optional<Rehearsal> won = win_of(steps_);
        if (!won) return {};
        const std::vector<Move> moves = moves_of(steps_);
        std::vector<Game> moments;
        Game game = start_;
        for (std::size_t i = step; i < steps_.size() && (i == step || !step_moves(steps_[i], piece)); ++i) {
            const Tick end = i + 1 == steps_.size()
                                 ? std::max(won->game().won_at().value_or(0), steps_[i].tick + 1)
                                 : won->rung()[i].tick + 1;
            if (game.replay(moves, end)) moments.push_back(game);
        }
        return moments;
    }

    /// A beam that only swept over a switch has merely grazed it.
    void centre_pose(std::size_t step, std::size_t index) {
        constexpr double finest = 0.02;
        constexpr double widest = 90;
        constexpr double hundredths = 100;
        Move move = steps_[step].moves[index];
        const Object& authored = *start_.authored().objects.find(move.object);
        if (authored.body() != nullptr || move.tray.value_or(false)) return;
        const std::vector<Game> moments = moments_of(step, move.object);
        const auto is_as_good = [&](const Move& other) {
            return std::ranges::all_of(moments, [&](const Game& moment) {
                Game tried = moment;
                return tried.make({&other, 1}) && lights_the_same(tried.trace(), moment.trace());
            });
        };
        const auto centre = [&](const auto& number_in) {
            const auto shifted = [&](double by) {
                Move other = move;
                number_in(other) = std::round((number_in(other) + by) * hundredths) / hundredths;
                if (other.angle) other.angle = tidy(wrap_degrees(*other.angle));
                snap_to_rights(authored, other);
                return other;
            };
            const auto up = edge_of_truth(finest, widest, [&](double by) { return is_as_good(shifted(by)); });
            const auto down =
                edge_of_truth(finest, widest, [&](double by) { return is_as_good(shifted(-by)); });
            if (up && down) move = shifted((*up - *down) / 2);
        };
        if (move.position) {
            centre([](Move& each) -> double& { return each.position->x; });
            centre([](Move& each) -> double& { return each.position->y; });
        }
        if (move.angle) centre([](Move& each) -> double& { return *each.angle; });
        Steps centred = steps_;
        centred[step].moves[index] = move;
        accept(std::move(centred));
    }

    /// `steps` with one of them at `tick`, if that wins: with the later ones shifted too, or else by itself.
    std::optional<Steps> winning_at(const Steps& steps, std::size_t step, Tick tick) {
        for (Steps& shifted : with_step_at(steps, step, tick)) {
            if (win_of(shifted)) return std::move(shifted);
        }
        return std::nullopt;
    }

    bool put_on_an_early_second(std::size_t step) {
        // Few things that move take longer than this to come round.
        constexpr Tick longest_search = 20 * ticks_per_second;
        const Tick first =
            step == 0 ? 0 : (steps_[step - 1].tick + easy_slack) / easy_gap * easy_gap + easy_gap;
        const Tick last = std::clamp(steps_[step].tick + easy_gap, first, first + longest_search);
        for (Tick tick = first; tick <= last && has_work_left(); tick += easy_gap) {
            const std::optional<Steps> moved = winning_at(steps_, step, tick);
            if (moved && winning_at(*moved, step, tick + easy_slack) &&
                (tick == 0 || winning_at(*moved, step, tick - easy_slack)))
                return accept(*moved);
        }
        return false;
    }

    void put_in_the_middle_of_its_time(std::size_t step) {
        constexpr double widest = 2 * easy_gap;
        const Tick now = steps_[step].tick;
        const auto slack = [&](Tick way) {
            const auto wins = [&](double by) {
                return winning_at(steps_, step, now + way * std::llround(by)).has_value();
            };
            return std::llround(edge_of_truth(1, widest, wins).value_or(widest));
        };
        const Tick earliest = now - slack(-1);
        const Tick latest = now + slack(1);
        const Tick middle = (earliest + latest) / 2;
        for (const Tick unit : {60, 30, 10, 5, 1}) {
            const Tick tick = (middle + unit / 2) / unit * unit;
            if (4 * std::abs(tick - middle) > latest - earliest) continue;
            if (const std::optional<Steps> moved = winning_at(steps_, step, tick); moved && accept(*moved))
                return;
        }
    }

    Game start_;
    Steps steps_;
    Tick longest_wait_;
    std::size_t most_work_;
    std::size_t work_ = 0;
};

}  // namespace

BoiledDown boil_down(const Level& level, std::span<const Move> moves, std::size_t most_work) {
    constexpr Tick spare_wait = 10 * ticks_per_second;
    const Tick hold = longest_hold(level);
    Steps steps = with_whole_poses(level, steps_of(moves));
    Rehearsal played(Game(level), steps, (steps.empty() ? 0 : steps.back().tick) + hold + patience);
    played.advance(most_work);
    if (!played.has_succeeded()) return {{moves.begin(), moves.end()}, played.work()};
    steps.resize(played.rung().size());
    if (steps.empty()) return {{}, played.work()};

    // Most levels need only the final places, however long it then takes for the light to get through.
    Steps places = steps_of(played.game().moves_to_present());
    const Outcome by_waiting = play_out(level, moves_of(places)).value_or(Outcome{});
    const Tick wait = by_waiting ? *by_waiting.won_at : *played.game().won_at() - steps.back().tick;
    Boiler boiler(level, by_waiting ? places : steps, std::min(wait + spare_wait, patience) + hold,
                  most_work);
    const std::size_t first_work = played.work() + by_waiting.work;
    if (by_waiting) {
        boiler.simplify();
        return {moves_of(boiler.steps()), first_work + boiler.work()};
    }
    boiler.accept(played.key_steps());
    boiler.simplify();
    boiler.centre_poses();
    // At other times, still fewer steps may do.
    for (Steps spaced; spaced != boiler.steps();) {
        boiler.space_out();
        spaced = boiler.steps();
        boiler.simplify();
    }
    return {moves_of(with_changes_only(level, boiler.steps())), first_work + boiler.work()};
}

}  // namespace moonbeam
