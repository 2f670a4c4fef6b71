#pragma once

#include "editor/model/input.hpp"

namespace moonbeam::desktop {

editor::Modifiers modifiers_of(int glfw_mods);

/// GLFW names keys by their place on a US keyboard; this gives the letter printed on the user's own.
editor::Chord chord_of(int glfw_key, int scancode, int glfw_mods, bool down);

}  // namespace moonbeam::desktop
