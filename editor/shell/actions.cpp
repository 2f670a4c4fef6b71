#include <iterator>
#include <sstream>

#include "core/io/text.hpp"
#include "editor/shell/action_table.hpp"

namespace moonbeam::editor {

void ActionTable::add_switch(ActionId id, std::string label, std::string help, std::vector<Chord> chords,
                             bool Settings::*setting) {
    add({id, std::move(label), std::move(help), std::move(chords), always,
         [setting](Editor& editor) { editor.settings.*setting = !(editor.settings.*setting); },
         [setting](const Editor& editor) { return editor.settings.*setting; }})
        .keeps_gesture = true;
}

const std::vector<Action>& all_actions() {
    static const std::vector<Action> actions = [] {
        ActionTable table;
        for (const auto add : {add_file_actions, add_edit_actions, add_structure_actions, add_tool_actions,
                               add_arrange_actions, add_shape_actions, add_view_actions, add_play_actions,
                               add_puzzle_actions, add_capture_actions})
            add(table);
        if (is_in_browser) {
            for (Action& action : table.actions) action.chords = chords_in_browser(action.chords);
        }
        std::ranges::stable_sort(table.actions, {}, &Action::menu);
        return table.actions;
    }();
    return actions;
}

const Action& action_of(ActionId id) {
    return *std::ranges::find(all_actions(), id, &Action::id);
}

const Action& action_of(Tool tool) {
    return *std::ranges::find(all_actions(), tool, &Action::tool);
}

void perform(Editor& editor, const Action& action) {
    if (!action.enabled(editor)) return;
    if (!action.keeps_gesture && in_gesture(editor)) editor.tab()->finish_gesture();
    if (action.enabled(editor)) action.run(editor);
}

void press_chord(Editor& editor, const Chord& chord) {
    const auto found = std::ranges::find_if(all_actions(), [&](const Action& action) {
        return std::ranges::count(action.chords, chord) > 0 && action.enabled(editor);
    });
    if (found != all_actions().end()) return perform(editor, *found);
    if (editor.shows_lab() && !editor.lab.shows_own()) editor.lab.scene().press_key(chord.key);
    if (has_selection(editor) && editor.tab()->edited().movable().empty() && !chord.keys.ctrl &&
        chord.key != key_of(' '))
        editor.warn("The selection is locked, or its layer is. " + action_of(ActionId::lock).shortcut() +
                    " unlocks an object.");
}

std::vector<const Action*> search_actions(const Editor& editor, std::string_view query) {
    std::istringstream stream(lower_case(query));
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    const auto has_every_word = [&](const std::string& text) {
        return std::ranges::all_of(
            words, [&](const std::string& word) { return lower_case(text).find(word) != std::string::npos; });
    };
    std::vector<const Action*> found;
    for (const Action& action : all_actions()) {
        if (action.menu != Menu::keys_only && action.enabled(editor) &&
            has_every_word(action.label + " " + action.help))
            found.push_back(&action);
    }
    std::ranges::stable_sort(found, {}, [&](const Action* action) {
        return std::pair(!lower_case(action->label).starts_with(lower_case(query)),
                         !has_every_word(action->label));
    });
    return found;
}

}  // namespace moonbeam::editor
