#include "core/io/level_file.hpp"
#include "core/io/text.hpp"
#include "editor/commands/action_table.hpp"
#include "editor/document/edits/reshape.hpp"
#include "editor/document/edits/structure.hpp"

namespace moonbeam::editor {
namespace {

bool can_undo(const Editor& editor) {
    if (playing(editor)) return editor.tab()->playtest->can_undo() || editor.tab()->playtest->dragging();
    return in_gesture(editor) || (editing(editor) && editor.tab()->document().position() > 0);
}

// In the middle of a gesture, undo takes back only the gesture.
void undo_step(Editor& editor) {
    Tab& tab = *editor.tab();
    if (tab.playtest) return tab.playtest->undo();
    if (tab.gesture) {
        tab.cancel();
    } else {
        tab.go_to(tab.document().position() - 1);
    }
}

bool can_redo(const Editor& editor) {
    return editing(editor) && editor.tab()->document().position() < editor.tab()->document().steps().size();
}

void copy_selection(Editor& editor) {
    const Tab& tab = *editor.tab();
    editor.clipboard.write(level_text(extract(tab.level(), tab.selected())));
    editor.notify("Copied " + count_of(tab.selected().size(), "object"));
}

void delete_objects(Editor& editor, std::string label) {
    Tab& tab = *editor.tab();
    const Indices indices = tab.movable();
    if (indices.size() < tab.selected().size()) editor.warn("Locked objects are not deleted.");
    tab.edit(std::move(label), [&](Level& level) { remove_objects(level, indices); });
}

void delete_selection(Editor& editor) {
    Tab& tab = *editor.tab();
    const Object* object = tab.only_selected();
    if (object == nullptr || !tab.selected_vertex || object->locked) return delete_objects(editor, "Delete");
    const std::size_t vertex = *tab.selected_vertex;
    tab.selected_vertex.reset();
    if (!can_remove_vertex(*object, vertex))
        return editor.warn("It needs all of its points. Press Delete again to remove the whole object.");
    tab.edit("Remove point", [&](Level& level) {
        edit_each(level, tab.selected(), [&](Object& edited) { remove_vertex(edited, vertex); });
    });
}

void add_pieces(Tab& tab, std::string label, const Level& pieces, Vec2 shift) {
    const std::size_t first = tab.level().objects.size();
    tab.edit(std::move(label), [&](Level& level) { insert(level, pieces, shift); });
    tab.select(index_range(first, tab.level().objects.size()));
}

void paste_pieces(Editor& editor, bool in_place) {
    const auto pasted = parse_level(editor.clipboard.read(), "the clipboard");
    if (!pasted) return editor.warn("Nothing to paste. " + pasted.error().message());
    if (pasted->level.objects.empty())
        return editor.warn("Nothing to paste: the level on the clipboard has no objects.");
    const Level& pieces = pasted->level;
    Tab& tab = *editor.tab();
    const Vec2 offset = (editor.pointer ? editor.pointer->at : tab.view.centre) -
                        bounds_of(pieces, index_range(0, pieces.objects.size())).centre();
    // Whole grid steps keep on the grid what was on it.
    const double step = editor.settings.snap && editor.settings.snap_to_grid ? editor.settings.grid_size : 1;
    add_pieces(tab, "Paste", pieces,
               in_place ? Vec2{} : Vec2{std::round(offset.x / step), std::round(offset.y / step)} * step);
    editor.brush.tool = Tool::select;
}

void duplicate_selection(Editor& editor) {
    Tab& tab = *editor.tab();
    add_pieces(tab, "Duplicate", extract(tab.level(), tab.selected()),
               {editor.settings.grid_size, editor.settings.grid_size});
}

void select_everything(Editor& editor) {
    const ObjectList& objects = editor.tab()->level().objects;
    Indices indices = index_range(0, objects.size());
    if (objects.census().locked_or_hidden > 0)
        std::erase_if(indices, [&](std::size_t i) { return objects[i].locked || objects[i].hidden; });
    editor.tab()->select(indices);
    editor.brush.tool = Tool::select;
}

Action flag_action(ActionId id, const std::string& label, std::string help, Chord chord, bool Object::*flag) {
    const auto all_set = [flag](const Editor& editor) {
        return has_selection(editor) && std::ranges::all_of(editor.tab()->selected(), [&](std::size_t i) {
                   return editor.tab()->level().objects[i].*flag;
               });
    };
    const auto toggle = [=](Editor& editor) {
        const bool value = !all_set(editor);
        const Indices indices = editor.tab()->selected();
        editor.tab()->edit(value ? label : "Un" + lower_case(label), [&](Level& level) {
            edit_each(level, indices, [&](Object& object) { object.*flag = value; });
        });
    };
    return {id, label, std::move(help), {chord}, has_selection, toggle, all_set};
}

}  // namespace

void add_edit_actions(ActionTable& table) {
    using enum ActionId;
    table.group(Menu::edit);
    table.add({undo, "Undo", "Take back the last edit", {ctrl('Z')}, can_undo, undo_step}).keeps_gesture =
        true;
    table.add({redo,
               "Redo",
               "Make the undone edit again",
               {ctrl_shift('Z'), ctrl('Y')},
               can_redo,
               [](Editor& editor) { editor.tab()->go_to(editor.tab()->document().position() + 1); }});
    table.group(Menu::edit);
    table.add(
        {cut, "Cut", "Move the selection to the clipboard", {ctrl('X')}, has_selection, [](Editor& editor) {
             copy_selection(editor);
             delete_objects(editor, "Cut");
         }});
    table.add({copy,
               "Copy",
               "Copy the selection to the clipboard, as JSON",
               {ctrl('C')},
               has_selection,
               copy_selection});
    table.add({paste, "Paste", "Paste at the pointer", {ctrl('V')}, editing, [](Editor& editor) {
                   paste_pieces(editor, false);
               }});
    table.add({other,
               "Paste in place",
               "Paste where the objects were copied from",
               {ctrl_shift('V')},
               editing,
               [](Editor& editor) { paste_pieces(editor, true); }});
    table.add({duplicate,
               "Duplicate",
               "Copy the selection one grid step away",
               {ctrl('D')},
               has_selection,
               duplicate_selection});
    table.add({remove,
               "Delete",
               "Remove the selected objects, or the selected point",
               {plain(Key::del), plain(Key::backspace)},
               [](const Editor& editor) { return has_selection(editor) && !in_gesture(editor); },
               delete_selection});
    table.group(Menu::edit);
    table.add({select_all,
               "Select all",
               "Select everything that is not locked or hidden",
               {ctrl('A')},
               editing,
               select_everything});
    table.add(
        {other, "Select none", "Clear the selection", {ctrl_shift('A')}, has_selection, [](Editor& editor) {
             editor.tab()->select({});
         }});
    table.group(Menu::edit);
    table.add({ActionId::rename,
               "Rename",
               "Change the selected object's id",
               {plain(Key::f2)},
               [](const Editor& editor) { return editing(editor) && editor.tab()->selected().size() == 1; },
               [](Editor& editor) { editor.rename_requested = true; }});
    table.add(flag_action(lock, "Lock", "Keep the selection from being picked or moved on the canvas",
                          ctrl('L'), &Object::locked));
    table.add(flag_action(hide, "Hide", "Hide the selection while editing; it still acts on light", ctrl('H'),
                          &Object::hidden));
}

}  // namespace moonbeam::editor
