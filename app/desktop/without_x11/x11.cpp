#include "app/desktop/x11.hpp"

namespace moonbeam::desktop::x11 {

void choose_display_system() {}

bool is_wayland() {
    return false;
}

std::optional<KeyMeaning> meaning_of_key(int /*glfw_key*/, int /*scancode*/, int /*glfw_mods*/) {
    return std::nullopt;
}

std::optional<std::size_t> clipboard_limit() {
    return std::nullopt;
}

void survive_failed_answers() {}

}  // namespace moonbeam::desktop::x11
