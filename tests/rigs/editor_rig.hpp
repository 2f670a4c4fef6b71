#pragma once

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
        editor.apply([] {});
    }
    /// Makes a change as a frame would.
    void change(const std::function<void()>& make) const {
        catch_up();
        editor.apply(make);
    }
    /// Up to date, as a frame would find it.
    editor::Tab& tab() const;
    /// Once the check has ended.
    const std::vector<Problem>& problems();
    const Level& level() const { return editor.tab()->level(); }
    const Object& object(std::string_view id) const;
    const Object& newest() const { return level().objects[level().objects.size() - 1]; }
    std::vector<std::string> selected_ids() const;

    void key(std::string_view chord);
    /// Runs the first match in the command palette.
    void command(std::string_view name);
    void hover(Vec2 at, Modifiers keys = {});
    void press(Vec2 at, Modifiers keys = {});
    void click(Vec2 at, Modifiers keys = {});
    void drag(Vec2 from, Vec2 to, Modifiers keys = {});
    Vec2 handle(editor::Handle::Role role) const;

    /// The title of the open prompt, or nothing.
    std::string question() const { return editor.prompts.empty() ? "" : editor.prompts.front().title; }
    void answer(std::string_view label);
    void choose_file(const std::filesystem::path& path);
    /// Lets time pass, in steps as short as frames.
    void wait(double seconds);

    Scratch home;
    std::string clipboard;
    mutable editor::Editor editor;
    double now = 0;
};

}  // namespace moonbeam::test
