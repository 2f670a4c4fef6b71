#pragma once

#include <map>

#include "core/play/session/input.hpp"

namespace moonbeam::desktop {

Modifiers modifiers_of(int glfw_mods);

/// What the system's keyboard map makes of a key.
struct KeyMeaning {
    Key key = Key::none;
    bool Modifiers::*modifier = nullptr;  ///< The one that it holds, if any.
};

/// For a key that has no name of its own. `character` is what it types without modifiers, or 0.
Key key_that_types(char32_t character, int glfw_key);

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
