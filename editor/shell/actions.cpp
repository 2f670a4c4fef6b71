#include "editor/shell/actions.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "core/io/text.hpp"
#include "core/system/platform.hpp"
#include "editor/shell/chords.hpp"

namespace moonbeam::editor {

std::string chord_text(const Chord& chord) {
    if (chord.key == Key::none) return {};
    std::string text;
    if (chord.keys.ctrl) text += has_command_key() ? "Cmd+" : "Ctrl+";
    if (chord.keys.alt) text += has_command_key() ? "Option+" : "Alt+";
    if (chord.keys.shift) text += "Shift+";
    constexpr std::array names{"Esc",  "Enter",   "Tab",       "Backspace", "Delete", "Left", "Right", "Up",
                               "Down", "Page Up", "Page Down", "Home",      "End",    "F1",   "F2",    "F5"};
    if (chord.key >= Key::escape)
        return text + names.at(static_cast<char32_t>(chord.key) - static_cast<char32_t>(Key::escape));
    append_character(text, static_cast<char32_t>(chord.key));
    return text;
}

void Actions::group(Menu menu, std::string_view submenu) {
    menu_ = menu;
    submenu_ = submenu;
    group_starts_ = true;
}

Action& Actions::add(Action action) {
    action.menu = menu_;
    action.submenu = submenu_;
    action.starts_group = std::exchange(group_starts_, false);
    if (is_in_browser) action.chords = chords_in_browser(action.chords);
    const auto place =
        std::ranges::find_if(actions_, [&](const Action& known) { return known.menu > menu_; });
    return *actions_.insert(place, std::move(action));
}

const Action& Actions::of(ActionId id, std::size_t index) const {
    for (const Action& action : actions_) {
        if (action.id == id && index-- == 0) return action;
    }
    throw std::logic_error("no action has this id");
}

std::vector<const Action*> Actions::search(std::string_view query) const {
    std::istringstream stream(lower_case(query));
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    const auto has_every_word = [&](const std::string& text) {
        return std::ranges::all_of(
            words, [&](const std::string& word) { return lower_case(text).find(word) != std::string::npos; });
    };
    std::vector<const Action*> found;
    for (const Action& action : actions_) {
        if (action.menu != Menu::keys_only && action.enabled() &&
            has_every_word(action.label + " " + action.help))
            found.push_back(&action);
    }
    std::ranges::stable_sort(found, {}, [&](const Action* action) {
        return std::pair(!lower_case(action->label).starts_with(lower_case(query)),
                         !has_every_word(action->label));
    });
    return found;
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
