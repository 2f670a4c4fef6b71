#include "editor/model/document/tab.hpp"

#include <utility>
#include "core/check/check.hpp"
#include "core/level/pose.hpp"
#include "editor/model/edits/solution_edits.hpp"

namespace moonbeam::editor {

std::string Tab::title() const {
    if (!file.path.empty()) return file.path.filename().string();
    return level().name.empty() ? "Untitled" : level().name;
}

const LitLevel& Tab::state(bool solved) const {
    solved = solved && !level().solution.empty();
    LitLevel& lit = states_[solved ? 1 : 0];

    const bool replaying = replay_ && !solved;
    if (lit.revision != document_.revision()) {
        lit.revision = document_.revision();
        lit.arranged = solved ? solved_state(level()) : level();
        lit.has_gates = has_gates(level());
        lit.has_bodies = has_bodies(level());
        lit.changes_by_itself = lit.has_gates || lit.has_bodies || has_motion(level());
        lit.tick.reset();
        timelines_[solved ? 1 : 0].reset();
    }
    if (lit.tick == tick) return lit;
    lit.tick = tick;
    lit.charges.clear();
    // Motion is a function of the tick, but gates, bodies and a player's moves have a history.
    if (tick > 0 && (replaying || lit.has_gates || lit.has_bodies)) {
        const Game& game = timeline_of(solved).at(tick);
        lit.level = game.level();
        if (replaying) lit.charges = game.charges();
    } else {
        lit.level = tick > 0 ? posed_at(lit.arranged, tick) : lit.arranged;
    }
    lit.scene.update(lit.level);
    trace_light(lit.scene, frame_limits, lit.trace);
    full_traces_[solved ? 1 : 0].forget();
    return lit;
}

bool Tab::poll() {
    bool news = checking_.poll() || (problems_for_ != document_.committed_revision() && problems_for_ != 0 &&
                                     checking_.is_idle());
    for (std::size_t i = 0; i < states_.size(); ++i) {
        LitLevel& lit = states_[i];
        Job<Trace>& job = full_traces_[i];
        if (job.poll() && job.result()) {
            lit.trace = *job.result();
            lit.trace.cut_short = false;
            job.forget();
            news = true;
        }
        const bool is_still =
            lit.revision == document_.revision() && lit.tick == tick && !gesture && !timeline_running;
        if (lit.trace.cut_short && is_still && job.is_idle())
            job.start([scene = lit.scene](Job<Trace>::Link& link) { link.publish(trace_light(scene)); });
    }
    return news;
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

void Tab::preview(const Change& change) {
    Level edited = document_.committed();
    change(edited);
    document_.preview(std::move(edited));
    rewind_after_edit();
}

// A replay no longer fits the level, and bodies would have to be run again from the start in every frame of a
// drag.
void Tab::rewind_after_edit() {
    if (!std::exchange(replay_, std::nullopt) && (tick == 0 || !has_bodies(level()))) return;
    tick = 0;
    timeline_running = false;
}

void Tab::preview_shown(const Change& change) {
    if (!show_solved) return preview(change);
    preview([&](Level& level) { edit_solved_state(level, change); });
}

void Tab::preview_transform(const Change& change) {
    const Indices indices = movable();
    const auto is_scenery = [&](std::size_t i) { return !level().objects[i].player.any(); };
    const bool carries_rail =
        !show_solved && indices.size() == 1 && !level().objects[indices.front()].player.rail.empty();
    if (!carries_rail && (indices.size() < 2 || std::ranges::none_of(indices, is_scenery)))
        return preview_shown(change);
    preview([&](Level& level) { edit_both_states(level, change); });
}

void Tab::commit(std::string label) {
    if (document_.commit(std::move(label)) == Document::Outcome::past_limits) edit_was_refused = true;
    forget_missing();
}

void Tab::edit(std::string label, const Change& change) {
    finish_gesture();
    preview(change);
    commit(std::move(label));
}

void Tab::edit_objects(std::string label, const Indices& indices, bool is_pose,
                       const std::function<void(Object&)>& change) {
    finish_gesture();
    if (std::ranges::any_of(indices, [&](std::size_t i) { return i >= level().objects.size(); })) return;
    const Change change_all = [&](Level& edited) { edit_each(edited, indices, change); };
    is_pose ? preview_shown(change_all) : preview(change_all);
    commit(std::move(label));
}

void Tab::finish_gesture() {
    if (gesture) gesture->confirm();
    cancel();
}

void Tab::cancel() {
    gesture.reset();
    document_.cancel();
    forget_missing();
}

void Tab::go_to(std::size_t history_position) {
    gesture.reset();
    document_.go_to(history_position);
    rewind_after_edit();
    pivot.reset();
    selected_vertex.reset();
    forget_missing();
}

void Tab::mark_saved(bool saved) {
    saved ? document_.mark_saved() : document_.mark_unsaved();
}

const Indices& Tab::selected() const {
    if (std::exchange(selected_for_, document_.revision()) != document_.revision())
        selected_ = selection_.find_in(level().objects);
    return selected_;
}

const Object* Tab::only_selected() const {
    return selected().size() == 1 ? &shown().level.objects[selected().front()] : nullptr;
}

Indices Tab::movable() const {
    Indices indices = selected();
    std::erase_if(indices, [&](std::size_t i) { return level().objects[i].locked; });
    return indices;
}

void Tab::select(const Indices& indices) {
    const bool was_whole = selected().size() == selection_.indices().size();
    selection_ = Selection(level().objects, indices);
    selected_vertex.reset();
    if (was_whole && selected_ == selection_.indices()) return;
    selected_ = selection_.indices();
    ++selection_revision_;
    pivot.reset();
}

void Tab::select_id(std::string_view id) {
    finish_gesture();
    const std::optional<std::size_t> index = level().objects.index_of(id);
    select(index ? Indices{*index} : Indices{});
}

void Tab::toggle_selected(std::size_t index) {
    Indices indices = selected();
    if (std::erase(indices, index) == 0) indices.push_back(index);
    select(indices);
}

void Tab::reveal(Vec2 point) {
    if (view.visible().grown(-view.points(10)).contains(point)) return;
    view.centre = point;
    needs_fit = false;
}

// An id that has gone must not select whatever is next given that id.
void Tab::forget_missing() {
    if (selected().size() != selection_.indices().size()) return select(selected());
    selection_ = Selection(level().objects, selected());
}

}  // namespace moonbeam::editor
