#pragma once

#include "editor/editor.hpp"

// Opening, saving and closing, with every question that keeps work from being lost.
namespace moonbeam::editor {

const std::vector<Level>& sample_levels();

// Each of these opens a tab of its own, so unsaved work in the others stays.
void new_level(Editor& editor);
void new_board(Editor& editor);
void duplicate_level(Editor& editor, const Level& level);
void open_sample(Editor& editor, const Level& sample);
void open_level(Editor& editor, const std::filesystem::path& path);
void open_draft(Editor& editor, const Draft& draft);
void browse_and_open(Editor& editor);
/// In a browser, among the files that it keeps.
void browse_stored_files(Editor& editor);

/// `then` runs once the level is on disk, and not at all if the save fails or is cancelled.
void save_tab(Editor& editor, Tab& tab, const std::function<void()>& then = {});
void save_tab_as(Editor& editor, Tab& tab, const std::function<void()>& then = {});

void close_tab(Editor& editor, Tab& tab);
/// Sets `editor.finished` once nothing unsaved is left.
void quit(Editor& editor);

/// Reloads a clean level that another program has changed, and asks about an unsaved one. True if it did
/// either.
bool follow_disk(Editor& editor, Tab& tab);

/// Where a file dialog should start.
std::filesystem::path likely_folder(const Editor& editor);
void remember_recent(Editor& editor, const std::filesystem::path& path);

}  // namespace moonbeam::editor
