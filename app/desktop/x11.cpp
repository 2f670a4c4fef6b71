#include "app/desktop/x11.hpp"

#include <GLFW/glfw3.h>
#include <dlfcn.h>

// Last, because they define common words as macros.
#include <X11/XKBlib.h>
#include <X11/Xproto.h>

namespace moonbeam::desktop::x11 {
namespace {

XErrorHandler usual_error_handler = nullptr;

// Looked up by name, because a GLFW that is built for Wayland alone lacks the function.
Display* glfw_display() {
    static const auto get = reinterpret_cast<Display* (*)()>(::dlsym(RTLD_DEFAULT, "glfwGetX11Display"));
    return get != nullptr ? get() : nullptr;
}

}  // namespace

std::optional<KeyMeaning> meaning_of_key(int scancode, int glfw_mods) {
    Display* display = glfw_display();
    XkbStateRec now{};
    if (display == nullptr || XkbGetState(display, XkbUseCoreKbd, &now) != Success) return std::nullopt;
    const auto look_up = [&](unsigned modifiers) {
        KeySym found = NoSymbol;
        unsigned consumed = 0;
        XkbLookupKeySym(display, static_cast<KeyCode>(scancode), XkbBuildCoreState(modifiers, now.group),
                        &consumed, &found);
        return static_cast<Keysym>(found);
    };
    constexpr unsigned num_lock = Mod2Mask;
    constexpr unsigned level_keys = Mod3Mask | Mod5Mask;
    // GLFW has Shift and NumLock as they were at the event, which may be some frames ago.
    unsigned modifiers = now.mods & level_keys;
    if ((glfw_mods & GLFW_MOD_SHIFT) != 0) modifiers |= ShiftMask;
    if ((glfw_mods & GLFW_MOD_NUM_LOCK) != 0) modifiers |= num_lock;
    return KeyMeaning{look_up(0), look_up(modifiers)};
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
