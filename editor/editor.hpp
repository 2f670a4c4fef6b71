#pragma once

#include <deque>

#include "core/play/session/play_session.hpp"
#include "core/publish/report_files.hpp"
#include "core/system/user_folders.hpp"
#include "editor/captures/capture_viewer.hpp"
#include "editor/lab/lab.hpp"
#include "editor/level/autosave.hpp"
#include "editor/level/commands/forms.hpp"
#include "editor/level/derived/advisor.hpp"
#include "editor/level/derived/gallery.hpp"
#include "editor/level/derived/picture_shelf.hpp"
#include "editor/level/file_history.hpp"
#include "editor/level/pack/open_pack.hpp"
#include "editor/level/pack/share_preview.hpp"
#include "editor/level/plays/game_page.hpp"
#include "editor/level/plays/play_review.hpp"
#include "editor/level/tools/tools.hpp"
#include "editor/shell/host.hpp"
#include "editor/shell/tasks.hpp"

namespace moonbeam::editor {

/// A question that must be answered before work goes on.
struct Prompt {
    struct Choice {
        std::string label;
        std::function<void()> chosen;  ///< May be empty.
    };

    std::string title;
    std::string text;
    std::vector<Choice> choices;            ///< Esc picks the last.
    std::size_t preferred = 0;              ///< The one that Enter picks.
    std::shared_ptr<SharePreview> preview;  ///< Levels to look at and to tick, under the text. Mostly null.
};

struct FileRequest {
    enum class Purpose : std::uint8_t {
        open,           ///< One file of a certain kind.
        open_anything,  ///< What it is decides what becomes of it.
        open_file_or_folder,
        open_stored,  ///< In a browser, one of the files that it keeps.
        save
    };

    Purpose purpose = Purpose::open;
    std::string title;
    std::filesystem::path folder;
    std::string name;
    std::function<void(const std::filesystem::path&)> chosen;
    std::vector<std::string> endings{".json"};  ///< The first is added to a name that has none of them.
    /// What a browser does with a file that is saved.
    std::string_view fate_in_browser = "It will be downloaded.";
};

/// A line for the status bar that goes away by itself.
struct Notice {
    std::string text;
    bool is_warning = false;
    double until = 0;
};

/// How long a frame waits for each piece of background work, so that cheap results show at once.
inline constexpr Grace usual_grace{8};

enum class Dialog : std::uint8_t { none, command_palette, help, settings, repairs, puzzles, variations };
enum class BottomPanel : std::uint8_t { problems, light, bodies, history, pack, plays };

/// Everything in the editor but its looks. It has no clock of its own: time comes in through `update`.
class Editor {
public:
    Editor(UserFolders user_folders, Clipboard system_clipboard);

    /// Opens `files`, or a sample for a newcomer, and offers any work that an earlier run left unsaved.
    void start(std::span<const std::filesystem::path> files);
    /// Runs the playtest, autosaves and watches the open files. Says whether there is anything new to draw.
    bool update(double now, bool minimised = false);
    /// The one door for changes: it makes one, and then brings all that is derived up to date.
    void apply(const std::function<void()>& change);
    /// Whether background work is under way whose end should show at once.
    bool is_busy() const;
    /// Writes drafts and settings now.
    void store_everything();
    /// Tells what would confirm the text that is being typed into a field, so that the level's draft can have
    /// it. Empty once the typing has ended.
    void note_typing(const std::function<void(Editor&)>& confirm);

    const std::vector<std::shared_ptr<Tab>>& tabs() const { return tabs_; }
    /// Null while the start screen, the Lab or a capture shows.
    Tab* tab() const { return current_; }
    /// Null if it has been closed.
    Tab* find_tab(std::uint64_t number) const;
    void show_tab(Tab* tab);
    void show_lab();
    bool shows_lab() const { return shows_lab_; }
    Tab& add_tab(Level level);
    /// Without asking.
    void remove_tab(const Tab& tab);

    const std::vector<std::shared_ptr<CaptureViewer>>& captures() const { return captures_; }
    /// Null unless a capture shows.
    CaptureViewer* capture() const { return capture_; }
    void show_capture(CaptureViewer* viewer);
    void add_capture(std::unique_ptr<OpenCapture> source);
    void close_capture(const CaptureViewer* viewer);

