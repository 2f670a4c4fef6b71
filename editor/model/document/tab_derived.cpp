#include <fmt/core.h>

#include "core/check/check.hpp"
#include "core/level/pose.hpp"
#include "editor/model/document/tab.hpp"

// What a tab derives from its level: the light, the timeline and the problems.
namespace moonbeam::editor {
namespace {

bool needs_timeline(const Level& level) {
    return has_gates(level) || has_bodies(level) || has_motion(level);
}

}  // namespace

const LitLevel& Tab::state(bool solved) const {
    solved = solved && !level().solution.empty();
    LitLevel& lit = states_[solved ? 1 : 0];

    const bool replaying = replay_ && !solved;
    if (lit.revision != document_.revision()) {
        lit.revision = document_.revision();
        lit.arranged = solved ? solved_state(level()) : level();
        lit.has_bodies = has_bodies(level());
        lit.changes_by_itself = needs_timeline(level());
        lit.tick.reset();
        timelines_[solved ? 1 : 0].reset();
    }
    if (lit.tick == tick) return lit;
    lit.tick = tick;
    lit.charges.clear();
    // Motion is a function of the tick, but gates, bodies and a player's moves have a history.
    if (tick > 0 && (replaying || has_gates(level()) || lit.has_bodies)) {
        const Game& game = timeline_of(solved).at(tick);
        lit.level = game.level();
        if (replaying) lit.charges = game.charges();
    } else {
        lit.level = tick > 0 ? posed_at(lit.arranged, tick) : lit.arranged;
    }
    lit.scene.update(lit.level);
    trace_light(lit.scene, frame_limits, lit.trace);
    if (shows_still(solved)) settle_gates(lit.level, lit.scene, frame_limits, lit.trace);
    full_traces_[solved ? 1 : 0].forget();
    return lit;
}

bool Tab::poll() {
    bool news = poll_problems();
    for (const bool solved : {false, true}) news = poll_full_trace(solved) || news;
    return poll_interruptions() || news;
}

bool Tab::poll_problems() {
    const bool news = checking_.poll();
    if (news && checking_.failure()) {
        // An empty list would say that the level is sound.
        problems_ = {{Severity::error, {}, "the level could not be checked: " + *checking_.failure()}};
        warnings.push_back(fmt::format("The level could not be checked: {}.", *checking_.failure()));
    }
    const bool can_start_next =
        problems_for_ != document_.committed_revision() && problems_for_ != 0 && checking_.is_idle();
    return news || can_start_next;
}

bool Tab::poll_full_trace(bool solved) {
    LitLevel& lit = states_[solved ? 1 : 0];
    Job<Still>& job = full_traces_[solved ? 1 : 0];
    const bool news = job.poll();
    if (news && job.failure())
        warnings.push_back(fmt::format("The light could not be traced to its end: {}.", *job.failure()));
    if (news && job.result()) {
        lit.level = job.result()->level;
        lit.scene.update(lit.level);
        lit.trace = job.result()->trace;
        lit.trace.cut_short = false;
        job.forget();
    }
    const bool is_steady =
        lit.revision == document_.revision() && lit.tick == tick && !gesture && !timeline_running;
    if (!lit.trace.cut_short || !is_steady || !job.is_idle() || job.failure()) return news;
    if (shows_still(solved) && has_gates(lit.arranged)) {
        // The rest of the light may reach more switches.
        job.start([level = lit.arranged](Job<Still>::Link& link) { link.publish(still_of(level)); });
    } else {
        job.start([level = lit.level, scene = lit.scene](Job<Still>::Link& link) {
            link.publish({level, trace_light(scene)});
        });
    }
    return news;
}

bool Tab::poll_interruptions() {
    const bool is_outdated = interruptions_for_ != shown_version();
    if (is_outdated) interruptions_.forget();
    const bool news = interruptions_.poll();
    if (news && interruptions_.failure())
        warnings.push_back(fmt::format("The houses could not be watched: {}.", *interruptions_.failure()));
    if (!is_outdated || !interruptions_.is_idle()) return news;
    interruptions_for_ = shown_version();
    const Level& level = document_.committed();
    // The solved state leaves out when the moves are made.
    const bool is_timed =
        show_solved && std::ranges::any_of(level.solution, [](const Move& move) { return move.tick > 0; });
    if (!needs_timeline(level) || is_timed) return news;
    interruptions_.start([level, solved = show_solved](Job<std::vector<Interruption>>::Link& link) {
        link.publish(
            find_interruptions(solved ? solved_state(level) : level, [&] { return link.cancelled(); }));
    });
    return news;
}

const Interruption* Tab::interruption_of(std::size_t index) const {
    if (interruptions_for_ != shown_version() || document_.previewing() || replay_ ||
        !interruptions_.result())
        return nullptr;
    const std::vector<Interruption>& all = *interruptions_.result();
    const auto found = std::ranges::find(all, index, &Interruption::house);
    return found != all.end() ? &*found : nullptr;
}

bool Tab::has_timeline() const {
    return !playtest && (replay_ || needs_timeline(document_.committed()));
}

Timeline& Tab::timeline_of(bool solved) const {
    std::optional<Timeline>& timeline = timelines_[solved ? 1 : 0];
    if (!timeline)
        timeline.emplace(states_[solved ? 1 : 0].arranged,
                         replay_ && !solved ? replay_->moves : std::vector<Move>{});
    return *timeline;
}

void Tab::throw_body(std::size_t index, Vec2 velocity) {
    timeline().throw_body(tick, static_cast<ObjectIndex>(index), velocity);
    for (LitLevel& lit : states_) lit.tick.reset();
}

void Tab::watch_replay(Replay replay) {
    replay_ = std::move(replay);
    timelines_ = {};
    timeline_running = true;
}

Tick Tab::timeline_end() const {
    const double usual_seconds = shown().has_bodies ? 120 : 30;
    return replay_ ? replay_->ticks
                   : std::llround(ticks_per_second * (level().time_limit > 0
                                                          ? std::min(level().time_limit, 3600.0)
                                                          : usual_seconds));
}

const std::vector<Problem>& Tab::problems() const {
    if (problems_for_ == document_.committed_revision())
        return checking_.result() ? *checking_.result() : problems_;
    constexpr std::size_t most_checked_at_once = 500;
    const Level& level = document_.committed();
    const bool quick = level.objects.size() <= most_checked_at_once && !shown().changes_by_itself &&
                       !shown().trace.cut_short && shown().trace.legs.size() <= 20 * most_checked_at_once;
    checking_.forget();
    problems_ = quick ? check_level(level) : std::vector<Problem>{};
    // A check cannot be cut short, so the next waits for the last.
    if (!quick && !checking_.is_idle()) return problems_;
    if (!quick) checking_.start([level](auto& link) { link.publish(check_level(level)); });
    problems_for_ = document_.committed_revision();
    return problems_;
}

}  // namespace moonbeam::editor
