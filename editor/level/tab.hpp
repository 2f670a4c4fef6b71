#pragma once

#include <filesystem>

#include "core/report/play_pile.hpp"
#include "core/system/file_error.hpp"
#include "editor/level/derived/playtest.hpp"
#include "editor/level/tools/canvas.hpp"
#include "editor/level/tools/tools.hpp"
#include "editor/shell/shell.hpp"

namespace moonbeam::editor {

class LevelEditor;

/// Where a tab's level is stored, and what was there when the editor last read or wrote it.
struct FileLink {
    std::filesystem::path path;  ///< Empty for a level that has not been saved.
    std::size_t content_hash = 0;
    std::optional<std::size_t> hash_asked_about;
    std::filesystem::file_time_type seen_time;
    std::uintmax_t seen_size = 0;
    std::vector<FileError> warnings;
    /// Set while the level counts as unsaved only because its file is broken or gone: its revision then.
    std::optional<std::uint64_t> orphaned_at;
};

/// What a tab shows of a level that came out of a playtest file or a replay.
struct Recording {
    std::string level_id;
    std::string title;
    SharedPlay play;  ///< Null for the level alone.
};

/// One open level: its canvas, its file, and the gesture or playtest that is under way on it.
class Tab final : public Page {
public:
    using Change = EditedLevel::Change;
    /// A field that takes the keyboard when it is next drawn.
    enum class Focus : std::uint8_t { none, id, search, note_text };
    static constexpr PageKind page_kind = PageKind::level;

    Tab(Level level, std::uint64_t number) : Page(page_kind), canvas(std::move(level), number) {}

    EditedLevel& edited() { return canvas.edited; }
    const EditedLevel& edited() const { return canvas.edited; }
    std::uint64_t number() const { return edited().number(); }
    const Document& document() const { return edited().document(); }
    const Level& level() const { return edited().level(); }
    const Indices& selected() const { return edited().selected(); }

    std::string title() const override;
    std::string window_title() const override;
    std::filesystem::path path() const override { return file.path; }
    bool is_unsaved() const override { return document().unsaved(); }
    bool advance(double seconds) override;
    void take_spare_key(Shell& shell, const Chord& chord) override;
    bool is_busy() const override { return canvas.derived().is_busy() || (playtest && playtest->is_busy()); }
    bool has_gesture() const override { return gesture != nullptr; }
    void note_typing(const Shell& shell, const std::function<void(Shell&)>& confirm) override;

    /// A cell if the level is a board, or else a square of the grid.
    double grid_step(const Settings& settings) const {
        return level().cell > 0 ? level().cell : settings.grid_size;
    }
    /// A preview does not count, so that the timeline never pushes the canvas aside under a gesture.
    bool has_timeline() const {
        return !playtest && (canvas.playhead.replay || needs_timeline(document().committed()));
    }

    /// Once it is saved, it is a level like any other.
    bool shows_recording() const { return recording && file.path.empty(); }
    /// Null unless the timeline shows a tester's play.
    const KeptPlay* watched_play() const {
        return recording && recording->play && canvas.replay() != nullptr &&
                       canvas.replay()->ticks == recording->play->play.ticks
                   ? recording->play.get()
                   : nullptr;
    }

    // Each of these finishes any gesture first.
    /// One whole edit of the level as it is stored.
    void edit(std::string label, const Change& change);
    /// The same for an edit that can be refused, in which case the designer is told why. True if it was not.
    bool try_edit(std::string label, const std::function<tl::expected<void, std::string>(Level&)>& change);
    void move_selection_to_layer(const std::string& name);
    /// The same for some objects; a pose is changed in the state on show.
    void edit_objects(std::string label, const Indices& indices, bool is_pose,
                      const std::function<void(Object&)>& change);
    void rename_object(std::size_t index, const std::string& id);
    /// Selects nothing if there is no such object.
    void select_id(std::string_view id);

    // Each of these drops any gesture first.
    void replace_level(std::string label, const Level& replacement);
    void go_to(std::size_t history_position);

    /// Keeps what has been clicked out so far, as Enter would. A drag in progress is dropped.
    void finish_gesture() override;
    /// Drops the gesture and its preview.
    void cancel();

    Canvas canvas;
    /// The level as it would be if the text that is being typed into a field were confirmed, for its draft.
    std::optional<Level> with_typed_text;
    std::uint64_t typed_revision = 0;  ///< Goes up whenever that changes.
    FileLink file;
    std::optional<Recording> recording;
    std::vector<Problem> picture_problems;
    std::unique_ptr<Gesture> gesture;
    std::unique_ptr<Playtest> playtest;
    Focus wanted_focus = Focus::none;
    std::optional<std::string> property_to_focus;

private:
    TickClock timeline_clock_;
};

/// Null if it has been closed.
Tab* find_tab(const Shell& shell, std::uint64_t number);

/// Runs `work(level)` as a task, on a copy of the tab's level. `then(tab, result)` follows only if the tab is
/// still open and its level is still that one.
template <class Work, class Then>
void run_task_on_level(Shell& shell, Tab& tab, std::string title, Work work, Then then) {
    tab.finish_gesture();
    shell.run_task(
        std::move(title), [work = std::move(work), level = tab.level()] { return work(level); },
        [&shell, then = std::move(then), number = tab.number(),
         revision = tab.document().revision()](const auto& result) {
            Tab* asked = find_tab(shell, number);
            if (asked != nullptr && asked->document().revision() == revision) then(*asked, result);
        });
}

}  // namespace moonbeam::editor
