#pragma once

#include "core/play/session/input.hpp"

// Short ways to write a shortcut.
namespace moonbeam::editor {

constexpr Chord plain(Key key) {
    return {key, {}};
}
constexpr Chord plain(char key) {
    return plain(key_of(key));
}
constexpr Chord shift(Key key) {
    return {key, {.shift = true}};
}
constexpr Chord shift(char key) {
    return shift(key_of(key));
}
constexpr Chord ctrl(Key key) {
    return {key, {.ctrl = true}};
}
constexpr Chord ctrl(char key) {
    return ctrl(key_of(key));
}
constexpr Chord ctrl_shift(Key key) {
    return {key, {.ctrl = true, .shift = true}};
}
constexpr Chord ctrl_shift(char key) {
    return ctrl_shift(key_of(key));
}

}  // namespace moonbeam::editor
