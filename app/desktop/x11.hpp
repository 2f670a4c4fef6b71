#pragma once

#include <cstddef>
#include <optional>

#include "app/desktop/keyboard.hpp"

// What GLFW does not tell or do on X11. Anywhere else these give nothing and do nothing.
namespace moonbeam::desktop::x11 {

/// Call this before GLFW starts. Where there is X11, also within Wayland, that is what GLFW 3.4 will use: on
/// Wayland it cannot tell the keyboard's map, or that the window is minimised.
void choose_display_system();
bool is_wayland();

std::optional<KeyMeaning> meaning_of_key(int glfw_key, int scancode, int glfw_mods);

/// The most bytes that GLFW can hand to a program that asks for the clipboard.
std::optional<std::size_t> clipboard_limit();

/// Xlib ends the process at any error, such as an answer to a program that has quit since it asked.
void survive_failed_answers();

}  // namespace moonbeam::desktop::x11
