#pragma once

#include "editor/editor.hpp"

namespace moonbeam::editor {

/// The actions that the interface names on their own, as buttons or in context menus.
enum class ActionId : std::uint8_t {
    other,
    new_level,
    open,
    save,
    help,
    command_palette,
    undo,
    redo,
    cut,
    copy,
    paste,
    duplicate,
    remove,
    select_all,
    rename,
    lock,
    hide,
    turn_right,
    flip_across,
    flip_down,
    reverse_sides,
    to_points,
    set_pivot,
    aim,
    line_mode,
    chain_mode,
    box_mode,
    polygon_mode,
    circle_mode,
    arc_mode,
    run_timeline,
    rewind,
    step_back,
    step_on,
    slow_down,
    speed_up,
    lab,
    contacts,
    velocities,
    bounds,
    pair_cells,
    new_pack,
    add_to_pack,
    add_file_to_pack,
    hint,
    fit_level,
    snap,
    grid,
    playtest,
    playtest_from_here,
    run_pack,
    open_plays,
    save_report,
    forget_plays,
    heat_map,
    own_plays,
    restart,
    store_solution,
    show_solved,
    make_puzzle,
    solver,
    search_longer,
    store_found,
    repair,
    generate,
    vary,
    previous_hit,
    next_hit,
    normals,
    angles,
    surfaces,
    cells,
    copy_scene,
    find,
    select_similar,
    group,
    ungroup,
    new_layer,
    make_prefab,
    edit_prefab,
    add_to_prefab,
    apply_overrides,
    reset_overrides,
    detach,
    share_prefab,
    scale,
    unite,
    subtract,
    smooth,
    eraser,
    open_capture,
    save_bodies,
    play_capture,
    first_frame,
    previous_frame,
    next_frame,
    follow_capture,
    previous_finding,
    next_finding,
    show_all_shapes,
    show_picked_shapes,
    show_gap,
    flip_y,
    pair_to_lab,
    copy_pair_test,
    copy_small_capture,
    compare_captures,
    download_pack,
    copy_lab_link,
};

enum class Menu : std::uint8_t { file, edit, arrange, tools, view, puzzle, debug, help, keys_only };

inline constexpr std::array menu_names{"File",   "Edit",  "Arrange", "Tools", "View",
                                       "Puzzle", "Debug", "Help",    "Keys"};

/// One thing that the designer can ask for. This one table feeds menus, keys, the palette and the help page.
struct Action {
    using Test = std::function<bool(const Editor&)>;

    ActionId id = ActionId::other;
    std::string label;
    std::string help;
    std::vector<Chord> chords;
    Test enabled;
    std::function<void(Editor&)> run;
    Test checked;  ///< Empty unless it is a switch.
    Menu menu = Menu::keys_only;
    std::string_view submenu;  ///< Empty if it is in the menu itself.
    bool starts_group = false;
    /// Anything else first finishes the gesture.
    bool keeps_gesture = false;
    std::optional<Tool> tool;  ///< The one that it puts in hand.

    std::string shortcut() const { return chords.empty() ? "" : chord_text(chords.front()); }
};

const std::vector<Action>& all_actions();
const Action& action_of(ActionId id);
const Action& action_of(Tool tool);

/// Does nothing if the action is not enabled.
void perform(Editor& editor, const Action& action);
inline void perform(Editor& editor, ActionId id) {
    perform(editor, action_of(id));
}
/// Performs the first enabled action with this chord.
void press_chord(Editor& editor, const Chord& chord);

/// The enabled actions that match every word of `query`, best first.
std::vector<const Action*> search_actions(const Editor& editor, std::string_view query);

}  // namespace moonbeam::editor
