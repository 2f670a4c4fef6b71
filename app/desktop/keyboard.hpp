#pragma once

#include <map>

#include "core/play/input.hpp"

namespace moonbeam::desktop {

Modifiers modifiers_of(int glfw_mods);

/// GLFW names keys by their place on a US keyboard; this gives what the user's system has put there.
class Keyboard {
public:
    /// Takes the arguments of GLFW's key callback.
    Chord chord_of(int glfw_key, int scancode, int action, int glfw_mods);

private:
    /// By scancode. A key is let go as what it was pressed as, even if NumLock or the layout has changed.
    std::map<int, Key> pressed_as_;
};

}  // namespace moonbeam::desktop
