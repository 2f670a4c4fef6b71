#pragma once

#include <string>

#include "core/geometry/vec2.hpp"

namespace moonbeam {

struct Modifiers {
    bool ctrl = false;
    bool shift = false;
    bool alt = false;

    bool operator==(const Modifiers&) const = default;
};

/// What the player has last used.
enum class Device : std::uint8_t { mouse, touch, keys };

/// The share of its usual speed at which a piece goes under fine control.
inline constexpr double fine_control = 0.1;
/// In points. Nothing that a finger must hit is smaller.
inline constexpr double finger_radius = 22;

struct Pointer {
    Vec2 at;  ///< In level units.
    Modifiers keys;

    bool operator==(const Pointer&) const = default;
};

/// A key by what is printed on it. Keys that type something are their own upper-case character.
enum class Key : char32_t {
    none = 0,
    escape = 0x110000,  // Past the last character.
    enter,
    tab,
    backspace,
    del,
    left,
    right,
    up,
    down,
    page_up,
    page_down,
    home,
    end,
    f1,
    f2,
    f5,
};

constexpr Key key_of(char character) {
    return static_cast<Key>(character);
}

struct Chord {
    Key key = Key::none;
    Modifiers keys;

    bool operator==(const Chord&) const = default;
};

}  // namespace moonbeam
