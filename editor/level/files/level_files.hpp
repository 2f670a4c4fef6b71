#pragma once

#include "editor/level/autosave.hpp"
#include "editor/level/tab.hpp"

// Opening, saving and closing, with every question that keeps work from being lost.
namespace moonbeam::editor {

const std::vector<Level>& sample_levels();

// Each of these opens a tab of its own, so unsaved work in the others stays.
void new_level(LevelEditor& editor);
void new_board(LevelEditor& editor);
void duplicate_level(LevelEditor& editor, const Level& level);
void open_sample(LevelEditor& editor, const Level& sample);
void open_level(LevelEditor& editor, const std::filesystem::path& path);
void open_draft(LevelEditor& editor, const Draft& draft);

/// `then` runs once the level is on disk, and not at all if the save fails or is cancelled.
void save_tab(LevelEditor& editor, Tab& tab, const std::function<void()>& then = {});
void save_tab_as(LevelEditor& editor, Tab& tab, const std::function<void()>& then = {});

void close_tab(LevelEditor& editor, Tab& tab);
/// Sets the shell's `finished` once nothing unsaved is left.
void quit(LevelEditor& editor);

/// Reloads a clean level that another program has changed, and asks about an unsaved one. True if it did
/// either.
bool follow_disk(Shell& shell, Tab& tab);

}  // namespace moonbeam::editor
