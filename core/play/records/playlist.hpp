#pragma once

#include "core/draw/picture.hpp"
#include "core/io/pack_file.hpp"
#include "core/play/records/results.hpp"

namespace moonbeam {

/// What the game calls a level, and where it files the level's results.
struct Listing {
    std::string title;
    LevelKey key;
    std::filesystem::path file;   ///< For messages. May be empty.
    std::filesystem::path entry;  ///< Its `plain_entry`, if it is in a pack.
};

/// A pack with its levels loaded. One that is missing or broken keeps its place, with the reason.
struct Playlist {
    std::string name;
    std::vector<tl::expected<Level, FileError>> levels;
    /// One for each level. Without them, the levels go by their own names and ids.
    std::vector<Listing> listings;
    Pictures pictures;           ///< Empty until they have been read.
    std::filesystem::path file;  ///< Of the pack or the one level. May be empty.

    /// Only for a level that has loaded.
    Listing listing(std::size_t level) const {
        if (level < listings.size()) return listings[level];
        return {levels[level]->name, {levels[level]->id}};
    }
};

/// One of a pack's `levels` as a path, however it is spelled.
std::filesystem::path plain_entry(std::string entry);

/// False for a level that was given its file's name as an id when it was loaded.
bool has_own_id(const LevelHeader& level, const std::filesystem::path& file);

/// From a pack's file, or from a level's as a pack of one. A game without an id is known by its place, which
/// for one that has just been unpacked is that of its `archive`.
tl::expected<Playlist, FileError> load_playlist(const std::filesystem::path& path,
                                                const std::filesystem::path& archive = {});

/// A pack of one. `file` is where the level's pictures are named from, and empty if it has not been saved.
Playlist playlist_of(const Level& level, const std::filesystem::path& file);

/// What the title screen and the playtest file call these packs together.
std::string game_name_of(std::span<const Playlist> packs);

}  // namespace moonbeam
