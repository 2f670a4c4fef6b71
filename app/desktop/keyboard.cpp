#include "app/desktop/keyboard.hpp"

#include <GLFW/glfw3.h>
#include <X11/keysym.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "app/desktop/x11.hpp"

namespace moonbeam::desktop {
namespace {

using x11::KeyMeaning;
using x11::Keysym;

struct NamedKey {
    Keysym keysym;
    int usual_place;  ///< As a GLFW key.
    Key key;
};

constexpr std::array<NamedKey, 34> named_keys{{
    {XK_Escape, GLFW_KEY_ESCAPE, Key::escape},
    {XK_Return, GLFW_KEY_ENTER, Key::enter},
    {XK_Tab, GLFW_KEY_TAB, Key::tab},
    {XK_ISO_Left_Tab, GLFW_KEY_TAB, Key::tab},
    {XK_BackSpace, GLFW_KEY_BACKSPACE, Key::backspace},
    {XK_Delete, GLFW_KEY_DELETE, Key::del},
    {XK_Left, GLFW_KEY_LEFT, Key::left},
    {XK_Right, GLFW_KEY_RIGHT, Key::right},
    {XK_Up, GLFW_KEY_UP, Key::up},
    {XK_Down, GLFW_KEY_DOWN, Key::down},
    {XK_Page_Up, GLFW_KEY_PAGE_UP, Key::page_up},
    {XK_Page_Down, GLFW_KEY_PAGE_DOWN, Key::page_down},
    {XK_Home, GLFW_KEY_HOME, Key::home},
    {XK_End, GLFW_KEY_END, Key::end},
    {XK_F1, GLFW_KEY_F1, Key::f1},
    {XK_F2, GLFW_KEY_F2, Key::f2},
    {XK_F5, GLFW_KEY_F5, Key::f5},
    {XK_space, GLFW_KEY_SPACE, key_of(' ')},
    {XK_KP_Enter, GLFW_KEY_KP_ENTER, Key::enter},
    {XK_KP_Delete, GLFW_KEY_KP_DECIMAL, Key::del},
    {XK_KP_Left, GLFW_KEY_KP_4, Key::left},
    {XK_KP_Right, GLFW_KEY_KP_6, Key::right},
    {XK_KP_Up, GLFW_KEY_KP_8, Key::up},
    {XK_KP_Down, GLFW_KEY_KP_2, Key::down},
    {XK_KP_Page_Up, GLFW_KEY_KP_9, Key::page_up},
    {XK_KP_Page_Down, GLFW_KEY_KP_3, Key::page_down},
    {XK_KP_Home, GLFW_KEY_KP_7, Key::home},
    {XK_KP_End, GLFW_KEY_KP_1, Key::end},
    {XK_KP_Add, GLFW_KEY_KP_ADD, key_of('+')},
    {XK_KP_Subtract, GLFW_KEY_KP_SUBTRACT, key_of('-')},
    {XK_KP_Multiply, GLFW_KEY_KP_MULTIPLY, key_of('*')},
    {XK_KP_Divide, GLFW_KEY_KP_DIVIDE, key_of('/')},
    {XK_KP_Decimal, GLFW_KEY_KP_DECIMAL, key_of('.')},
    {XK_KP_Separator, GLFW_KEY_KP_DECIMAL, key_of(',')},
}};

struct ModifierKey {
    Keysym keysym;
    int usual_place;
    bool Modifiers::*flag;
};

constexpr std::array<ModifierKey, 6> modifier_keys{{
    {XK_Control_L, GLFW_KEY_LEFT_CONTROL, &Modifiers::ctrl},
    {XK_Control_R, GLFW_KEY_RIGHT_CONTROL, &Modifiers::ctrl},
    {XK_Shift_L, GLFW_KEY_LEFT_SHIFT, &Modifiers::shift},
    {XK_Shift_R, GLFW_KEY_RIGHT_SHIFT, &Modifiers::shift},
    {XK_Alt_L, GLFW_KEY_LEFT_ALT, &Modifiers::alt},
    {XK_Alt_R, GLFW_KEY_LAST + 1, &Modifiers::alt},  // No usual place: on most layouts AltGr is there.
}};

// Where the system's map cannot be asked, GLFW knows the letters, and the rest is taken to be in its usual
// place.
Keysym usual_keysym(int glfw_key, int scancode, int glfw_mods) {
    if ((glfw_mods & GLFW_MOD_NUM_LOCK) != 0) {
        if (glfw_key >= GLFW_KEY_KP_0 && glfw_key <= GLFW_KEY_KP_9)
            return static_cast<Keysym>(XK_KP_0 + glfw_key - GLFW_KEY_KP_0);
        if (glfw_key == GLFW_KEY_KP_DECIMAL) return XK_KP_Decimal;
    }
    if (const auto* named = std::ranges::find(named_keys, glfw_key, &NamedKey::usual_place);
        named != named_keys.end())
        return named->keysym;
    if (const auto* modifier = std::ranges::find(modifier_keys, glfw_key, &ModifierKey::usual_place);
        modifier != modifier_keys.end())
        return modifier->keysym;
    const char* name = glfw_key < GLFW_KEY_ESCAPE ? glfwGetKeyName(glfw_key, scancode) : nullptr;
    const std::string_view printed = name != nullptr ? name : "";
    return printed.size() == 1 ? static_cast<Keysym>(printed.front()) : XK_VoidSymbol;
}

// Keysyms of ASCII characters are their ASCII codes, and so are GLFW's keys for the US keyboard's.
bool is_printable_ascii(std::int64_t code) {
    return code > ' ' && code <= '~';
}

Key key_meant(const KeyMeaning& meaning, int glfw_key) {
    if (const auto* named = std::ranges::find(named_keys, meaning.modified, &NamedKey::keysym);
        named != named_keys.end())
        return named->key;
    if (meaning.modified >= XK_KP_0 && meaning.modified <= XK_KP_9)
        return static_cast<Key>('0' + meaning.modified - XK_KP_0);
    const bool types_nothing = meaning.plain >= XK_BackSpace && meaning.plain <= XK_Delete;
    if (types_nothing) return Key::none;
    // A French keyboard has its digits on Shift, and a Russian one has no Latin letters: both go by place.
    const bool digit_row = glfw_key >= GLFW_KEY_0 && glfw_key <= GLFW_KEY_9 && meaning.plain != XK_minus &&
                           meaning.plain != XK_plus;
    if (digit_row || !is_printable_ascii(meaning.plain))
        return is_printable_ascii(glfw_key) ? static_cast<Key>(glfw_key) : Key::none;
    const bool small_letter = meaning.plain >= XK_a && meaning.plain <= XK_z;
    return static_cast<Key>(small_letter ? meaning.plain - XK_a + XK_A : meaning.plain);
}

}  // namespace

Modifiers modifiers_of(int glfw_mods) {
    return {(glfw_mods & GLFW_MOD_CONTROL) != 0, (glfw_mods & GLFW_MOD_SHIFT) != 0,
            (glfw_mods & GLFW_MOD_ALT) != 0};
}

Chord Keyboard::chord_of(int glfw_key, int scancode, int action, int glfw_mods) {
    std::optional<KeyMeaning> meaning = x11::meaning_of_key(scancode, glfw_mods);
    if (!meaning) {
        const Keysym usual = usual_keysym(glfw_key, scancode, glfw_mods);
        meaning = {usual, usual};
    }
    if (action == GLFW_PRESS) pressed_as_[scancode] = key_meant(*meaning, glfw_key);
    Chord chord{pressed_as_[scancode], modifiers_of(glfw_mods)};
    // X11 reports the modifiers as they were before the key.
    for (const ModifierKey& modifier : modifier_keys) {
        if (modifier.keysym == meaning->plain) chord.keys.*modifier.flag = action != GLFW_RELEASE;
    }
    return chord;
}

}  // namespace moonbeam::desktop
