#pragma once

#include "core/play/session/input.hpp"
#include "editor/level/derived/checker.hpp"
#include "editor/level/derived/live_light.hpp"
#include "editor/level/derived/solution_run.hpp"
#include "editor/shell/camera.hpp"

namespace moonbeam::editor {

/// All that follows from one open level: its light, its timeline and its problems. It owns the jobs that it
/// starts.
class Derived {
public:
    /// It costs next to nothing if nothing has changed. True if there is something new to show.
    bool update(const DerivedInputs& inputs) {
        const bool news = update_light(inputs);
        return checker_.update(inputs) || news;
    }
    bool update_light(const DerivedInputs& inputs);
    /// Call it first, since the playhead may follow the win.
    bool update_solution(const DerivedInputs& inputs) { return solution_.update(inputs); }
    std::optional<std::vector<Move>> take_mended_solution() { return checker_.take_mended_solution(); }
    void throw_body(const Throw& thrown) { (shows_solved_ ? solved_ : start_).throw_body(thrown); }

    /// The starting or the solved state, whichever is on show. Both list the same objects in the same order.
    const LiveLight& shown() const { return shows_solved_ ? solved_ : start_; }
    /// Null unless the options ask for it and there is one.
    const LiveLight* other() const {
        if (!has_other_) return nullptr;
        return shows_solved_ ? &start_ : &solved_;
    }
    const Checker& checker() const { return checker_; }
    const SolutionWatch& solution() const { return solution_; }
    /// That of the win, or else one after the last step.
    Tick solved_tick(const Level& level) const;

    bool is_seeking() const { return shown().seeking() || (has_other_ && other()->seeking()); }
    bool is_busy() const {
        return is_seeking() || shown().is_finishing_trace() || checker_.is_busy() || solution_.is_busy();
    }

private:
    LiveLight start_{State::start};
    LiveLight solved_{State::solved};
    Checker checker_;
    SolutionWatch solution_;
    bool shows_solved_ = false;
    bool has_other_ = false;
};

/// A level as it lies in the window: the edited level, the view of it and its light. Besides the settings,
/// this is all that a tool sees.
class Canvas {
public:
    Canvas(Level level, std::uint64_t number) : edited(std::move(level), number) {}

    const Level& level() const { return edited.level(); }
    const Indices& selected() const { return edited.selected(); }

    /// Brings all that is derived up to date. True if there is something new to show.
    bool update(const DerivedOptions& options);
    /// Its light is always that of the level as it is now, even for a command that has only just edited it.
    const Derived& derived() const;
    const LitLevel& shown() const { return derived().shown().lit(); }
    const std::vector<Problem>& problems() const { return derived().checker().problems(); }
    /// The selected object as shown, if there is exactly one.
    const Object* only_selected() const;

    /// Shows a play of this level on the timeline, until the level is edited.
    void watch_replay(Replay replay);
    void stop_replay();
    const Replay* replay() const { return playhead.replay.get(); }
    Tick timeline_end() const;

    /// How many lanes the timeline has under the solution's steps. Nothing if it shows no steps.
    std::optional<std::size_t> step_lanes() const { return playhead.replay ? std::nullopt : step_lanes_; }
    /// The step that the playhead rests on in the solved state.
    std::optional<Tick> picked_step() const;
    /// Both switch to the solved state.
    void pick_step(Tick tick);
    void show_win();
    /// Whether the playhead keeps to the moment of the win, wherever edits move that.
    bool shows_win() const { return edited.show_solved && held_at_ == playhead.tick && !playhead.running; }

    /// Changes only what the timeline shows, until the level is edited.
    void throw_body(std::size_t index, Vec2 velocity);
    /// Whether the timeline has the object somewhere else than edits would find it.
    bool is_displaced(const Object& object) const {
        return playhead.tick > 0 && (playhead.replay || object.motion.any() || object.body() != nullptr);
    }

    /// Scrolls to `point` if it is out of sight.
    void reveal(Vec2 point);

    EditedLevel edited;
    Camera camera;
    Playhead playhead;
    std::optional<Pointer> pointer;  ///< While it is over the canvas.
    std::optional<std::size_t> focused_leg;

private:
    Playhead playhead_after_edits() const;
    void follow_solution();

    DerivedOptions options_;
    std::uint64_t updated_for_ = 0;
    std::uint64_t lanes_counted_for_ = 0;
    std::optional<std::size_t> step_lanes_;
    Tick solution_end_ = 0;  ///< It stays the same during a drag, and so does the timeline's scale.
    bool was_solved_ = false;
    std::optional<Tick> held_at_;  ///< Whatever moves the playhead from here lets go of the win.
    mutable Derived derived_;
    mutable std::uint64_t lit_for_ = 0;
    mutable std::vector<std::string> failures_;  ///< Of jobs, until the next update passes them on.
    mutable bool has_news_ = false;
};

}  // namespace moonbeam::editor
