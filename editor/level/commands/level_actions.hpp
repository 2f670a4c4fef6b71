#pragma once

#include "editor/level/tab.hpp"
#include "editor/shell/action_table.hpp"

// The actions of the level editor. Each function adds its rows to the menus.
namespace moonbeam::editor {

using LevelActions = ActionTable<Tab, LevelEditor>;

void add_new_level_actions(LevelActions& table);
void add_file_actions(LevelActions& table);
void add_edit_actions(LevelActions& table);
void add_structure_actions(LevelActions& table);
void add_tool_actions(LevelActions& table);
void add_arrange_actions(LevelActions& table);
void add_shape_actions(LevelActions& table);
void add_view_actions(LevelActions& table);
void add_scene_report_action(LevelActions& table);
void add_play_actions(LevelActions& table);
void add_step_actions(LevelActions& table);
void add_review_actions(LevelActions& table);
void add_puzzle_actions(LevelActions& table);

/// Boils the win down to its steps, stores those and ends the playtest.
void store_playtest_win(LevelEditor& editor, Tab& tab);

inline bool has_tab(const Tab& /*tab*/) {
    return true;
}
inline bool playing(const Tab& tab) {
    return tab.playtest != nullptr;
}
inline bool editing(const Tab& tab) {
    return !playing(tab);
}
inline bool in_gesture(const Tab& tab) {
    return editing(tab) && tab.gesture;
}
inline bool has_selection(const Tab& tab) {
    return editing(tab) && !tab.selected().empty();
}

}  // namespace moonbeam::editor
