#include "editor/level/tools/canvas.hpp"

#include <utility>

namespace moonbeam::editor {

bool Canvas::update(const DerivedOptions& options) {
    playhead = playhead_after_edits();
    options_ = options;
    updated_for_ = lit_for_ = edited.document().revision();
    const bool news = derived_.update({edited, playhead, options, failures_});
    std::ranges::copy(std::exchange(failures_, {}), std::back_inserter(edited.warnings));
    std::optional<std::vector<Move>> mended = derived_.take_mended_solution();
    if (!mended) return std::exchange(has_news_, false) || news;
    edited.amend_solution(std::move(*mended));
    update(options);
    return true;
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
// drag.
Playhead Canvas::playhead_after_edits() const {
    const bool is_edited = updated_for_ != 0 && updated_for_ != edited.document().revision();
    const bool rewinds = is_edited && (playhead.replay || (playhead.tick != 0 && has_bodies(level())));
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
    const double usual_seconds = has_bodies(level()) ? 120 : 30;
    const double limit = level().time_limit;
    return std::llround(ticks_per_second * (limit > 0 ? std::min(limit, longest_seconds) : usual_seconds));
}

void Canvas::throw_body(std::size_t index, Vec2 velocity) {
    derived_.throw_body({playhead.tick, static_cast<ObjectIndex>(index), velocity});
}

void Canvas::reveal(Vec2 point) {
    if (!camera.visible().grown(-camera.view.points(10)).contains(point)) camera.look_at(point);
}

}  // namespace moonbeam::editor
