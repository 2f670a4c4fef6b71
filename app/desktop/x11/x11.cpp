#include "app/desktop/x11.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <cstdlib>

// Last, because they define common words as macros.
#include <X11/XKBlib.h>
#include <X11/Xproto.h>
#include <X11/keysym.h>

// Weak, because a GLFW that is built for Wayland alone lacks it.
extern "C" [[gnu::weak]] Display* glfwGetX11Display();  // NOLINT(readability-identifier-naming)

namespace moonbeam::desktop::x11 {
namespace {

XErrorHandler usual_error_handler = nullptr;

Display* glfw_display() {
    return is_wayland() ? nullptr : glfwGetX11Display();
}

using NamedKey = std::pair<KeySym, Key>;

constexpr std::array<NamedKey, 34> named_keys{{
    {XK_Escape, Key::escape},
    {XK_Return, Key::enter},
    {XK_Tab, Key::tab},
    {XK_ISO_Left_Tab, Key::tab},
    {XK_BackSpace, Key::backspace},
    {XK_Delete, Key::del},
    {XK_Left, Key::left},
    {XK_Right, Key::right},
    {XK_Up, Key::up},
    {XK_Down, Key::down},
    {XK_Page_Up, Key::page_up},
    {XK_Page_Down, Key::page_down},
    {XK_Home, Key::home},
    {XK_End, Key::end},
    {XK_F1, Key::f1},
    {XK_F2, Key::f2},
    {XK_F5, Key::f5},
    {XK_KP_Enter, Key::enter},
    {XK_KP_Delete, Key::del},
    {XK_KP_Left, Key::left},
    {XK_KP_Right, Key::right},
    {XK_KP_Up, Key::up},
    {XK_KP_Down, Key::down},
    {XK_KP_Page_Up, Key::page_up},
    {XK_KP_Page_Down, Key::page_down},
    {XK_KP_Home, Key::home},
    {XK_KP_End, Key::end},
    {XK_space, key_of(' ')},
    {XK_KP_Add, key_of('+')},
    {XK_KP_Subtract, key_of('-')},
    {XK_KP_Multiply, key_of('*')},
    {XK_KP_Divide, key_of('/')},
    {XK_KP_Decimal, key_of('.')},
    {XK_KP_Separator, key_of(',')},
}};

// `modified` is with Shift, NumLock and the layout's own level keys as they are.
KeyMeaning meaning_of_symbols(KeySym plain, KeySym modified, int glfw_key) {
    if (plain == XK_Control_L || plain == XK_Control_R) return {Key::none, &Modifiers::ctrl};
    if (plain == XK_Shift_L || plain == XK_Shift_R) return {Key::none, &Modifiers::shift};
    if (plain == XK_Alt_L || plain == XK_Alt_R) return {Key::none, &Modifiers::alt};
    if (const auto* named = std::ranges::find(named_keys, modified, &NamedKey::first);
        named != named_keys.end())
        return {named->second};
    if (modified >= XK_KP_0 && modified <= XK_KP_9) return {static_cast<Key>('0' + modified - XK_KP_0)};
    const bool types_nothing = plain >= XK_BackSpace && plain <= XK_Delete;
    // The symbols of ASCII characters are their ASCII codes.
    return {types_nothing ? Key::none : key_that_types(static_cast<char32_t>(plain), glfw_key)};
}

}  // namespace

#ifdef GLFW_PLATFORM_X11

void choose_display_system() {
    const char* display = std::getenv("DISPLAY");
    if (display != nullptr && *display != '\0' && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE)
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
}

bool is_wayland() {
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
}

#else  // Before 3.4, GLFW is built for one of the two.

void choose_display_system() {}

bool is_wayland() {
    return glfwGetX11Display == nullptr;
}

#endif

std::optional<KeyMeaning> meaning_of_key(int glfw_key, int scancode, int glfw_mods) {
    Display* display = glfw_display();
    XkbStateRec now{};
    if (display == nullptr || XkbGetState(display, XkbUseCoreKbd, &now) != Success) return std::nullopt;
    const auto look_up = [&](unsigned modifiers) {
        KeySym found = NoSymbol;
        unsigned consumed = 0;
        XkbLookupKeySym(display, static_cast<KeyCode>(scancode), XkbBuildCoreState(modifiers, now.group),
                        &consumed, &found);
        return found;
    };
    constexpr unsigned num_lock = Mod2Mask;
    constexpr unsigned level_keys = Mod3Mask | Mod5Mask;
    // GLFW has Shift and NumLock as they were at the event, which may be some frames ago.
    unsigned modifiers = now.mods & level_keys;
    if ((glfw_mods & GLFW_MOD_SHIFT) != 0) modifiers |= ShiftMask;
    if ((glfw_mods & GLFW_MOD_NUM_LOCK) != 0) modifiers |= num_lock;
    return meaning_of_symbols(look_up(0), look_up(modifiers), glfw_key);
}

std::optional<std::size_t> clipboard_limit() {
    Display* display = glfw_display();
    if (display == nullptr) return std::nullopt;
    // GLFW sends it all in one request, whose length X counts in words.
    constexpr long bytes_per_word = 4;
    constexpr long header_words = 8;
    const long extended = XExtendedMaxRequestSize(display);
    const long words = extended > 0 ? extended : XMaxRequestSize(display);
    return static_cast<std::size_t>((words - header_words) * bytes_per_word);
}

void survive_failed_answers() {
    if (glfw_display() == nullptr || usual_error_handler != nullptr) return;
    usual_error_handler = XSetErrorHandler([](Display* display, XErrorEvent* error) {
        const bool answering = error->request_code == X_ChangeProperty ||
                               error->request_code == X_GetProperty || error->request_code == X_SendEvent;
        return answering ? 0 : usual_error_handler(display, error);
    });
}

}  // namespace moonbeam::desktop::x11
