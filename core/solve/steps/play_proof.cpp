#include "core/solve/steps/play_proof.hpp"

#include <bit>
#include <set>

namespace moonbeam {
namespace {

std::size_t size_of_set(SwitchSet set) {
    return static_cast<std::size_t>(std::popcount(set));
}

std::vector<SwitchSet> first_with_same_gates(const Puzzle& puzzle) {
    std::map<std::vector<bool>, SwitchSet> known;
    std::vector<SwitchSet> firsts;
    for (SwitchSet on = 0; on >> puzzle.switches().size() == 0; ++on) {
        stop_if_asked();
        const Signals signals = signals_of(puzzle, on);
        std::vector<bool> worked;
        for (const Object& object : puzzle.level().objects) {
            if (const auto* gate = object.as<Gate>()) worked.push_back(signals.work(*gate));
        }
        firsts.push_back(known.try_emplace(worked, on).first->second);
    }
    return firsts;
}

// The goals that may get light before the first move.
SwitchSet goals_lit_at_start(const Puzzle& puzzle) {
    std::optional<Level> level = asking_at_any_time_for(puzzle, ~SwitchSet{0});
    if (!level) return ~SwitchSet{0};
    const Trace light = trace_light(*level);
    if (!light.is_whole()) return ~SwitchSet{0};
    SwitchSet lit = the_houses;
    for (const Reception& goal : light.houses) {
        if (goal.lit) lit |= puzzle.bit_of(goal.object);
        if (!goal.lit && puzzle.level().objects[goal.object].is<House>()) lit &= ~the_houses;
    }
    return lit;
}

// Whether every win is also one of the level in which the latches that are on by then are held, and the other
// switches work their gates. That rules out wins that only borrow a gate's lag.
bool wins_with_live_gates(const Puzzle& puzzle) {
    const std::size_t latches = size_of_set(puzzle.latches());
    if (!puzzle.remembers()) return puzzle.is_timed();
    // When a switch runs out, the gates change although nobody has moved, and the rule on lag does not apply.
    if (puzzle.lingering() != 0 || is_restless(puzzle) || latches == puzzle.switches().size()) return false;
    // The latches must have stopped changing, and the gates have come round, before any house is full.
    const auto longest_course = static_cast<Tick>((latches + 1) << (puzzle.switches().size() - latches));
    return longest_course < gate_settling_ticks &&
           std::ranges::none_of(puzzle.level().objects, [&](const Object& object) {
               return object.is<House>() && ticks_to_fill(*object.as<House>()) <= 2 * longest_course;
           });
}

}  // namespace

PlayProof::PlayProof(StillQuestions& questions, PlayPattern pattern)
    : questions_(questions), puzzle_(questions.puzzle()), pattern_(std::move(pattern)) {
    if (puzzle_.switches().size() > most_proved_switches) {
        finished_ = true;
        doubt_ = {Obstacle::Cause::many_switches};
        return;
    }
    WinPattern light = pattern_.light;
    light.counted.clear();
    scope_of_switches_ = scope_of_win_ = questions.scope_of(pattern_.frozen, light);
    // The way to a house counts only while it fills.
    if (light.missing_way && puzzle_.level().objects[light.missing_way->back()].is<House>())
        scope_of_switches_ = questions.scope_of(pattern_.frozen, {});
    same_gates_ = first_with_same_gates(puzzle_);
    if (pattern_.most_steps) lit_at_start_ = goals_lit_at_start(puzzle_);
    asks_with_live_gates_ = wins_with_live_gates(puzzle_);
}

std::optional<PlayProof::Link> PlayProof::link_from(const Stage& stage, SwitchSet goals) const {
    using enum StillQuestion::Gates;
    Link link{stage};
    if (goals == 0) return link;
    const bool wins = goals == the_houses;
    link.needs.push_back({fixed, same_gates_[static_cast<std::size_t>(stage.on)], goals,
                          wins ? scope_of_win_ : scope_of_switches_});
    if (wins && asks_with_live_gates_)
        link.needs.push_back({live, stage.on & puzzle_.latches(), goals, scope_of_win_});
    if (pattern_.most_steps) {
        if (stage.step == 0 && (goals & ~lit_at_start_) != 0) return std::nullopt;
        if ((stage.lit_in_step & ~goals) != 0) link.needs.push_back({any, 0, stage.lit_in_step | goals});
    }
    const auto is_ruled_out = [&](const StillQuestion& question) {
        return questions_.is_ruled_out(question);
    };
    return std::ranges::any_of(link.needs, is_ruled_out) ? std::nullopt : std::optional(link);
}

std::optional<std::vector<PlayProof::Link>> PlayProof::cheapest_path(Meter& meter) const {
    constexpr std::size_t links_of_a_try = 16;
    const SwitchSet memory = puzzle_.latches() | puzzle_.lingering();
    const Stage end{the_houses};
    std::map<Stage, std::pair<std::size_t, std::optional<Link>>> reached{
        {{pattern_.first_on}, {0, std::nullopt}}};
    std::set<std::pair<std::size_t, Stage>> waiting{{0, {pattern_.first_on}}};
    while (!waiting.empty() && waiting.begin()->second.on != end.on) {
        stop_if_asked();
        meter.add(1 + same_gates_.size() / links_of_a_try);
        const std::size_t spent = waiting.begin()->first;
        const Stage stage = waiting.begin()->second;
        waiting.erase(waiting.begin());
        const auto offer = [&](const Stage& next, std::optional<Link> link) {
            if (!link) return;
            // A question about fewer goals is the likelier to have the answer yes, and a no to it says more.
            std::size_t cost =
                spent + 1 + (next.on == end.on ? 0 : size_of_set(stage.on & memory & ~next.on));
            for (const StillQuestion& need : link->needs)
                cost += 4 * size_of_set(need.goals) * size_of_set(need.goals);
            if (const auto known = reached.find(next); known != reached.end()) {
                if (known->second.first <= cost) return;
                waiting.erase({known->second.first, next});
            }
            reached[next] = {cost, std::move(link)};
            waiting.insert({cost, next});
        };
        if (!pattern_.latched || (stage.on & puzzle_.latches()) == *pattern_.latched)
            offer(end, link_from(stage, pattern_.latched ? 0 : the_houses));
        if (stage.step < pattern_.most_steps.value_or(0)) offer({stage.on, 0, stage.step + 1}, Link{stage});
        for (SwitchSet next = 0; next < same_gates_.size(); ++next) {
            if (next == stage.on || (stage.on & puzzle_.latches() & ~next) != 0) continue;
            const SwitchSet lit = next & ~(stage.on & memory);
            offer({next, pattern_.most_steps ? stage.lit_in_step | lit : 0, stage.step},
                  link_from(stage, lit));
        }
    }
    if (waiting.empty()) return std::nullopt;
    std::vector<Link> path;
    for (Stage stage = end; reached.at(stage).second; stage = path.back().from)
        path.push_back(*reached.at(stage).second);
    std::ranges::reverse(path);
    return path;
}

std::optional<Plan> PlayProof::plan_along_path() const {
    Plan plan;
    std::optional<std::size_t> last_step;
    for (const Link& link : *path_) {
        if (link.needs.empty()) continue;
        // The later questions of a link ask for more.
        std::optional<Arrangement> witness;
        for (const StillQuestion& need : link.needs) {
            if (const std::optional<Arrangement>& own = questions_.answer_to(need).witness) witness = own;
        }
        if (!witness) return std::nullopt;
        witness->switches_on = link.from.on;
        if (pattern_.most_steps && std::exchange(last_step, link.from.step) == link.from.step) {
            plan.back().arrangement.poses = witness->poses;
        } else {
            plan.push_back({*witness});
        }
    }
    return plan;
}

std::optional<Plan> PlayProof::advance(Meter& meter) {
    if (finished_) return std::nullopt;
    const auto is_ruled_out = [&](const StillQuestion& question) {
        return questions_.is_ruled_out(question);
    };
    if (!path_ || std::ranges::any_of(asked_, is_ruled_out)) {
        path_ = cheapest_path(meter);
        asked_.clear();
        for (const Link& link : path_.value_or(std::vector<Link>{}))
            asked_.insert(asked_.end(), link.needs.begin(), link.needs.end());
        questions_.keep_only(asked_);
        finished_ = !path_;
        return std::nullopt;
    }
    // Any one of them may be the one that cuts the path, so they take turns.
    std::optional<StillQuestion> next;
    for (const StillQuestion& question : asked_) {
        const StillQuestions::Answer& answer = questions_.answer_to(question);
        if (answer.is_open && (!next || answer.work < questions_.answer_to(*next).work)) next = question;
    }
    if (next) {
        questions_.advance(*next, meter);
        return std::nullopt;
    }
    doubt_ = obstacle();
    finished_ = true;
    return plan_along_path();
}

bool PlayProof::is_hopeful() const {
    const auto has_hope = [&](const StillQuestion& question) {
        const StillQuestions::Answer& answer = questions_.answer_to(question);
        return answer.is_no || (answer.is_open && questions_.is_hopeful(question));
    };
    return !finished_ && (!path_ || std::ranges::any_of(asked_, has_hope) ||
                          std::ranges::none_of(asked_, [&](const StillQuestion& question) {
                              return questions_.answer_to(question).is_open;
                          }));
}

Obstacle PlayProof::obstacle() const {
    if (doubt_) return *doubt_;
    for (const StillQuestion& question : asked_) {
        if (!questions_.answer_to(question).witness) return questions_.obstacle_to(question);
    }
    return {path_ ? Obstacle::Cause::timing : Obstacle::Cause::many_cases};
}

}  // namespace moonbeam
