#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/play/session/input.hpp"

namespace moonbeam::editor {

/// "Ctrl+Shift+S". Empty for no key.
std::string chord_text(const Chord& chord);

/// The actions that the interface names on their own, as buttons or in context menus.
enum class ActionId : std::uint8_t {
    other,
    tool,  ///< One for each, in the order of `Tool`.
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
    new_step,
    remove_step,
    leave_out,
    put_back,
    simplify_steps,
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
    sample_capture,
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
    offer_undownloaded,
};

enum class Menu : std::uint8_t { file, edit, arrange, tools, view, puzzle, debug, help, keys_only };

inline constexpr std::array menu_names{"File",   "Edit",  "Arrange", "Tools", "View",
                                       "Puzzle", "Debug", "Help",    "Keys"};

/// One thing that the designer can ask for.
struct Action {
    ActionId id = ActionId::other;
    std::string label;
    std::string help;
    std::vector<Chord> chords;
    std::function<bool()> enabled;
    std::function<void()> run;
    std::function<bool()> checked;  ///< Empty unless it is a switch.
    Menu menu = Menu::keys_only;
    std::string_view submenu;  ///< Empty if it is in the menu itself.
    bool starts_group = false;
    /// Anything else first finishes the gesture.
    bool keeps_gesture = false;

    std::string shortcut() const { return chords.empty() ? "" : chord_text(chords.front()); }
};

/// The one table that feeds the menus, the keys, the palette and the help page.
class Actions {
public:
    /// What is added next goes into this menu, under a dividing line.
    void group(Menu menu, std::string_view submenu = {});
    Action& add(Action action);

    /// In the order of the menus.
    const std::vector<Action>& all() const { return actions_; }
    /// `index` counts among those that share the id.
    const Action& of(ActionId id, std::size_t index = 0) const;
    /// The enabled ones that match every word of `query`, best first.
    std::vector<const Action*> search(std::string_view query) const;

private:
    std::vector<Action> actions_;
    Menu menu_ = Menu::file;
    std::string_view submenu_;
    bool group_starts_ = false;
};

/// Without those that a browser or a Mac keeps for itself. Most of these move from Ctrl to Alt.
std::vector<Chord> chords_in_browser(const std::vector<Chord>& chords);

}  // namespace moonbeam::editor
