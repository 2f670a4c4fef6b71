#pragma once

#include <functional>
#include <string>

#include "core/play/session/sound.hpp"

namespace moonbeam {

/// What the game needs of the program round it. What is empty is not offered to the player.
struct GameHost {
    enum class Place : std::uint8_t { desktop, page, editor };

    Place place = Place::desktop;
    std::function<void(Sound)> play;
    std::function<void()> toggle_full_screen;
    std::function<void()> quit;
    std::function<void(const std::string& text)> copy;
    /// `name` lacks the date and the ending.
    std::function<void(const std::string& name, const std::string& text)> download;
};

/// Words that the game wants typed. The host shows a field of its own, which brings up a phone's keyboard.
struct Question {
    std::string title;
    std::string text;  ///< What the field starts with.
    std::size_t longest = 0;
};

}  // namespace moonbeam
