#include "editor/level/commands/forms.hpp"
#include "editor/level/commands/level_actions.hpp"
#include "editor/level/edits/groups.hpp"
#include "editor/level/edits/layer_edits.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/level_editor.hpp"

// Groups, layers and prefabs.
namespace moonbeam::editor {
namespace {

template <class Test>
auto selects_any(Test test) {
    return [test](const Tab& tab) {
        return has_selection(tab) && std::ranges::any_of(tab.selected(), [&](std::size_t i) {
                   return test(tab.level().objects[i]);
               });
    };
}

auto edits_selection(const std::string& label, void (*edit)(Level&, const Indices&)) {
    return [label, edit](Tab& tab) {
        tab.edit(label, [&, indices = tab.selected()](Level& level) { edit(level, indices); });
    };
}

std::optional<CopyRun> selected_copy(const Tab& tab) {
    return has_selection(tab) ? only_copy(tab.level(), tab.selected()) : std::nullopt;
}

bool selects_one_copy(const Tab& tab) {
    return selected_copy(tab).has_value();
}

// The copy that is open for editing, or else the only one in the selection, if there is more than that.
std::optional<CopyRun> copy_to_add_to(const Tab& tab) {
    if (!has_selection(tab)) return std::nullopt;
    const std::optional<CopyRun> open =
        tab.edited().open_copy() ? find_copy(tab.level(), *tab.edited().open_copy()) : std::nullopt;
    if (const std::optional<CopyRun> only = selected_copy(tab); only && (!open || open->first == only->first))
        return std::nullopt;
    if (open) return open;
    Indices parts = tab.selected();
    std::erase_if(parts, [&](std::size_t i) { return !tab.level().objects[i].copy; });
    return only_copy(tab.level(), parts);
}

void add_selection_to_prefab(Tab& tab) {
    const CopyRun run = copy_to_add_to(tab).value();
    const std::string copy = tab.level().objects[run.first].copy->id;
    if (!tab.try_edit("Add to the prefab", [&, indices = tab.selected()](Level& level) {
            return add_to_prefab(level, run, indices);
        }))
        return;
    if (const std::optional<CopyRun> grown = find_copy(tab.level(), copy))
        tab.edited().select(index_range(grown->first, grown->end));
}

void toggle_prefab_editing(LevelEditor& editor, Tab& tab) {
    if (tab.edited().open_copy()) return tab.edited().close_copy();
    tab.edited().open_copy(tab.level().objects[tab.selected().front()].copy->id);
    tab.edited().select({tab.selected().front()});
    editor.brush.tool = Tool::select;
}

void ask_for_prefab_name(Shell& shell, Tab& tab) {
    const std::string group = common_group(tab.level(), tab.selected());
    open_form(shell, PrefabForm{free_prefab_name(
                         tab.level(), group.empty() ? "prefab" : group.substr(group.rfind('/') + 1))});
}

void make_layer(Shell& shell, Tab& tab) {
    std::optional<std::string> name;
    tab.edit("New layer", [&](Level& level) { name = add_layer(level, tab.edited().active_layer()); });
    if (!name) return shell.warn("The level has as many layers as it can hold.");
    tab.edited().select({});
    tab.edited().set_active_layer(*name);
}

void add_prefab_actions(LevelActions& table) {
    using enum ActionId;
    const auto selects_a_part =
        selects_any([](const Object& object) { return static_cast<bool>(object.copy); });
    table.group(Menu::edit, "Prefab");
    table.add(ActionId::make_prefab, "Make a prefab…",
              "Turn the selection into something to stamp from the palette", {ctrl('P')}, has_selection,
              ask_for_prefab_name);
    table.add(
        edit_prefab, "Edit the prefab",
        "Until Esc, whatever you do to this copy's parts happens in every copy", {},
        [](const Tab& tab) { return editing(tab) && (tab.edited().open_copy() || selects_one_copy(tab)); },
        toggle_prefab_editing, [](const Tab& tab) { return tab.edited().open_copy().has_value(); });
    table.add(
        ActionId::add_to_prefab, "Add to the prefab",
        "The selected objects join the copy that is selected with them, or open for editing", {},
        [](const Tab& tab) { return copy_to_add_to(tab).has_value(); }, add_selection_to_prefab);
    table.add(ActionId::apply_overrides, "Apply to the prefab", "Make every copy as this one is", {},
              selects_one_copy, [](Tab& tab) {
                  tab.try_edit("Apply to the prefab", [run = selected_copy(tab).value()](Level& level) {
                      return editor::apply_overrides(level, run);
                  });
              });
    table.add(ActionId::reset_overrides, "Reset overrides", "Make the selected copies as their prefabs are",
              {}, selects_a_part, [](Tab& tab) {
                  tab.edited().close_copy();  // Or else the reset would count as an edit of the prefab.
                  edits_selection("Reset overrides", editor::reset_overrides)(tab);
              });
    table.add(detach, "Detach", "Make plain objects of the selected copies", {}, selects_a_part,
              edits_selection("Detach", detach_copies));
    table.add(
        ActionId::share_prefab, "Share with the pack",
        "Offer this prefab to every level of the open pack, or update it there", {},
        [](const LevelEditor& editor, const Tab& tab) { return editor.pack && selects_one_copy(tab); },
        [](LevelEditor& editor, Tab& tab) {
            editor::share_prefab(editor,
                                 std::string(tab.level().objects[tab.selected().front()].copy->prefab));
        });
}

}  // namespace

void add_structure_actions(LevelActions& table) {
    using enum ActionId;
    table.group(Menu::edit);
    table.add(
        group, "Group", "Make the selection select and move as one", {ctrl('G')},
        [](const Tab& tab) { return has_selection(tab) && tab.selected().size() > 1; },
        edits_selection("Group", group_objects));
    table.add(ungroup, "Ungroup", "Dissolve the selected group", {ctrl_shift('G')},
              selects_any([](const Object& object) { return !object.group.empty(); }),
              edits_selection("Ungroup", ungroup_objects));
    table.add(new_layer, "New layer", "Add a layer in front of the active one; new objects go into it",
              {ctrl_shift('N')}, editing, make_layer);
    add_prefab_actions(table);
}

}  // namespace moonbeam::editor
