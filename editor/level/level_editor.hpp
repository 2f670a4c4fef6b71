#pragma once

#include "core/draw/picture.hpp"
#include "editor/level/tab.hpp"
#include "editor/level/tools/brush.hpp"

namespace moonbeam::editor {

class Advisor;
class FileHistory;
class Gallery;
class OpenPack;
class PlayReview;

enum class BottomPanel : std::uint8_t { problems, light, bodies, history, pack, plays };

/// What the open levels share. A file includes the headers of only those services that it uses.
class LevelEditor {
public:
    explicit LevelEditor(Shell& its_shell);
    LevelEditor(const LevelEditor&) = delete;
    LevelEditor& operator=(const LevelEditor&) = delete;
    ~LevelEditor();

    /// Autosaves, and takes in what has been found in the background.
    void update();
    /// Notices what other programs have done to the open files.
    void watch_files();
    /// Brings what is derived from the level in view and from the pack up to date. Only `Editor::apply` calls
    /// it.
    void catch_up();
    /// Shows the warnings that have gathered. True if anything is new since the last call.
    bool take_news();
    bool is_busy() const;
    /// Offers any work that an earlier run left unsaved.
    void offer_recovery();
    void write_drafts();

    /// Null unless a level is in view.
    Tab* tab() const { return shell.shown<Tab>(); }
    std::vector<Tab*> tabs() const { return shell.all<Tab>(); }
    Tab& add_tab(Level level);
    /// Without asking.
    void remove_tab(const Tab& tab);
    /// The leg picked out in the light debugger, while that is open.
    const Leg* focused_leg() const;

    Advisor& advisor();
    const Advisor& advisor() const;
    Gallery& gallery();
    const Gallery& gallery() const;
    PlayReview& plays();
    const PlayReview& plays() const;
    FileHistory& file_history();
    const FileHistory& file_history() const;
    const Pictures& pictures() const;

    Shell& shell;
    std::unique_ptr<OpenPack> pack;
    Brush brush;
    BottomPanel bottom_panel = BottomPanel::problems;
    std::filesystem::path picture_folder;  ///< Where the last picture was chosen.

private:
    struct Services;

    void discard_drafts();
    /// True if there was a failure.
    bool warn_of_autosave(const std::optional<std::string>& failure);
    void follow_pictures();
    void show_warnings();
    /// In steps that are worth a new picture.
    std::array<double, 3> progress_to_show() const;

    std::unique_ptr<Services> services_;
    std::uint64_t tabs_made_ = 0;
    std::array<std::uint64_t, 3> pictures_followed_for_{};  ///< The tab, its revision and the shelf's.
    std::array<double, 3> progress_shown_{};
    bool has_news_ = false;
};

}  // namespace moonbeam::editor
