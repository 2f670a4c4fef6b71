#include "app/desktop/keyboard.hpp"

#include <GLFW/glfw3.h>

#include <array>
#include <string_view>

namespace moonbeam::desktop {
namespace {

using editor::Key;
using editor::key_of;

constexpr std::array<std::pair<int, Key>, 20> named_keys{{
    {GLFW_KEY_ESCAPE, Key::escape},
    {GLFW_KEY_ENTER, Key::enter},
    {GLFW_KEY_KP_ENTER, Key::enter},
    {GLFW_KEY_TAB, Key::tab},
    {GLFW_KEY_BACKSPACE, Key::backspace},
    {GLFW_KEY_DELETE, Key::del},
    {GLFW_KEY_LEFT, Key::left},
    {GLFW_KEY_RIGHT, Key::right},
    {GLFW_KEY_UP, Key::up},
    {GLFW_KEY_DOWN, Key::down},
    {GLFW_KEY_PAGE_UP, Key::page_up},
    {GLFW_KEY_PAGE_DOWN, Key::page_down},
    {GLFW_KEY_HOME, Key::home},
    {GLFW_KEY_END, Key::end},
    {GLFW_KEY_F1, Key::f1},
    {GLFW_KEY_F2, Key::f2},
    {GLFW_KEY_F5, Key::f5},
    {GLFW_KEY_SPACE, key_of(' ')},
    {GLFW_KEY_KP_ADD, key_of('+')},
    {GLFW_KEY_KP_SUBTRACT, key_of('-')},
}};

Key printed_key(int glfw_key, int scancode) {
    for (const auto& [code, key] : named_keys) {
        if (code == glfw_key) return key;
    }
    const char* name = glfwGetKeyName(glfw_key, scancode);
    const std::string_view printed = name != nullptr ? name : "";
    // A French keyboard has its digits on Shift, and a Russian one has no Latin letters: both go by place.
    const bool digit_row =
        glfw_key >= GLFW_KEY_0 && glfw_key <= GLFW_KEY_9 && printed != "-" && printed != "+";
    if (printed.size() == 1 && !digit_row) {
        return key_of(printed[0] >= 'a' && printed[0] <= 'z' ? static_cast<char>(printed[0] - 'a' + 'A')
                                                             : printed[0]);
    }
    return glfw_key > 0 && glfw_key < 128 ? static_cast<Key>(glfw_key) : Key::none;
}

}  // namespace

editor::Modifiers modifiers_of(int glfw_mods) {
    return {(glfw_mods & GLFW_MOD_CONTROL) != 0, (glfw_mods & GLFW_MOD_SHIFT) != 0,
            (glfw_mods & GLFW_MOD_ALT) != 0};
}

editor::Chord chord_of(int glfw_key, int scancode, int glfw_mods, bool down) {
    editor::Chord chord{printed_key(glfw_key, scancode), modifiers_of(glfw_mods)};
    // X11 reports the modifiers as they were before the key.
    if (glfw_key == GLFW_KEY_LEFT_CONTROL || glfw_key == GLFW_KEY_RIGHT_CONTROL) chord.keys.ctrl = down;
    if (glfw_key == GLFW_KEY_LEFT_SHIFT || glfw_key == GLFW_KEY_RIGHT_SHIFT) chord.keys.shift = down;
    if (glfw_key == GLFW_KEY_LEFT_ALT) chord.keys.alt = down;
    return chord;
}

}  // namespace moonbeam::desktop
