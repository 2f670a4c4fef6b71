#include "core/io/level_file.hpp"
#include "core/io/text.hpp"
#include "core/level/layers.hpp"
#include "editor/level/commands/level_actions.hpp"
#include "editor/level/edits/groups.hpp"
#include "editor/level/edits/layer_edits.hpp"
#include "editor/level/edits/reshape.hpp"
#include "editor/level/edits/structure.hpp"
#include "editor/level/file_history.hpp"
#include "editor/level/files/file_changes.hpp"
#include "editor/level/level_editor.hpp"

namespace moonbeam::editor {
namespace {

bool can_undo(const LevelEditor& editor, const Tab& tab) {
    if (playing(tab)) {
        const PlaySession& session = tab.playtest->session();
        return session.can_undo() || session.dragging();
    }
    return editing(tab) &&
           (in_gesture(tab) || tab.document().position() > 0 || editor.file_history().next_to_undo(tab));
}

// In the middle of a gesture, undo takes back only the gesture.
void undo_step(LevelEditor& editor, Tab& tab) {
    if (tab.playtest) return tab.playtest->add(&PlaySession::undo);
    if (tab.gesture) {
        tab.cancel();
    } else if (const std::optional<std::size_t> step = editor.file_history().next_to_undo(tab)) {
        turn_file_step(editor, *step);
    } else {
        tab.go_to(tab.document().position() - 1);
    }
}

void redo_step(LevelEditor& editor, Tab& tab) {
    if (tab.playtest) return tab.playtest->add(&PlaySession::redo);
    if (const std::optional<std::size_t> step = editor.file_history().next_to_redo(tab))
        return turn_file_step(editor, *step);
    tab.go_to(tab.document().position() + 1);
}

bool can_redo(const LevelEditor& editor, const Tab& tab) {
    if (playing(tab)) return tab.playtest->session().can_redo();
    return editing(tab) && (tab.document().position() < tab.document().steps().size() ||
                            editor.file_history().next_to_redo(tab));
}

void copy_selection(Shell& shell, Tab& open, const std::function<void(Tab&)>& then) {
    run_task_on_level(
        shell, open, "Copying",
        [indices = open.selected()](const Level& level) { return level_text(extract(level, indices)); },
        [&shell, then](Tab& tab, const std::string& text) {
            shell.host.clipboard.write(text);
            shell.notify("Copied " + count_of(tab.selected().size(), "object"));
            then(tab);
        });
}

void delete_objects(Shell& shell, Tab& tab, std::string label) {
    const Indices indices = tab.edited().movable();
    if (indices.size() < tab.selected().size()) shell.warn("Locked objects are not deleted.");
    tab.edit(std::move(label), [&](Level& level) { remove_objects(level, indices); });
}

void cut_selection(Shell& shell, Tab& tab) {
    copy_selection(shell, tab, [&shell](Tab& copied) { delete_objects(shell, copied, "Cut"); });
}

void delete_selection(Shell& shell, Tab& tab) {
    const Object* object = tab.canvas.only_selected();
    if (object == nullptr || !tab.edited().selected_vertex || tab.edited().movable().empty())
        return delete_objects(shell, tab, "Delete");
    const std::size_t vertex = *tab.edited().selected_vertex;
    tab.edited().selected_vertex.reset();
    if (!can_remove_vertex(*object, vertex))
        return shell.warn("It needs all of its points. Press Delete again to remove the whole object.");
    tab.edit("Remove point", [&](Level& level) {
        edit_each(level, tab.selected(), [&](Object& edited) { remove_vertex(edited, vertex); });
    });
}

// `grown` is the tab's level with more objects at its end.
void show_added(Tab& tab, std::string label, const Level& grown) {
    const std::size_t first = tab.level().objects.size();
    tab.edit(std::move(label), [&](Level& level) { level = grown; });
    tab.edited().select(index_range(first, tab.level().objects.size()));
}

struct Landing {
    Vec2 centre;
    double step = 1;  ///< Whole grid steps keep on the grid what was on it.
};

// Without a landing, the objects stay where they were copied from.
tl::expected<Level, std::string> with_pasted(Level level, const std::string& text,
                                             const std::optional<Landing>& landing,
                                             const std::string& layer) {
    const auto pasted = parse_level(text, "the clipboard");
    if (!pasted) return tl::make_unexpected("Nothing to paste. " + pasted.error().message());
    Level pieces = pasted->level;
    if (pieces.objects.empty())
        return tl::make_unexpected("Nothing to paste: the level on the clipboard has no objects.");
    Vec2 shift;
    if (landing) {
        const Vec2 middle = bounds_of(pieces, index_range(0, pieces.objects.size())).centre();
        const Vec2 steps = (landing->centre - middle) / landing->step;
        shift = Vec2{std::round(steps.x), std::round(steps.y)} * landing->step;
    }
    move_to_layer(pieces, index_range(0, pieces.objects.size()), layer);
    insert(level, pieces, shift);
    return level;
}

void paste_text_as_pieces(LevelEditor& editor, const std::string& text,
                          const std::optional<Landing>& landing) {
    run_task_on_level(
        editor.shell, *editor.tab(), "Pasting",
        [text, landing, layer = editor.tab()->edited().active_layer()](const Level& level) {
            return with_pasted(level, text, landing, layer);
        },
        [&editor](Tab& tab, const tl::expected<Level, std::string>& grown) {
            if (!grown) return editor.shell.warn(grown.error());
            show_added(tab, "Paste", *grown);
            editor.brush.tool = Tool::select;
        });
}

void paste_pieces(LevelEditor& editor, const std::optional<Landing>& landing) {
    editor.shell.host.clipboard.read([&editor, landing](const std::string& text) {
        if (editor.tab() != nullptr && !editor.tab()->playtest) paste_text_as_pieces(editor, text, landing);
    });
}

void paste_at_pointer(LevelEditor& editor, Tab& tab) {
    const Settings& settings = editor.shell.settings;
    paste_pieces(editor,
                 Landing{tab.canvas.pointer ? tab.canvas.pointer->at : tab.canvas.camera.view.centre,
                         settings.snap && settings.snap_to_grid ? tab.grid_step(editor.shell.settings) : 1});
}

// A duplicate that was moved and is duplicated in turn goes on by the same offset.
void duplicate_selection(Shell& shell, Tab& open) {
    const Object& first = open.level().objects[open.selected().front()];
    const bool repeats = open.edited().last_duplicate && open.edited().last_duplicate->id == first.id &&
                         open.edited().last_duplicate->from != first.position;
    const Vec2 shift = repeats ? first.position - open.edited().last_duplicate->from
                               : Vec2{1, 1} * open.grid_step(shell.settings);
    run_task_on_level(
        shell, open, "Duplicating",
        [indices = open.selected(), shift](Level level) {
            insert(level, extract(level, indices), shift);
            return level;
        },
        [from = first.position](Tab& tab, const Level& grown) {
            show_added(tab, "Duplicate", grown);
            if (!tab.selected().empty())
                tab.edited().last_duplicate = {tab.level().objects[tab.selected().front()].id, from};
        });
}

void select_everything(LevelEditor& editor, Tab& tab) {
    const ObjectList& objects = tab.level().objects;
    Indices indices = index_range(0, objects.size());
    const Level& level = tab.level();
    if (objects.census().locked_or_hidden > 0 || !level.layers.empty())
        std::erase_if(indices, [&, layers = Layers(level)](std::size_t i) {
            return !layers.can_be_picked(objects[i]);
        });
    tab.edited().select(whole_units(level, std::move(indices)));
    editor.brush.tool = Tool::select;
}

void add_flag_action(LevelActions& table, ActionId id, const std::string& label, std::string help,
                     Chord chord, bool Object::*flag) {
    const auto all_set = [flag](const Tab& tab) {
        return has_selection(tab) && std::ranges::all_of(tab.selected(), [&](std::size_t i) {
                   return tab.level().objects[i].*flag;
               });
    };
    const auto toggle = [=](Tab& tab) {
        const bool value = !all_set(tab);
        const Indices indices = tab.selected();
        tab.edit(value ? label : "Un" + lower_case(label), [&](Level& level) {
            edit_each(level, indices, [&](Object& object) { object.*flag = value; });
        });
    };
    table.add(id, label, std::move(help), {chord}, has_selection, toggle, all_set);
}

}  // namespace

void add_edit_actions(LevelActions& table) {
    using enum ActionId;
    table.group(Menu::edit);
    table.add(undo, "Undo", "Take back the last edit", {ctrl('Z')}, can_undo, undo_step).keeps_gesture = true;
    table.add(redo, "Redo", "Make the undone edit again", {ctrl_shift('Z'), ctrl('Y')}, can_redo, redo_step);
    table.add(
        other, "Undo the last change to files",
        "Take back a change to the pack, or bring back a file that was replaced or deleted", {},
        [](const LevelEditor& editor) { return editor.file_history().last_done().has_value(); },
        [](LevelEditor& editor) { turn_file_step(editor, *editor.file_history().last_done()); });
    table.group(Menu::edit);
    table.add(cut, "Cut", "Move the selection to the clipboard", {ctrl('X')}, has_selection, cut_selection);
    table.add(copy, "Copy", "Copy the selection to the clipboard, as JSON", {ctrl('C')}, has_selection,
              [](Shell& shell, Tab& tab) { copy_selection(shell, tab, [](Tab&) {}); });
    table.add(paste, "Paste", "Paste at the pointer", {ctrl('V')}, editing, paste_at_pointer);
    table.add(other, "Paste in place", "Paste where the objects were copied from", {ctrl_shift('V')}, editing,
              [](LevelEditor& editor) { paste_pieces(editor, std::nullopt); });
    table.add(duplicate, "Duplicate",
              "Copy the selection one grid step away, or as far as the last duplicate was moved", {ctrl('D')},
              has_selection, duplicate_selection);
    table.add(
        remove, "Delete", "Remove the selected objects, or the selected point",
        {plain(Key::del), plain(Key::backspace)},
        [](const Tab& tab) { return has_selection(tab) && !in_gesture(tab); }, delete_selection);
    table.group(Menu::edit);
    table.add(select_all, "Select all",
              "Select everything that is not locked or hidden, and the rest of its groups", {ctrl('A')},
              editing, select_everything);
    table.add(other, "Select none", "Clear the selection", {ctrl_shift('A')}, has_selection,
              [](Tab& tab) { tab.edited().select({}); });
    table.add(select_similar, "Select similar",
              "Select all of the same kind, shape and picture, or of the same prefab", {shift('S')},
              has_selection, [](Tab& tab) { tab.edited().select(similar_to(tab.level(), tab.selected())); });
    table.add(find, "Find objects", "Search the list of objects", {ctrl('F')}, editing,
              [](Tab& tab) { tab.wanted_focus = Tab::Focus::search; });
    table.group(Menu::edit);
    table.add(
        ActionId::rename, "Rename", "Change the selected object's id", {plain(Key::f2)},
        [](const Tab& tab) { return editing(tab) && tab.selected().size() == 1; },
        [](Tab& tab) { tab.wanted_focus = Tab::Focus::id; });
    add_flag_action(table, lock, "Lock", "Keep the selection from being picked or moved on the canvas",
                    ctrl('L'), &Object::locked);
    add_flag_action(table, hide, "Hide", "Hide the selection while editing; it still acts on light",
                    ctrl('H'), &Object::hidden);
}

}  // namespace moonbeam::editor
