#pragma once

#include <filesystem>

#include "core/check/problem.hpp"
#include "core/game/replay.hpp"
#include "core/io/file_error.hpp"
#include "editor/model/canvas/gesture.hpp"
#include "editor/model/document/document.hpp"
#include "editor/model/document/selection.hpp"
#include "editor/model/document/timeline.hpp"
#include "editor/model/edits/indices.hpp"
#include "editor/model/job.hpp"
#include "editor/model/play/play_session.hpp"

namespace moonbeam::editor {

/// Where a tab's level is stored, and what was there when the editor last read or wrote it.
struct FileLink {
    std::filesystem::path path;  ///< Empty for a level that has not been saved.
    std::size_t content_hash = 0;
    std::optional<std::size_t> hash_asked_about;
    std::filesystem::file_time_type seen_time;
    std::uintmax_t seen_size = 0;
    std::vector<FileError> warnings;
};

/// One state of a level, with its light.
struct LitLevel {
    Level arranged;  ///< Before any motion.
    Level level;     ///< At the timeline's tick.
    Scene scene{level};
    Trace trace;
    std::vector<double> charges;  ///< Only in a replay.
    bool has_gates = false;
    bool has_bodies = false;
    bool changes_by_itself = false;
    std::uint64_t revision = 0;
    std::optional<Tick> tick;
};

/// What a frame can afford. Light that needs more is finished in the background.
inline const TraceLimits frame_limits{
    .total_bounces = 50'000, .total_tests = 1'000'000, .total_fan_beams = 20'000};

/// One open level: its document, what is selected, and what is derived from it.
class Tab {
public:
    using Change = std::function<void(Level&)>;

    Tab(Level level, std::uint64_t number) : document_(std::move(level)), number_(number) {}

    /// Tells tabs apart for as long as the editor runs.
    std::uint64_t number() const { return number_; }
    std::string title() const;
    const Document& document() const { return document_; }
    const Level& level() const { return document_.level(); }

    /// The starting or the solved state, whichever is on show. Both list the same objects in the same order.
    const LitLevel& shown() const { return state(show_solved); }
    const LitLevel& state(bool solved) const;
    /// Of the committed level. Those of a large or moving level are found in the background; until then there
    /// are none.
    const std::vector<Problem>& problems() const;
    bool is_checking() const {
        return checking_.running() || problems_for_ != document_.committed_revision();
    }
    /// Takes in what was done in the background. True if there was anything.
    bool poll();

    /// Previews a change to the level as it is stored.
    void preview(const Change& change);
    /// Previews a change to the state on show. In the solved state, what a player could do goes into the
    /// solution.
    void preview_shown(const Change& change);
    /// The same for a change of the selection's poses. Rearranging scenery takes the solution along.
    void preview_transform(const Change& change);
    void commit(std::string label);
    /// One whole edit of the level as it is stored. It finishes any gesture first.
    void edit(std::string label, const Change& change);
    /// The same for some objects; a pose is changed in the state on show.
    void edit_objects(std::string label, const Indices& indices, bool is_pose,
                      const std::function<void(Object&)>& change);
    /// Keeps what has been clicked out so far, as Enter would. A drag in progress is dropped.
    void finish_gesture();
    /// Drops the gesture and its preview.
    void cancel();
    void go_to(std::size_t history_position);
    void mark_saved(bool saved);

    const Indices& selected() const;
    bool is_selected(std::size_t index) const { return std::ranges::binary_search(selected(), index); }
    /// The selected object as shown, if there is exactly one.
    const Object* only_selected() const;
    /// The selected objects that are not locked.
    Indices movable() const;
    void select(const Indices& indices);
    /// Selects nothing if there is no such object.
    void select_id(std::string_view id);
    void toggle_selected(std::size_t index);
    /// Goes up whenever another set of objects is selected.
    std::uint64_t selection_revision() const { return selection_revision_; }

    /// Shows a play of this level on the timeline, until the level is edited.
    void watch_replay(Replay replay);
    const Replay* replay() const { return replay_ ? &*replay_ : nullptr; }
    bool has_timeline() const { return !playtest && (replay_ || shown().changes_by_itself); }
    Tick timeline_end() const;
    /// The game behind the state on show.
    Timeline& timeline() const {
        shown();
        return timeline_of(show_solved && !level().solution.empty());
    }
    /// Changes only what the timeline shows, until the level is edited.
    void throw_body(std::size_t index, Vec2 velocity);
    /// Whether the timeline has the object somewhere else than edits would find it.
    bool is_displaced(const Object& object) const {
        return tick > 0 && (replay_ || object.motion.any() || object.body() != nullptr);
    }

    /// Scrolls to `point` if it is out of sight.
    void reveal(Vec2 point);

    FileLink file;
    View view;
    bool needs_fit = true;  ///< The view follows the window until the designer pans or zooms.
    bool show_solved = false;
    Tick tick = 0;
    bool timeline_running = false;
    double slowdown = 1;
    std::optional<Vec2> pivot;                   ///< Set when the designer has moved it.
    std::optional<std::size_t> selected_vertex;  ///< Of the only selected object.
    std::optional<std::size_t> focused_leg;
    std::unique_ptr<Gesture> gesture;
    std::unique_ptr<PlaySession> playtest;
    bool edit_was_refused = false;

private:
    void forget_missing();
    void rewind_after_edit();
    Timeline& timeline_of(bool solved) const;

    Document document_;
    std::uint64_t number_;
    Selection selection_;
    std::uint64_t selection_revision_ = 0;

    std::optional<Replay> replay_;
    mutable std::array<LitLevel, 2> states_;
    mutable std::array<Job<Trace>, 2> full_traces_;
    mutable std::array<std::optional<Timeline>, 2> timelines_;
    mutable Indices selected_;
    mutable std::uint64_t selected_for_ = 0;
    mutable std::vector<Problem> problems_;
    mutable std::uint64_t problems_for_ = 0;
    mutable Job<std::vector<Problem>> checking_;
};

}  // namespace moonbeam::editor
