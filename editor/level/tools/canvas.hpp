#pragma once

#include "core/play/session/input.hpp"
#include "editor/level/derived/derived.hpp"
#include "editor/shell/camera.hpp"

namespace moonbeam::editor {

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

    DerivedOptions options_;
    std::uint64_t updated_for_ = 0;
    mutable Derived derived_;
    mutable std::uint64_t lit_for_ = 0;
    mutable std::vector<std::string> failures_;  ///< Of jobs, until the next update passes them on.
    mutable bool has_news_ = false;
};

}  // namespace moonbeam::editor