    void ask(Prompt prompt);
    void answer(std::size_t choice);
    void report(std::string title, std::string text) {
        ask({std::move(title), std::move(text), {{"OK", {}}}});
    }
    void notify(std::string text) { notice = {std::move(text), false, now_ + 4}; }
    void warn(std::string text) { notice = {std::move(text), true, now_ + 8}; }
    /// Runs `work` in the background behind a dialog that can cancel it, and gives its result to `then`.
    template <class Work, class Then>
    void run_task(std::string title, Work work, Then then) {
        if (current_ != nullptr) current_->finish_gesture();
        tasks_.add(std::move(title), std::move(work), std::move(then));
        follow_tasks();
    }
    const Tasks& tasks() const { return tasks_; }
    void cancel_tasks() { tasks_.cancel_all(); }
    /// Whether a prompt, a task or a dialog has the keyboard.
    bool blocked() const {
        return !prompts.empty() || !tasks_.empty() || file_request || form || dialog != Dialog::none;
    }

    /// The handle that a press here would take, given the tool in hand.
    std::optional<Handle> handle_under(const Pointer& at) const;
    /// The leg picked out in the light debugger, while that is open.
    const Leg* focused_leg() const;
    std::string window_title() const;
    /// A cell of the level in view if it is a board, or else a square of the grid.
    double grid_step() const {
        return current_->level().cell > 0 ? current_->level().cell : settings.grid_size;
    }
    const Pictures& pictures() const { return shelf_.pictures(); }
    /// One copy of the prefab in hand, at the origin. It is the level's own if it has one, or else the
    /// pack's.
    std::optional<Level> prefab_in_hand() const;

    const UserFolders folders;
    const Clipboard clipboard;
    std::optional<Browser> browser;  ///< Nothing on a desktop.
    Settings settings;
    Brush brush;
    Lab lab;
    Advisor advisor;
    PlayReview plays;
    std::unique_ptr<PackRun> pack_run;
    PngPainter paint_png = [](const DisplayList& /*list*/, Vec2 /*size*/) { return std::string(); };
    Gallery gallery;
    std::uint64_t gallery_revision = 0;  ///< Of the level that the gallery's offers would replace.
    Recipe last_recipe{.with = usual_ingredients(PuzzleStyle::landscape, usual_generated_difficulty)};
    FileHistory file_history;
    std::optional<OpenPack> pack;

    std::deque<Prompt> prompts;
    std::optional<FileRequest> file_request;
    std::optional<Notice> notice;
    Dialog dialog = Dialog::none;
    BottomPanel bottom_panel = BottomPanel::problems;
    std::optional<Form> form;
    std::string form_fault;
    std::filesystem::path picture_folder;  ///< Where the last picture was chosen.
    bool rename_requested = false;
    bool search_requested = false;
    bool note_text_requested = false;
    std::optional<std::string> property_to_focus;
    bool finished = false;
    Grace grace = usual_grace;

private:
    /// True if that changed the picture.
    bool advance_clocks(double seconds);
    void offer_recovery();
    void discard_drafts();
    bool follow_background_work();
    /// Those of the tab and the advisor. True if there were any.
    bool show_warnings();
    void follow_tasks();
    /// True if there was a failure.
    bool warn_of(const Autosave::Failure& failure);
    /// In steps that are worth a new picture.
    std::array<double, 3> progress_to_show() const;
    void store_settings();
    void follow_pictures();

    std::vector<std::shared_ptr<Tab>> tabs_;
    Tab* current_ = nullptr;
    bool shows_lab_ = false;
    std::vector<std::shared_ptr<CaptureViewer>> captures_;
    CaptureViewer* capture_ = nullptr;
    std::uint64_t tabs_made_ = 0;
    Autosave autosave_;
    Tasks tasks_;
    PictureShelf shelf_;
    std::array<std::uint64_t, 3> pictures_followed_for_{};  ///< The tab, its revision and the shelf's.
    bool has_news_ = false;
    Settings stored_settings_;
    double now_ = 0;
    double next_watch_ = 0;
    std::array<double, 3> progress_shown_{};
    TickClock timeline_clock_;
};

}  // namespace moonbeam::editor
