#pragma once

#include "editor/shell/actions.hpp"
#include "editor/shell/chords.hpp"

// What the files that fill the table of actions share.
namespace moonbeam::editor {

class ActionTable {
public:
    /// What follows goes into this menu, under a dividing line.
    void group(Menu menu, std::string_view submenu = {}) {
        submenu_ = submenu;
        menu_ = menu;
        group_starts_ = true;
    }
    Action& add(Action action) {
        action.menu = menu_;
        action.submenu = submenu_;
        action.starts_group = group_starts_;
        group_starts_ = false;
        return actions.emplace_back(std::move(action));
    }
    void add_switch(ActionId id, std::string label, std::string help, std::vector<Chord> chords,
                    bool Settings::*setting);

    std::vector<Action> actions;

private:
    Menu menu_ = Menu::file;
    std::string_view submenu_;
    bool group_starts_ = false;
};

void add_file_actions(ActionTable& table);
void add_edit_actions(ActionTable& table);
void add_structure_actions(ActionTable& table);
void add_shape_actions(ActionTable& table);
void add_tool_actions(ActionTable& table);
void add_arrange_actions(ActionTable& table);
void add_view_actions(ActionTable& table);
void add_play_actions(ActionTable& table);
void add_review_actions(ActionTable& table);
void add_capture_actions(ActionTable& table);
void add_puzzle_actions(ActionTable& table);
void add_browser_actions(ActionTable& table);

/// Without those that a browser or a Mac keeps for itself. Most of these move from Ctrl to Alt.
std::vector<Chord> chords_in_browser(const std::vector<Chord>& chords);

inline bool always(const Editor& /*editor*/) {
    return true;
}
inline bool has_tab(const Editor& editor) {
    return editor.tab() != nullptr;
}
inline bool playing(const Editor& editor) {
    return has_tab(editor) && editor.tab()->playtest;
}
inline bool editing(const Editor& editor) {
    return has_tab(editor) && !playing(editor);
}
inline bool in_gesture(const Editor& editor) {
    return editing(editor) && editor.tab()->gesture;
}
inline bool has_selection(const Editor& editor) {
    return editing(editor) && !editor.tab()->selected().empty();
}

}  // namespace moonbeam::editor
