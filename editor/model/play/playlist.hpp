#pragma once

#include "core/io/pack_file.hpp"

namespace moonbeam::editor {

/// A pack with its levels loaded. One that is missing or broken keeps its place, with the reason.
struct Playlist {
    std::string name;
    std::vector<tl::expected<Level, FileError>> levels;
};

/// From a pack's file, or from a level's as a pack of one.
tl::expected<Playlist, FileError> load_playlist(const std::filesystem::path& path);

/// The packs that ship with the program.
std::vector<Playlist> campaign();

}  // namespace moonbeam::editor
