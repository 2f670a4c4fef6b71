#pragma once

#include "editor/level/level_editor.hpp"

namespace moonbeam::editor {

/// The whole editor without its looks: the shell, and the products in it. It has no clock of its own.
class Editor {
public:
    explicit Editor(Host host);

    /// Opens `files`, or a sample for a newcomer, and offers any work that an earlier run left unsaved.
    void start(std::span<const std::filesystem::path> files);
    /// Lets time pass. True if there is anything new to draw.
    bool update(double now, bool minimised = false);
    /// The one door for changes: it makes one, and then brings all that is derived up to date.
    void apply(const std::function<void()>& change);
    /// Whether background work is under way whose end should show at once.
    bool is_busy() const { return shell.is_busy() || levels.is_busy(); }
    /// Writes drafts and settings now.
    void store_everything();

    Shell shell;
    LevelEditor levels{shell};

private:
    double next_watch_ = 0;
};

/// Fills the shell's table of actions.
void add_menus(LevelEditor& levels);

}  // namespace moonbeam::editor
