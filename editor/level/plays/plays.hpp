#pragma once

#include "core/report/report.hpp"
#include "editor/level/tab.hpp"

// What testers have sent, in the editor.
namespace moonbeam::editor {

/// Adds the plays in playtest files, replays and folders, and shows the Plays panel. One replay alone is also
/// played.
void open_plays(LevelEditor& editor, const std::vector<std::filesystem::path>& paths);
void browse_for_plays(LevelEditor& editor);
void browse_to_save_report(LevelEditor& editor);

/// Keeps the report up to date while it shows, and hands the solver the wins that were not meant. True if
/// there is something new to show.
bool follow_plays(LevelEditor& editor);

/// What the game files the tab's level under.
PresentLevel present_level_of(const LevelEditor& editor, const Tab& tab);
/// Null unless the Plays panel is open and knows the level in view.
const LevelReport* report_in_view(const LevelEditor& editor);

/// The designer's own file or tab if there is one, and otherwise the level as it was played.
void show_reported_level(LevelEditor& editor, const std::string& id);
/// In a tab of its own, on the level as it was when it was played.
void watch_play(LevelEditor& editor, const SharedPlay& kept, const std::string& tester);

}  // namespace moonbeam::editor
