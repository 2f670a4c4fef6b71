#pragma once

#include "core/io/level_file.hpp"

namespace moonbeam {

inline constexpr std::size_t max_pack_levels = 1000;

/// Levels in the order in which they are played.
struct Pack {
    std::string name;
    std::vector<std::string> levels;  ///< Paths relative to the pack's file.
    Data properties;
    Data::Map unknown_keys;
    std::string id;     ///< The game's lasting identity, under which players' progress is kept. May be empty.
    ThemeChoice theme;  ///< For the levels that name none.
    std::vector<Prefab> prefabs;  ///< For the editor to offer. A level keeps its own of each that it uses.
    PageComments comments;

    bool operator==(const Pack&) const = default;
};

struct LoadedPack {
    Pack pack;
    std::vector<FileError> warnings;
};

tl::expected<LoadedPack, FileError> parse_pack(std::string bytes, std::string_view source);
tl::expected<LoadedPack, FileError> load_pack(const std::filesystem::path& path);
std::string pack_text(const Pack& pack);

/// The file that one of a pack's `levels` names, also where the pack is reached through a symbolic link.
std::filesystem::path path_in_pack(const std::filesystem::path& pack_file, const std::string& entry);
/// The reverse: an entry that names `level` by whichever way the pack is reached.
std::string entry_in_pack(const std::filesystem::path& pack_file, const std::filesystem::path& level);

/// A level that a pack names. It is given its file's name if it has no id, and a pipe or a device is refused.
tl::expected<LoadedLevel, FileError> load_playable(const std::filesystem::path& path);

}  // namespace moonbeam
