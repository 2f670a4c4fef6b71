#pragma once

#include "editor/captures/capture_viewer.hpp"
#include "editor/editor.hpp"
#include "editor/lab/lab.hpp"
#include "editor/level/commands/forms.hpp"
#include "editor/level/derived/advisor.hpp"
#include "editor/level/derived/gallery.hpp"
#include "editor/level/file_history.hpp"
#include "editor/level/pack/open_pack.hpp"
#include "editor/level/plays/play_review.hpp"
#include "editor/level/plays/playtesting.hpp"
#include "editor/level/tools/tools.hpp"
#include "editor/shell/actions.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/scratch.hpp"

namespace moonbeam::test {

using editor::ActionId;

inline constexpr Modifiers with_ctrl{.ctrl = true};
inline constexpr Modifiers with_shift{.shift = true};
inline constexpr Modifiers with_alt{.alt = true};

/// The chord that `chord_text` would print as `text`.
Chord chord_named(std::string_view text);

UserFolders folders_in(const Scratch& home);

/// An editor with no window, driven by synthetic input in level units.
struct EditorRig {
    explicit EditorRig(const Level& level = {});

    /// What a frame does after a change. A test calls it after one that it has made behind the editor's back.
    void catch_up() const {
        whole.apply([] {});
    }
    /// Makes a change as a frame would.
    void change(const std::function<void()>& make) const {
        catch_up();
        whole.apply(make);
    }
    /// Up to date, as a frame would find it.
    editor::Tab& tab() const;
    /// Once the check has ended.
    const std::vector<Problem>& problems();
    const Level& level() const { return editor.tab()->level(); }
    const Object& object(std::string_view id) const;
    const Object& newest() const { return level().objects[level().objects.size() - 1]; }
    std::vector<std::string> selected_ids() const;

    editor::Lab& lab() const { return lab_in(shell); }
    bool shows_lab() const { return shell.shown<editor::Lab>() != nullptr; }
    editor::CaptureViewer* capture() const { return shell.shown<editor::CaptureViewer>(); }
    editor::GamePage* game() const { return running_game(shell); }

    void perform(const editor::Action& action) const {
        change([&] { shell.perform(action); });
    }
    void perform(ActionId id) const { perform(shell.actions.of(id)); }
    void key(std::string_view chord);
    /// Runs the first match in the command palette.
    void command(std::string_view name);
    void hover(Vec2 at, Modifiers keys = {});
    void press(Vec2 at, Modifiers keys = {});
    void click(Vec2 at, Modifiers keys = {});
    void drag(Vec2 from, Vec2 to, Modifiers keys = {});
    Vec2 handle(editor::Handle::Role role) const;

    /// The title of the open prompt, or nothing.
    std::string question() const {
        const auto* first = shell.modals.find<editor::Prompt>();
        return first != nullptr ? first->title : "";
    }
    /// It throws if there is none.
    const editor::Prompt& prompt() const;
    editor::FileRequest* file_request() const { return shell.modals.find<editor::FileRequest>(); }
    bool is_blocked() const { return !shell.modals.empty(); }
    void answer(std::string_view label);
    void choose_file(const std::filesystem::path& path);
    /// Lets time pass, in steps as short as frames.
    void wait(double seconds);

    Scratch home;
    std::string clipboard;
    mutable editor::Editor whole;
    editor::Shell& shell = whole.shell;
    editor::LevelEditor& editor = whole.levels;
    double now = 0;
};

}  // namespace moonbeam::test
