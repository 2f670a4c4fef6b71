#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace moonbeam {

/// What a result is filed under. An id alone will not do: two games may each have a level "1.json".
struct LevelKey {
    std::string id;
    /// The pack's id, or else a digest of its place, and then the level's `folder_mark`. Empty for the
    /// campaign and in the saves of version 0.1.0. Such a result counts in every game.
    std::string game;
    /// Recognises the level when its game has moved.
    std::string likeness;
    /// What `game` would be if the pack had no id.
    std::string earlier_game;

    /// Empty if there is none. Also for an id that looks like a place, unless `earlier_game` tells them
    /// apart.
    std::string_view pack_id() const;
    std::string_view folder() const;
};

/// 16 hexadecimal digits.
std::string digest_of(std::string_view text);

/// Tells "easy/1.json" from "hard/1.json" without naming a designer's folder. Empty beside the pack's file.
std::string folder_mark(const std::filesystem::path& entry);

}  // namespace moonbeam
