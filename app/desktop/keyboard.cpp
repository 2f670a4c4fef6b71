#include "app/desktop/keyboard.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "app/desktop/x11.hpp"
#include "core/system/platform.hpp"

namespace moonbeam::desktop {
namespace {

struct KeyInPlace {
    int place;  ///< As a GLFW key.
    KeyMeaning meaning;
};

// The keypad is as it is without NumLock. The right Alt is left out: on most layouts AltGr is there.
constexpr std::array<KeyInPlace, 36> usual_places{{
    {GLFW_KEY_ESCAPE, {Key::escape}},
    {GLFW_KEY_ENTER, {Key::enter}},
    {GLFW_KEY_TAB, {Key::tab}},
    {GLFW_KEY_BACKSPACE, {Key::backspace}},
    {GLFW_KEY_DELETE, {Key::del}},
    {GLFW_KEY_LEFT, {Key::left}},
    {GLFW_KEY_RIGHT, {Key::right}},
    {GLFW_KEY_UP, {Key::up}},
    {GLFW_KEY_DOWN, {Key::down}},
    {GLFW_KEY_PAGE_UP, {Key::page_up}},
    {GLFW_KEY_PAGE_DOWN, {Key::page_down}},
    {GLFW_KEY_HOME, {Key::home}},
    {GLFW_KEY_END, {Key::end}},
    {GLFW_KEY_F1, {Key::f1}},
    {GLFW_KEY_F2, {Key::f2}},
    {GLFW_KEY_F5, {Key::f5}},
    {GLFW_KEY_SPACE, {key_of(' ')}},
    {GLFW_KEY_KP_ENTER, {Key::enter}},
    {GLFW_KEY_KP_DECIMAL, {Key::del}},
    {GLFW_KEY_KP_4, {Key::left}},
    {GLFW_KEY_KP_6, {Key::right}},
    {GLFW_KEY_KP_8, {Key::up}},
    {GLFW_KEY_KP_2, {Key::down}},
    {GLFW_KEY_KP_9, {Key::page_up}},
    {GLFW_KEY_KP_3, {Key::page_down}},
    {GLFW_KEY_KP_7, {Key::home}},
    {GLFW_KEY_KP_1, {Key::end}},
    {GLFW_KEY_KP_ADD, {key_of('+')}},
    {GLFW_KEY_KP_SUBTRACT, {key_of('-')}},
    {GLFW_KEY_KP_MULTIPLY, {key_of('*')}},
    {GLFW_KEY_KP_DIVIDE, {key_of('/')}},
    {GLFW_KEY_LEFT_CONTROL, {Key::none, &Modifiers::ctrl}},
    {GLFW_KEY_RIGHT_CONTROL, {Key::none, &Modifiers::ctrl}},
    {GLFW_KEY_LEFT_SHIFT, {Key::none, &Modifiers::shift}},
    {GLFW_KEY_RIGHT_SHIFT, {Key::none, &Modifiers::shift}},
    {GLFW_KEY_LEFT_ALT, {Key::none, &Modifiers::alt}},
}};

// Where the system's map cannot be asked, GLFW knows the letters, and the rest is taken to be in its usual
// place.
KeyMeaning usual_meaning(int glfw_key, int scancode, int glfw_mods) {
    // A Mac's keypad has no NumLock, and always types.
    if ((glfw_mods & GLFW_MOD_NUM_LOCK) != 0 || has_command_key()) {
        if (glfw_key >= GLFW_KEY_KP_0 && glfw_key <= GLFW_KEY_KP_9)
            return {static_cast<Key>('0' + glfw_key - GLFW_KEY_KP_0)};
        if (glfw_key == GLFW_KEY_KP_DECIMAL) return {key_of('.')};
    }
    if (const auto* usual = std::ranges::find(usual_places, glfw_key, &KeyInPlace::place);
        usual != usual_places.end())
        return usual->meaning;
    const char* name = glfw_key < GLFW_KEY_ESCAPE ? glfwGetKeyName(glfw_key, scancode) : nullptr;
    const std::string_view printed = name != nullptr ? name : "";
    return {key_that_types(printed.size() == 1 ? static_cast<unsigned char>(printed.front()) : 0, glfw_key)};
}

// GLFW's keys for the US keyboard's characters are their ASCII codes.
bool is_printable_ascii(std::int64_t code) {
    return code > ' ' && code <= '~';
}

}  // namespace

Key key_that_types(char32_t character, int glfw_key) {
    // A French keyboard has its digits on Shift, and a Russian one has no Latin letters: both go by place.
    const bool digit_row =
        glfw_key >= GLFW_KEY_0 && glfw_key <= GLFW_KEY_9 && character != '-' && character != '+';
    if (digit_row || !is_printable_ascii(character))
        return is_printable_ascii(glfw_key) ? static_cast<Key>(glfw_key) : Key::none;
    return static_cast<Key>(character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character);
}

Modifiers modifiers_of(int glfw_mods) {
    const int control = has_command_key() ? GLFW_MOD_CONTROL | GLFW_MOD_SUPER : GLFW_MOD_CONTROL;
    return {(glfw_mods & control) != 0, (glfw_mods & GLFW_MOD_SHIFT) != 0, (glfw_mods & GLFW_MOD_ALT) != 0};
}

Chord Keyboard::chord_of(int glfw_key, int scancode, int action, int glfw_mods) {
    std::optional<KeyMeaning> meaning = x11::meaning_of_key(glfw_key, scancode, glfw_mods);
    if (!meaning) meaning = usual_meaning(glfw_key, scancode, glfw_mods);
    if (action == GLFW_PRESS) pressed_as_[scancode] = meaning->key;
    Chord chord{pressed_as_[scancode], modifiers_of(glfw_mods)};
    // X11 reports the modifiers as they were before the key.
    if (meaning->modifier != nullptr) chord.keys.*meaning->modifier = action != GLFW_RELEASE;
    return chord;
}

}  // namespace moonbeam::desktop
