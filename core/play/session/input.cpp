#include "core/play/session/input.hpp"

#include <array>

#include "core/io/text.hpp"
#include "core/system/platform.hpp"

namespace moonbeam {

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

}  // namespace moonbeam
