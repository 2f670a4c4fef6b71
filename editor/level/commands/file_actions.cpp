#include "editor/level/commands/level_actions.hpp"
#include "editor/level/files/exchange.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/files/pictures.hpp"
#include "editor/level/level_editor.hpp"

namespace moonbeam::editor {
namespace {

void step_tab(LevelEditor& editor, std::ptrdiff_t step) {
    const std::vector<Tab*> tabs = editor.tabs();
    const std::ptrdiff_t place = std::ranges::find(tabs, editor.tab()) - tabs.begin();
    editor.shell.show(*tabs[static_cast<std::size_t>((place + step + std::ssize(tabs)) % std::ssize(tabs))]);
}

void add_exchange_actions(LevelActions& table) {
    const auto exports = [](ExportKind kind) {
        return [kind](LevelEditor& editor) { browse_and_export(editor, kind); };
    };
    table.group(Menu::file);
    table.add(ActionId::other, "Export as a web page…", "One file that plays this level in any browser",
              {ctrl('E')}, has_tab, exports(ExportKind::level_page));
    table.add(
        ActionId::other, "Export the pack as a web page…", "One file that plays the open pack's saved levels",
        {}, [](const LevelEditor& editor) { return editor.pack != nullptr; }, exports(ExportKind::pack_page));
    table.add(ActionId::other, "Export to Tiled…", "A map with an object layer for each layer", {}, has_tab,
              exports(ExportKind::tiled_map));
    table.add(ActionId::other, "Import…", "From Tiled or Ray Optics Simulation", {}, always,
              browse_and_import);
    const auto adds = [](PictureRole role) {
        return [role](LevelEditor& editor) {
            browse_for_picture(
                editor, [&editor, role](const PicturePath& picture) { use_picture(editor, picture, role); });
        };
    };
    table.group(Menu::file, "Pictures");
    table.add(ActionId::other, "Picture as scenery…", "A PNG or JPEG file that light passes through", {},
              editing, adds(PictureRole::scenery));
    table.add(ActionId::other, "Picture as the backdrop…", "A PNG or JPEG file that covers the sky", {},
              editing, adds(PictureRole::backdrop));
    table.add(ActionId::other, "Picture as a skin…", "A PNG or JPEG file that the selected objects wear", {},
              has_selection, adds(PictureRole::skin));
    table.add(ActionId::other, "Picture as a sketch to trace…", "A reference that players never see", {},
              editing, adds(PictureRole::sketch));
    table.add(ActionId::other, "Collect the pictures",
              "Copy those from elsewhere into the level's folder, so that it holds the whole game", {},
              editing, collect_pictures);
}

}  // namespace

void add_new_level_actions(LevelActions& table) {
    using enum ActionId;
    table.add(ActionId::new_level, "New level", "Start a blank level in a new tab", {ctrl('N')}, always,
              editor::new_level);
    table.add(other, "New board", "Start a grid puzzle: paint wall cells, and drop pieces into cells",
              {ctrl('B')}, always, new_board);
}

void add_file_actions(LevelActions& table) {
    using enum ActionId;
    table.group(Menu::file);
    table.add(save, "Save", "Write the level to its file", {ctrl('S')}, has_tab,
              [](LevelEditor& editor, Tab& tab) { save_tab(editor, tab); });
    table.add(other, "Save as…", "Write the level to another file", {ctrl_shift('S')}, has_tab,
              [](LevelEditor& editor, Tab& tab) { save_tab_as(editor, tab); });
    table.add(other, "Duplicate level", "Open a copy of this level in a new tab", {}, has_tab,
              [](LevelEditor& editor, Tab& tab) { duplicate_level(editor, tab.level()); });
    table.group(Menu::file);
    const auto has_pack = [](const LevelEditor& editor) { return editor.pack != nullptr; };
    table.add(new_pack, "New pack…", "Make an empty pack of levels", {}, always, browse_for_new_pack);
    table.add(
        add_to_pack, "Add this level to the pack", "Put it at the end of the open pack", {},
        [](const LevelEditor& editor) { return editor.pack && editor.tab() != nullptr; }, add_tab_to_pack);
    table.add(add_file_to_pack, "Add a file to the pack…", "Put a saved level at the end of the open pack",
              {}, has_pack, browse_for_pack_level);
    add_exchange_actions(table);
    add_review_actions(table);

    const auto has_tabs = [](const LevelEditor& editor) { return !editor.tabs().empty(); };
    table.group(Menu::keys_only);
    table.add(other, "Next tab", "Show the level to the right", {ctrl(Key::tab), ctrl(Key::page_down)},
              has_tabs, [](LevelEditor& editor) { step_tab(editor, 1); });
    table.add(other, "Previous tab", "Show the level to the left", {ctrl_shift(Key::tab), ctrl(Key::page_up)},
              has_tabs, [](LevelEditor& editor) { step_tab(editor, -1); });
}

}  // namespace moonbeam::editor
