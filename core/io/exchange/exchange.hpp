#pragma once

#include "core/io/level_file.hpp"

namespace moonbeam {

/// A level from another tool, and a line for everything that was skipped or approximated.
struct Imported {
    Level level;
    std::vector<FileError> notes;
    std::vector<std::string> skipped_tile_layers;  ///< Any of them could be taken as walls.
};

struct ImportOptions {
    std::string walls;  ///< A tile layer to take as walls, besides those that are named or classed so.
};

/// Reads a Tiled map, as XML or JSON, or a scene of Ray Optics Simulation. The content tells which.
/// `source` is the file's path: it names the file in messages, and a map's tilesets and templates are read
/// from beside it. The level has no objects if nothing could be taken.
tl::expected<Imported, FileError> import_level_with(std::string bytes, std::string_view source,
                                                    const ImportOptions& options = {});

/// One object layer, with classes and custom properties.
std::string tmj_text(const Level& level);
std::string tmx_text(const Level& level);

}  // namespace moonbeam
