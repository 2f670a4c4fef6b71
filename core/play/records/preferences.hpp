#pragma once

#include <set>
#include <string>

namespace moonbeam {

/// What the game remembers of a player besides their wins.
struct Preferences {
    bool muted = false;
    std::set<std::string> skipped;  ///< Levels, each as its game and its id.
    std::string last_played;        ///< A level, named in the same way.

    /// What cannot be read is left at its default: nothing here is worth troubling a player with.
    static Preferences from_text(std::string text);
    std::string text() const;
};

}  // namespace moonbeam
