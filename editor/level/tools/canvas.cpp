#include "editor/level/tools/canvas.hpp"

#include <utility>

#include "core/game/solved.hpp"

namespace moonbeam::editor {

bool Derived::update_light(const DerivedInputs& inputs) {
    const Level& level = inputs.edited.level();
    const bool has_solution = !level.solution.empty();
    shows_solved_ = inputs.edited.show_solved && has_solution;
    has_other_ = inputs.options.other_state && has_solution && !inputs.playhead.replay;
    const bool news = (shows_solved_ ? solved_ : start_).update(inputs);
    if (!has_other_) return news;
    if (shows_solved_) return start_.update(inputs) || news;
    // The ghost of a solution in steps is its win.
    const Playhead ghost = last_step_tick(level) > 0 ? Playhead{solved_tick(level)} : inputs.playhead;
    return solved_.update({inputs.edited, ghost, inputs.options, inputs.warnings}) || news;
}

Tick Derived::solved_tick(const Level& level) const {
    const SolutionRun* run = solution_.run();
    return run != nullptr && run->won_at ? *run->won_at : tick_after_solution(level);
}

bool Canvas::update(const DerivedOptions& options) {
    playhead = playhead_after_edits();
    options_ = options;
    updated_for_ = lit_for_ = edited.document().revision();
    bool news = derived_.update_solution({edited, playhead, options, failures_});
    follow_solution();
    news = derived_.update({edited, playhead, options, failures_}) || news;
    std::ranges::copy(std::exchange(failures_, {}), std::back_inserter(edited.warnings));
    std::optional<std::vector<Move>> mended = derived_.take_mended_solution();
    if (!mended) return std::exchange(has_news_, false) || news;
    edited.amend_solution(std::move(*mended));
    update(options);
    return true;
}

void Canvas::follow_solution() {
    const Document& document = edited.document();
    if (std::exchange(lanes_counted_for_, document.committed_revision()) != document.committed_revision())
        step_lanes_ = lanes_under_steps(document.committed());
    const bool has_timeline = needs_timeline(document.committed());
    const bool was_held = held_at_ == playhead.tick && !playhead.running;
    if (std::exchange(was_solved_, edited.show_solved) != edited.show_solved) {
        if (edited.show_solved && !playhead.running) {
            show_win();
        } else if (!playhead.replay && (was_held || edited.solved_moment.is_step)) {
            playhead.tick = 0;
        }
    }
    if (!shows_win()) held_at_.reset();
    if (!document.previewing()) {
        const Tick solved = has_timeline && !level().solution.empty() ? derived_.solved_tick(level()) : 0;
        solution_end_ = std::max(solved, last_step_tick(level()));
        if (held_at_) held_at_ = playhead.tick = solved;
    }
    edited.solved_moment = {has_timeline ? playhead.tick : max_tick, picked_step().has_value()};
}

std::optional<Tick> Canvas::picked_step() const {
    const bool rests = edited.show_solved && step_lanes() && !playhead.running && !shows_win();
    return rests && has_step_at(level(), playhead.tick) ? std::optional(playhead.tick) : std::nullopt;
}

void Canvas::pick_step(Tick tick) {
    was_solved_ = edited.show_solved = true;
    playhead = {.tick = tick, .speed = playhead.speed};
    held_at_.reset();
}

void Canvas::show_win() {
    was_solved_ = edited.show_solved = true;
    if (playhead.replay) return;
    playhead.running = false;
    held_at_ = playhead.tick;
}

const Derived& Canvas::derived() const {
    // Indices into another revision's objects would read past their end, or change the wrong one.
    if (lit_for_ != edited.document().revision()) {
        lit_for_ = edited.document().revision();
        has_news_ = derived_.update_light({edited, playhead_after_edits(), options_, failures_});
    }
    return derived_;
}

// A replay no longer fits the level, and bodies would have to be run again from the start in every frame of a
// drag. The solved state has to be run all the same.
Playhead Canvas::playhead_after_edits() const {
    const bool is_edited = updated_for_ != 0 && updated_for_ != edited.document().revision();
    const bool rewinds =
        is_edited && (playhead.replay || (playhead.tick != 0 && has_bodies(level()) && !edited.show_solved));
    return rewinds ? Playhead{.speed = playhead.speed} : playhead;
}

const Object* Canvas::only_selected() const {
    return selected().size() == 1 ? &shown().level.objects[selected().front()] : nullptr;
}

void Canvas::watch_replay(Replay replay) {
    playhead.replay = std::make_shared<const Replay>(std::move(replay));
    playhead.running = true;
}

void Canvas::stop_replay() {
    if (!playhead.replay) return;
    playhead.replay.reset();
    playhead.tick = 0;
    playhead.running = false;
}

Tick Canvas::timeline_end() const {
    constexpr double longest_seconds = 3600;
    if (playhead.replay) return playhead.replay->ticks;
    // Steps need room to be told apart, and gates alone do nothing for long.
    constexpr Tick stride = 5 * ticks_per_second;
    const Level& committed = edited.document().committed();
    const bool is_close = last_step_tick(committed) > 0 || (!has_bodies(committed) && !has_motion(committed));
    const double usual_seconds = is_close ? 10 : has_bodies(committed) ? 120 : 30;
    const double limit = committed.time_limit;
    if (limit > 0)
        return std::max<Tick>(solution_end_,
                              std::llround(ticks_per_second * std::min(limit, longest_seconds)));
    return std::max<Tick>((solution_end_ + ticks_per_second) / stride * stride + stride,
                          std::llround(ticks_per_second * usual_seconds));
}

void Canvas::throw_body(std::size_t index, Vec2 velocity) {
    derived_.throw_body({playhead.tick, static_cast<ObjectIndex>(index), velocity});
}

void Canvas::reveal(Vec2 point) {
    if (!camera.visible().grown(-camera.view.points(10)).contains(point)) camera.look_at(point);
}

}  // namespace moonbeam::editor
