#include "editor/arrivals.hpp"
#include "editor/level/files/browser_files.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/links.hpp"
#include "editor/shell/action_table.hpp"

namespace moonbeam::editor {

void add_browser_actions(ActionTable& table) {
    const auto copies = [](Linked::Purpose purpose) {
        return [purpose](Editor& editor) { copy_link(editor, purpose); };
    };
    table.add({ActionId::other,
               "Open a folder…",
               "Open a pack with its levels and pictures, a map with its tilesets, or many playtest files",
               {},
               always,
               pick_folder_to_open});
    table.add({ActionId::other,
               "Files in this browser…",
               "Open or delete what was saved here, or opened here before",
               {ctrl_shift('O')},
               always,
               browse_stored_files});
    table.add({ActionId::download_pack,
               "Download the pack",
               "One zip file with the open pack, its levels and their pictures",
               {},
               [](const Editor& editor) { return editor.pack.has_value(); },
               download_pack});
    table.add({ActionId::other,
               "Not downloaded yet…",
               "List the levels and packs of which only this browser has the latest version",
               {},
               always,
               offer_undownloaded});
    table.group(Menu::file, "Copy link");
    table.add({ActionId::other,
               "Copy link to play",
               "An address that holds this level, and starts the game",
               {},
               has_tab,
               copies(Linked::Purpose::play)});
    table.add({ActionId::other,
               "Copy link to edit",
               "An address that holds this level, and opens it in the editor",
               {},
               has_tab,
               copies(Linked::Purpose::edit)});
    table.add(
        {ActionId::copy_lab_link,
         "Copy link to this case",
         "An address that opens the Lab on its present shapes, or on the pair that is picked in a capture",
         {},
         [](const Editor& editor) {
             return editor.shows_lab() || action_of(ActionId::pair_to_lab).enabled(editor);
         },
         copies(Linked::Purpose::lab)});
}

std::vector<Chord> chords_in_browser(const std::vector<Chord>& chords) {
    constexpr std::array moved{ctrl('N'),       ctrl('T'),          ctrl('W'),
                               ctrl('L'),       ctrl('H'),          ctrl('M'),
                               ctrl_shift('N'), ctrl(Key::page_up), ctrl(Key::page_down),
                               ctrl('+'),       ctrl('='),          ctrl_shift('='),
                               ctrl('-'),       ctrl('0')};
    constexpr std::array dropped{ctrl('Q'), ctrl_shift('P'), ctrl(Key::tab), ctrl_shift(Key::tab)};
    std::vector<Chord> free;
    for (const Chord& chord : chords) {
        if (std::ranges::count(moved, chord) > 0) {
            free.push_back({chord.key, {.shift = chord.keys.shift, .alt = true}});
        } else if (chord.key == Key::f5 && chord != plain(Key::f5)) {
            // Every F5 reloads the page, so these go to the playtest's other key.
            free.push_back({key_of('P'), {.shift = chord.keys.shift, .alt = true}});
        } else if (chord.key != Key::f5 && std::ranges::count(dropped, chord) == 0) {
            free.push_back(chord);
        }
    }
    return free;
}

}  // namespace moonbeam::editor
