#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

// What GLFW does not tell or do on X11. On Wayland these give nothing and do nothing.
namespace moonbeam::desktop::x11 {

using Keysym = std::uint32_t;

/// What the system's keyboard map makes of a key.
struct KeyMeaning {
    Keysym plain = 0;
    Keysym modified = 0;  ///< With Shift, NumLock and the layout's own level keys as they are.
};

std::optional<KeyMeaning> meaning_of_key(int scancode, int glfw_mods);

/// The most bytes that GLFW can hand to a program that asks for the clipboard.
std::optional<std::size_t> clipboard_limit();

/// Xlib ends the process at any error, such as an answer to a program that has quit since it asked.
void survive_failed_answers();

}  // namespace moonbeam::desktop::x11
