#pragma once

#include <filesystem>

#include "core/check/interruptions.hpp"
#include "core/check/problem.hpp"
#include "core/game/replay.hpp"
#include "core/game/still.hpp"
#include "core/io/file_error.hpp"
#include "core/play/play_session.hpp"
#include "editor/model/canvas/gesture.hpp"
#include "editor/model/document/document.hpp"
#include "editor/model/document/selection.hpp"
#include "editor/model/document/timeline.hpp"
#include "editor/model/edits/indices.hpp"
#include "editor/model/job.hpp"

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
    Level level;     ///< At the timeline's tick. At tick 0, gates have answered, except in a replay.
    Scene scene{level};
    Trace trace;
    std::vector<double> charges;  ///< Only in a replay.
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
    /// Why a house of the state on show gets light but never fills. It is found in the background; until
    /// then, and for any other object, this is null.
    const Interruption* interruption_of(std::size_t index) const;
    /// Takes in what was done in the background. True if there was anything.
    bool poll();

    /// Previews a change to the level as it is stored.
    void preview(const Change& change);
    /// Previews a change to the state on show. In the solved state, what a player could do goes into the
    /// solution.
    void preview_shown(const Change& change);
    /// The same for a change of the selection's poses. Rearranging scenery takes the solution along.
    void preview_transform(const Change& change);
    /// Warns if the edit makes a move of the stored solution illegal.
    void commit(std::string label);
    /// Also plays the stored solution, and warns if the edit keeps it from winning.
    void commit_and_play(std::string label);
    /// For a preview that may change what the player may do. The solution follows where it can.
    void commit_rights(std::string label);
    /// One whole edit of the level as it is stored. It finishes any gesture first.
    void edit(std::string label, const Change& change);
    /// The same for some objects; a pose is changed in the state on show.
    void edit_objects(std::string label, const Indices& indices, bool is_pose,
                      const std::function<void(Object&)>& change);
    /// One edit that keeps the object selected under its new id.
    void rename_object(std::size_t index, const std::string& id);
    /// One edit that puts another level in this one's place. It drops any gesture.
    void replace_level(std::string label, const Level& replacement);
    void set_level_id(const std::string& id) { document_.set_level_id(id); }
    /// Keeps what has been clicked out so far, as Enter would. A drag in progress is dropped.
    void finish_gesture();
    /// Drops the gesture and its preview.
    void cancel();
    /// If that adds or removes objects, what was selected at that step is selected again.
    void go_to(std::size_t history_position);
    void mark_saved(bool saved);

    const Indices& selected() const;
    /// The same in a form that can be kept while the level changes.
    const Selection& selection() const { return selection_; }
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
    /// A preview does not count, so that the timeline never pushes the canvas aside under a gesture.
    bool has_timeline() const;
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
    std::vector<std::string> warnings;  ///< For the editor to take and show.

private:
    /// A committed revision, and whether its solved state is meant.
    using StateVersion = std::pair<std::uint64_t, bool>;
    using FaultFinder = std::optional<std::string> (*)(const Level&);

    /// True if the level changed.
    bool record_step(std::string label);
    void commit_and_test(std::string label, FaultFinder find_fault);
    void forget_places();
    void forget_missing();
    void rewind_after_edit();
    Timeline& timeline_of(bool solved) const;
    bool shows_still(bool solved) const { return tick == 0 && (solved || !replay_); }
    StateVersion shown_version() const { return {document_.committed_revision(), show_solved}; }
    bool poll_problems();
    bool poll_full_trace(bool solved);
    bool poll_interruptions();

    Document document_;
    std::uint64_t number_;
    Selection selection_;
    std::uint64_t selection_revision_ = 0;
    std::vector<Indices> selected_at_step_;  ///< By position in the history.

    std::optional<Replay> replay_;
    mutable std::array<LitLevel, 2> states_;
    mutable std::array<Job<Still>, 2> full_traces_;
    mutable std::array<std::optional<Timeline>, 2> timelines_;
    mutable Indices selected_;
    mutable std::uint64_t selected_for_ = 0;
    mutable std::vector<Problem> problems_;
    mutable std::uint64_t problems_for_ = 0;
    mutable Job<std::vector<Problem>> checking_;
    Job<std::vector<Interruption>> interruptions_;
    StateVersion interruptions_for_;
};

}  // namespace moonbeam::editor
